//! Find an input that fails, or take one, and make it small.

mod class;
mod doubts;
mod find;
mod guessed;
mod notes;
mod place;
mod refine;
mod result;
mod secrets;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use gavel_generator::{Edition, Spec};

pub(crate) use self::class::{ClassResult, MemberResult, stress_many};
pub(crate) use self::guessed::cautious_problem;
pub use self::result::Shrinking;
pub(crate) use self::result::{FailureReport, SearchNote, StressResult};
use crate::base::error::{ErrorKind, Result, ResultExt, refuse};
use crate::build::context::Context;
use crate::build::{ProgramSpec, Secrets};
use crate::check::{Memo, ProblemTools, build_reference};
use crate::model::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Case, Problem, SearchBudget, Unsure};
use crate::operations::suite::{self, CaseFilter, Submission, Suite, start_problem, warn_about_host};
use crate::problem::formats::make_cases;
use crate::problem::guess;
use crate::search::{Goal, LONGEST_READABLE, OtherBuilds, Search, WarmPrograms};

#[derive(Clone, Debug)]
pub struct StressOptions {
    pub start: Start,
    pub shrink: bool,
    /// Keep the counterexample as a case.
    pub save: bool,
    /// Start a process for every input.
    pub cold: bool,
    /// Whether to ask for the problem's picture.
    pub draw: bool,
    /// Settings like `N=20`, beyond which the reference is not asked.
    pub reference_up_to: Vec<String>,
    /// Ask the user about the inputs to check by hand, and keep their answers as cases.
    pub ask: bool,
    /// Each author is to see their counterexample, so it is not made into a secret case, and is explained by itself.
    pub is_for_students: bool,
}

impl StressOptions {
    /// The search that shows the stored case which the user has just called wrong.
    pub(crate) fn on_stored_cases(&self) -> Self {
        let mut options = Self { ask: false, save: false, ..self.clone() };
        if let Start::Search(plan) = &mut options.start {
            plan.stored = Some(CaseFilter::default());
        }
        options
    }
}

/// Where the failing input is to come from.
#[derive(Clone, Debug)]
pub enum Start {
    Search(Box<SearchPlan>),
    File(PathBuf),
}

impl Start {
    pub(crate) fn plan(&self) -> Option<&SearchPlan> {
        match self {
            Self::Search(plan) => Some(plan),
            Self::File(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SearchPlan {
    /// The stored cases to try first. With none, it goes straight to fresh ones.
    pub stored: Option<CaseFilter>,
    pub budget: SearchBudget,
    pub generating: gavel_generator::Options,
    /// Settings that narrow the description, like `K=1..10`.
    pub set: Vec<String>,
    pub goal: Goal,
    /// Whether stored cases alone will do, where no input can be made or no answer checked.
    pub may_be_stored_only: bool,
}

/// The folder in which reports keep their files.
pub(crate) const KEPT: &str = ".judge";

/// Whether a file is one that a search has kept, of which no more is known now than was then.
fn is_replay(path: &Path) -> bool {
    path.iter().any(|part| part == KEPT)
}

fn has_answers(problem: &Problem) -> bool {
    problem.stored_inputs().is_ok_and(|cases| cases.iter().any(|case| case.has_answer))
}

impl SearchPlan {
    fn is_stored_only(&self, problem: &Problem) -> bool {
        self.may_be_stored_only && !problem.can_judge_answers() && !problem.can_make_inputs() && has_answers(problem)
    }
}

/// The generator's, where inputs come from a description.
pub(crate) fn edition(problem: &Problem) -> Option<u32> {
    (problem.description.is_some() && problem.generator.is_none()).then(|| Edition::NEWEST.number())
}

/// One search from start to end.
struct Stress<'a> {
    search: &'a Search<'a>,
    options: &'a StressOptions,
    /// What the submission was built from.
    source: (&'a ProgramSpec, &'a Secrets),
    /// All the problem's cases, whether or not they are to be judged.
    stored: &'a [Case],
    started: Instant,
    /// Each step is then given less time.
    is_one_of_many: bool,
    /// The first sample that the reference fails, once that has been looked into.
    failed_sample: &'a OnceLock<Option<String>>,
    /// Filled in as the work goes on, so that an error loses none of it.
    result: &'a mut StressResult,
    events: &'a mut dyn EventSink,
}

/// `problem` is left with what was settled for the search: a guessed description, or a derived time limit.
pub(crate) fn stress(
    context: &Context,
    problem: &mut Problem,
    spec: ProgramSpec,
    options: &StressOptions,
    events: &mut dyn EventSink,
) -> Result<StressResult> {
    let trusted = prepare(context, problem, options, events)?;
    let spec = problem.as_submission(spec);
    let (stored, suite) = stored_cases(problem, &options.start, events)?;
    let (work, seed) = match &options.start {
        Start::Search(plan) => {
            let is_on_its_own =
                !problem.can_judge_answers() && problem.can_make_inputs() && plan.goal == Goal::Failures;
            (Work::Searching { stored: suite.cases.len(), budget: &plan.budget, is_on_its_own }, Some(plan.budget.seed))
        }
        Start::File(path) => (Work::Shrinking(path), None),
    };
    start_problem(context, problem, work, &Memo::default(), events)?;
    let problem = &*problem;
    problem.guessed.iter().for_each(|guessed| events.emit(Event::InputGuessed(guessed)));
    warn_about_host(context, problem, events);

    events.activity(Activity::Building);
    let secrets = problem.secrets(&stored);
    let (submission, reference) = std::thread::scope(|scope| {
        let reference = scope.spawn(|| build_reference(context, problem));
        (Submission::build(context, problem, &spec, &secrets), reference.join())
    });
    let reference = reference.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let tools = ProblemTools::build(context, problem)?;
    submission.build.as_ref().map_err(Clone::clone)?;

    submission.warn_of_assumptions(events);
    let mut run = submission.start_run(&tools, &suite);
    if let (Some(digest), Start::Search(plan)) = (&mut run.suite_digest, &options.start) {
        *digest = suite::digest(&format!("{digest} {:?}", (&plan.generating, &plan.set, &options.reference_up_to)));
    }
    let edition = edition(problem).filter(|_| seed.is_some());
    let (description, is_guessed) = (problem.description.as_ref(), problem.guessed.is_some());
    events.emit(Event::SearchStarted { run: &run, seed, edition, description, is_guessed });
    let mut result = StressResult::new(run);
    let Some(program) = submission.program() else { return Ok(result) };
    let plan = options.start.plan();
    let is_for_time = plan.is_some_and(|plan| plan.goal == Goal::Slowest);
    let is_warm = !options.cold && !is_for_time;
    let needs_answers = !is_for_time || problem.description.as_ref().is_some_and(Spec::has_discards);
    let compared_with = reference.as_ref().filter(|_| needs_answers);
    let hidden = options.is_for_students.then(|| secrets::digests(problem, &stored, LONGEST_READABLE));
    let ending = context.with_child(|background| {
        let warm = match is_warm {
            true => WarmPrograms::of(program, compared_with, |program| context.builder.warm(program))?,
            false => WarmPrograms::default(),
        };
        let builds = &OtherBuilds::new(background, problem, (&spec, &secrets, program), reference.as_ref(), is_warm);
        let mut search = Search::new(&tools, program, compared_with, warm)
            .trusting(trusted.as_ref())
            .avoiding(hidden.as_ref())
            .with_builds(builds);
        search.ignores_answers = is_for_time;
        let search = &search;
        let mut stress = Stress {
            search,
            options,
            source: (&spec, &secrets),
            stored: &stored,
            started: context.clock.now(),
            is_one_of_many: false,
            failed_sample: &OnceLock::new(),
            result: &mut result,
            events,
        };
        std::thread::scope(|scope| {
            let _ending = background.cancel.on_drop();
            if plan.is_some_and(|plan| plan.budget.only_time().is_some()) && !is_for_time {
                scope.spawn(|| builds.prepare(search));
            }
            match &options.start {
                Start::Search(plan) => stress.search(plan, &suite),
                Start::File(path) => stress.shrink_file(path),
            }
        })
    });
    result.conclude();
    if let Err(error) = ending {
        match error.kind() {
            ErrorKind::Interrupted => {
                result.run.doubt(Unsure::Interrupted);
                result.stopped_by = Some(error);
            }
            ErrorKind::Setup if !result.failures.is_empty() => result.stopped_by = Some(error),
            ErrorKind::Setup | ErrorKind::Jury => result.run.fail_with(error),
        }
    }
    Ok(result)
}

/// Guesses a description if one is needed, and returns the inputs that the reference may be asked about, if not all.
fn prepare(
    context: &Context,
    problem: &mut Problem,
    options: &StressOptions,
    events: &mut dyn EventSink,
) -> Result<Option<Spec>> {
    if problem.unmade.is_some() {
        events.activity(Activity::MakingCases);
        make_cases(context, problem, &problem.stored_inputs()?)?;
    }
    if problem.passes.is_some() {
        refuse!("{} is a multi-pass problem, which only `judge test` and `judge verify` support", problem.name);
    }
    guess_description(problem, options, events)
        .inspect_err(|_| problem.warnings.iter().for_each(|own| events.warn(Warning::FromLoader(own.clone()))))?;
    check_enough_is_known(problem, options)?;
    trusted_inputs(problem, options)
}

fn guess_description(problem: &mut Problem, options: &StressOptions, events: &mut dyn EventSink) -> Result<()> {
    match &options.start {
        Start::Search(plan) if plan.is_stored_only(problem) => {}
        Start::Search(_) if !problem.can_make_inputs() => guess::describe(problem, None, events)?,
        Start::File(path) if is_replay(path) && !problem.can_make_inputs() && !problem.can_validate() => {
            guess::describe(problem, None, events)?;
        }
        Start::File(path) if options.shrink && !problem.can_validate() => guess::describe(problem, Some(path), events)?,
        Start::Search(_) | Start::File(_) => {}
    }
    Ok(())
}

fn check_enough_is_known(problem: &Problem, options: &StressOptions) -> Result<()> {
    const EXAMPLE: &str = "--spec 'N: 1..100; A[N]: -9..9'";
    if !problem.can_judge_answers() && problem.description.as_ref().is_some_and(Spec::has_discards) {
        refuse!(
            "the description discards inputs by the reference's answer, and there is no reference. Pass --reference."
        );
    }
    match &options.start {
        Start::Search(plan) if plan.is_stored_only(problem) => Ok(()),
        Start::Search(plan) if plan.may_be_stored_only && has_answers(problem) => Ok(()),
        Start::Search(_) if !problem.can_make_inputs() => {
            refuse!(
                "there is no way to make inputs, and no sample to guess them from. \
                 Save a small one as sample/1.in, describe them, as in {EXAMPLE}, or pass --generator."
            )
        }
        Start::File(_) if options.shrink && !problem.can_validate() => refuse!(
            "there is no way to know that a smaller input is valid. \
             Describe inputs, as in {EXAMPLE}, or pass --validator."
        ),
        _ => Ok(()),
    }
}

/// The inputs that the reference may be asked about, if not all.
pub(crate) fn trusted_inputs(problem: &Problem, options: &StressOptions) -> Result<Option<Spec>> {
    match (&problem.description, &options.reference_up_to[..]) {
        (_, []) => Ok(None),
        _ if problem.reference.is_none() => refuse!("--reference-up-to needs a reference. Pass --reference."),
        (None, _) => refuse!("--reference-up-to names a field of the description, and there is none. Pass --spec."),
        (Some(description), limits) => {
            limits.iter().try_fold(description.clone(), |trusted, limit| trusted.up_to(limit)).map(Some).or_refuse()
        }
    }
}

/// All the problem's cases, and those of them that are to be judged.
pub(crate) fn stored_cases(problem: &Problem, start: &Start, events: &mut dyn EventSink) -> Result<(Vec<Case>, Suite)> {
    let plan = start.plan();
    let Some(filter) = plan.and_then(|plan| plan.stored.as_ref()) else {
        let none = CaseFilter { pattern: None, shard: plan.and_then(|plan| plan.budget.shard) }.shard_of(Vec::new());
        return Ok((problem.stored_inputs().unwrap_or_default(), none));
    };
    let all = problem.find_cases(events)?;
    let matching = filter.matching(all.clone());
    problem.require_answers(&matching)?;
    if !all.is_empty() {
        filter.check_matched(matching.len())?;
    }
    Ok((all, filter.shard_of(matching)))
}
