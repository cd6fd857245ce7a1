//! Find an input that fails, or take one, and make it small.

mod find;
mod refine;
mod result;

use std::path::PathBuf;

pub use self::result::{FailureReport, NothingCompared, SearchNote, Shrinking, StressResult};
use crate::base::error::{ErrorKind, Result, refuse};
use crate::build::{Program, ProgramSpec};
use crate::check::{ProblemTools, build_reference};
use crate::context::Context;
use crate::event::{Activity, Event, EventSink, Work};
use crate::model::{Case, Problem, SearchBudget};
use crate::search::{Search, WarmPrograms};
use crate::suite::{self, CaseFilter, Submission, Suite, start_problem, warn_about_host};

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
}

/// Where the failing input is to come from.
#[derive(Clone, Debug)]
pub enum Start {
    Search(Box<SearchPlan>),
    File(PathBuf),
}

#[derive(Clone, Debug)]
pub struct SearchPlan {
    /// The stored cases to try first. With none, it goes straight to fresh ones.
    pub stored: Option<CaseFilter>,
    pub budget: SearchBudget,
    pub generating: gavel_generator::Options,
    /// Settings that narrow the description, like `K=1..10`.
    pub set: Vec<String>,
}

/// One search from start to end.
struct Stress<'a> {
    search: &'a Search<'a>,
    options: &'a StressOptions,
    /// All the problem's cases, whether or not they are to be judged.
    stored: &'a [Case],
    /// Filled in as the work goes on, so that an error loses none of it.
    result: &'a mut StressResult,
    events: &'a mut dyn EventSink,
}

pub fn stress(
    context: &Context,
    mut problem: Problem,
    spec: ProgramSpec,
    options: &StressOptions,
    events: &mut dyn EventSink,
) -> Result<StressResult> {
    check_enough_is_known(&problem, &options.start)?;
    let spec = problem.as_submission(spec);
    let (stored, suite) = stored_cases(&problem, &options.start, events)?;
    let (work, seed) = match &options.start {
        Start::Search(plan) => {
            (Work::Searching { stored: suite.cases.len(), budget: &plan.budget }, Some(plan.budget.seed))
        }
        Start::File(path) => (Work::Shrinking(path), None),
    };
    start_problem(context, &mut problem, work, events)?;
    warn_about_host(context, &problem, events);

    events.activity(Activity::Building);
    let (submission, reference) = std::thread::scope(|scope| {
        let reference = scope.spawn(|| build_reference(context, &problem));
        (Submission::build(context, &problem, &spec, &problem.secrets(&stored)), reference.join())
    });
    let reference = reference.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let tools = ProblemTools::build(context, &problem)?;
    submission.build.as_ref().map_err(Clone::clone)?;

    submission.warn_of_assumptions(events);
    let mut run = submission.start_run(&tools, &suite);
    if let (Some(digest), Start::Search(plan)) = (&mut run.suite_digest, &options.start) {
        *digest = suite::digest(&format!("{digest} {:?}", (&plan.generating, &plan.set)));
    }
    let edition = match (&options.start, &problem.description, &problem.generator) {
        (Start::Search(plan), Some(description), None) => Some(description.edition_for(&plan.generating).number()),
        _ => None,
    };
    events.emit(Event::SearchStarted { run: &run, seed, edition });
    let mut result = StressResult { run, stats: None, notes: Vec::new(), failure: None, stopped_by: None };
    let Some(program) = submission.program() else { return Ok(result) };
    let ending = warm_programs(context, program, reference.as_ref(), options).and_then(|warm| {
        let search = Search::new(&tools, program, reference.as_ref(), warm);
        let mut stress = Stress { search: &search, options, stored: &stored, result: &mut result, events };
        match &options.start {
            Start::Search(plan) => stress.search(plan, &suite),
            Start::File(path) => stress.shrink_file(path),
        }
    });
    if let Err(error) = ending {
        match error.kind() {
            ErrorKind::Interrupted => result.stopped_by = Some(error),
            ErrorKind::Setup if result.failure.is_some() => result.stopped_by = Some(error),
            ErrorKind::Setup | ErrorKind::Jury => result.run.fail_with(error),
        }
    }
    Ok(result)
}

fn check_enough_is_known(problem: &Problem, start: &Start) -> Result<()> {
    const EXAMPLE: &str = "--spec 'N: 1..100; A[N]: -9..9'";
    if problem.reference.is_none() && problem.checker.is_none() && problem.interactor.is_none() {
        refuse!(
            "there is no reference to compare with. Pass --reference with a solution that you trust, \
             such as a brute force, or choose a problem with -p."
        );
    }
    match start {
        Start::Search(_) if !problem.can_make_inputs() => {
            refuse!("there is no way to make inputs. Describe them, as in {EXAMPLE}, or pass --generator.")
        }
        Start::File(_) if !problem.can_validate() => refuse!(
            "there is no way to know that a smaller input is valid. \
             Describe inputs, as in {EXAMPLE}, or pass --validator."
        ),
        _ => Ok(()),
    }
}

/// All the problem's cases, and those of them that are to be judged.
fn stored_cases(problem: &Problem, start: &Start, events: &mut dyn EventSink) -> Result<(Vec<Case>, Suite)> {
    let plan = match start {
        Start::Search(plan) => Some(plan),
        Start::File(_) => None,
    };
    let Some(filter) = plan.and_then(|plan| plan.stored.as_ref()) else {
        let none = CaseFilter { pattern: None, shard: plan.and_then(|plan| plan.budget.shard) }.shard_of(Vec::new());
        return Ok((problem.stored_inputs().unwrap_or_default(), none));
    };
    let all = problem.find_inputs(events)?;
    let matching = filter.matching(all.clone());
    problem.require_answers(&matching)?;
    if !all.is_empty() {
        filter.check_matched(matching.len())?;
    }
    Ok((all, filter.shard_of(matching)))
}

fn warm_programs(
    context: &Context,
    submission: &Program,
    reference: Option<&Program>,
    options: &StressOptions,
) -> Result<WarmPrograms> {
    if options.cold {
        return Ok(WarmPrograms::default());
    }
    // A reference that can serve many inputs by itself does so anyway.
    let reference = reference.filter(|reference| reference.serving().is_none());
    Ok(WarmPrograms {
        submission: context.builder.warm(submission)?,
        reference: reference.map_or(Ok(None), |reference| context.builder.warm(reference))?,
    })
}
