//! Judging programs on a problem's stored cases.

mod dispute;
mod filter;
mod judge;
mod skipping;
mod submission;
mod time_limit;
mod unanswered;

pub use self::filter::CaseFilter;
pub(crate) use self::filter::{Suite, digest};
pub(crate) use self::judge::judge_all;
pub(crate) use self::submission::Submission;
use crate::base::error::{Error, Result, refuse};
use crate::build::Profile;
use crate::build::context::Context;
use crate::build::{ProgramSpec, Secrets};
use crate::check::{Memo, Passes, ProblemTools, empty_answers};
use crate::model::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Case, CaseResult, EmptyAnswers, Owner, Problem, RunResult, Streams, Unsure, Verdict};
use crate::problem::formats::make_cases;
use crate::sandbox::{Containment, stack_shortfall};

#[derive(Clone, Debug, Default)]
pub struct TestOptions {
    pub filter: CaseFilter,
    /// Stop each submission at its first failure.
    pub fail_fast: bool,
    /// Where the reference is judged and disagrees with an answer, leave its output beside that.
    pub propose: bool,
    /// In a repository: run even what has passed before and has not changed.
    pub fresh: bool,
}

/// A problem with its cases found, and the programs to judge on them.
pub(crate) struct TestPlan {
    problem: Problem,
    /// With none, the reference is judged.
    submissions: Vec<ProgramSpec>,
    cases: Vec<Case>,
    unanswered: Vec<Case>,
    secrets: Secrets,
    gap: Option<Unsure>,
}

pub(crate) struct TestResult {
    pub problem: Problem,
    /// In the order of the runs. There are none if the reference was judged.
    pub submissions: Vec<ProgramSpec>,
    pub runs: Vec<RunResult>,
    /// How many of the cases now have an answer that the reference proposes.
    pub proposals: usize,
    /// Set if some input could not be judged, because it has no answer.
    pub incomplete: Option<Error>,
}

/// Finds the cases of every problem, so that all that is wrong with the set-up shows before anything slow is done.
pub(crate) fn plan(
    work: Vec<(Problem, Vec<ProgramSpec>)>,
    filter: &CaseFilter,
    events: &mut dyn EventSink,
) -> Result<Vec<TestPlan>> {
    let has_any_reference = work.iter().any(|(problem, _)| problem.reference.is_some());
    let mut plans = Vec::new();
    for (problem, submissions) in work {
        if submissions.is_empty() && problem.reference.is_none() {
            if !has_any_reference {
                refuse!("{} has no reference to judge; name a submission, as in `judge test mine.py`", problem.name);
            }
            events.warn(Warning::NoReference { problem: problem.name });
            continue;
        }
        if let Some(lack) = problem.lack.clone() {
            let (secrets, (cases, unanswered)) = (problem.secrets(&[]), Default::default());
            plans.push(TestPlan { problem, submissions, cases, unanswered, secrets, gap: Some(lack) });
            continue;
        }
        let cases = problem.find_some_inputs(events)?;
        let empty = all_answers_empty(&problem, &cases).map(Unsure::EmptyAnswers);
        let (secrets, cases) = (problem.secrets(&cases), filter.matching(cases));
        if !submissions.is_empty() {
            filter.check_matched(cases.len())?;
        }
        let (unanswered, cases): (Vec<_>, _) = cases.into_iter().partition(|case| problem.lacks_answer(case));
        let gap = if unanswered.is_empty() { empty } else { Some(Unsure::HalfCases) };
        plans.push(TestPlan { problem, submissions, cases, unanswered, secrets, gap });
    }
    plans.retain(|plan| plan.cases.len() + plan.unanswered.len() > 0 || plan.problem.lack.is_some());
    filter.check_matched(plans.len())?;
    Ok(plans)
}

/// With `passes`, a lone submission is not run where it has passed before.
pub(crate) fn test(
    context: &Context,
    plan: TestPlan,
    (options, passes): (&TestOptions, Option<&Passes>),
    events: &mut dyn EventSink,
) -> Result<TestResult> {
    let TestPlan { mut problem, submissions: specs, cases, unanswered, secrets, gap } = plan;
    let has_nothing_to_judge = cases.is_empty();
    let suite = Suite { gap, ..options.filter.shard_of(cases) };
    if let empty @ [_, ..] = &problem.empty_subtasks()[..] {
        events.warn(Warning::EmptySubtasks(empty.to_vec()));
        problem.groups = None;
    }
    start_problem(
        context,
        &mut problem,
        Work::Judging { cases: suite.cases.len(), shard: options.filter.shard },
        &Memo::default(),
        events,
    )?;
    let only = specs.first().filter(|_| specs.len() == 1 && suite.gap.is_none());
    let slot = passes.zip(only).and_then(|(passes, spec)| passes.slot(context, &problem, spec, &suite.cases));
    let remembered = slot.as_ref().and_then(|slot| slot.recall(&suite.cases));
    if remembered.is_some() || problem.lack.is_some() {
        let runs = without_running(context, &problem, &specs, remembered, events);
        return Ok(TestResult { problem, submissions: specs, runs, proposals: 0, incomplete: None });
    }
    problem.unmade.iter().for_each(|_| events.activity(Activity::MakingCases));
    make_cases(context, &problem, &suite.cases)?;
    events.activity(Activity::Building);
    let tools = ProblemTools::build(context, &problem)?;
    let mut submissions = if specs.is_empty() {
        let proposes = options.propose && problem.owner == Owner::User && problem.interactor.is_none();
        let build = |spec: &ProgramSpec| {
            Submission::new(spec, context.builder.reference(spec, Profile::Release, &problem.files))
        };
        problem.reference.iter().map(|spec| Submission { proposes, ..build(spec) }).collect()
    } else {
        warn_about_host(context, &problem, events);
        Submission::build_all(context, &problem, specs.iter(), &secrets)?
    };
    submissions.iter_mut().for_each(|own| (own.fail_fast, own.has_rivals) = (options.fail_fast, specs.len() > 1));
    // A run of no cases would pass, but one that cannot start has something to say.
    let is_skipped = has_nothing_to_judge && submissions.iter().all(|submission| submission.program().is_some());
    let runs = if is_skipped { Vec::new() } else { judge_all(&tools, &submissions, &suite, events)? };
    if let [only] = &submissions[..] {
        slot.iter().zip(&runs).for_each(|(slot, run)| slot.keep(&tools, only.program(), (run, &suite.cases)));
        unanswered::show(&tools, only, &unanswered, events)?;
    }
    let incomplete = problem.require_answers(&unanswered).err();
    let proposals = suite.cases.iter().filter(|case| specs.is_empty() && case.proposal().exists()).count();
    Ok(TestResult { problem, submissions: specs, runs, proposals, incomplete })
}

/// The runs of submissions whose `results` are remembered, or else whose cases are not at hand.
fn without_running(
    context: &Context,
    problem: &Problem,
    specs: &[ProgramSpec],
    results: Option<Vec<CaseResult>>,
    events: &mut dyn EventSink,
) -> Vec<RunResult> {
    let (is_remembered, results) = (results.is_some(), results.unwrap_or_default());
    events.emit(Event::RunsPlanned { runs: specs.len(), cases: results.len() });
    let tell = |spec: &ProgramSpec| {
        let language = spec.path().and_then(|path| context.builder.languages().of(path)).map(|(name, _)| name);
        let mut run = RunResult::new(&problem.name, &spec.name, problem.limits.of(language));
        (run.file, run.total, run.is_remembered) = (spec.path().map(Into::into), results.len(), is_remembered);
        events.emit(Event::RunStarted(&run));
        results.iter().for_each(|case| events.emit(Event::CaseJudged { case, streams: &Streams::default() }));
        (run.cases, run.verdict) = (results.clone(), is_remembered.then_some(Verdict::Accepted));
        problem.lack.iter().for_each(|lack| run.doubt(lack.clone()));
        events.emit(Event::RunFinished(&run));
        run
    };
    let runs = specs.iter().map(tell).collect();
    events.emit(Event::RunsFinished);
    runs
}

/// Says what the problem's loader left out, derives its time limit if it needs one, and announces `work`.
pub(crate) fn start_problem(
    context: &Context,
    problem: &mut Problem,
    work: Work<'_>,
    memo: &Memo,
    events: &mut dyn EventSink,
) -> Result<()> {
    problem.warnings.iter().for_each(|warning| events.warn(Warning::FromLoader(warning.clone())));
    problem.check_is_whole()?;
    time_limit::derive(context, problem, memo, events)?;
    events.emit(Event::ProblemStarted { problem, work });
    Ok(())
}

/// Says where this system falls short of what submissions are meant to run under.
pub(crate) fn warn_about_host(context: &Context, problem: &Problem, events: &mut dyn EventSink) {
    let containment = Containment::available();
    if context.builder.contains() && !containment.is_sufficient() {
        events.warn(Warning::WeakContainment(containment));
    }
    if let Some(most) = stack_shortfall(problem.limits.of(None).memory) {
        events.warn(Warning::SmallStack(most));
    }
}

pub(crate) fn warn_if_answers_are_empty(problem: &Problem, cases: &[Case], events: &mut dyn EventSink) {
    all_answers_empty(problem, cases).into_iter().for_each(|empty| events.warn(Warning::EmptyAnswers(empty)));
}

/// Cases whose answers are all empty pass any program that prints nothing.
fn all_answers_empty(problem: &Problem, cases: &[Case]) -> Option<EmptyAnswers> {
    let is_small = |case: &Case| case.answer.metadata().is_ok_and(|meta| meta.len() <= 16);
    let is_empty = |case| is_small(case) && problem.load_answer(case).is_ok_and(|answer| answer.is_blank());
    (!cases.is_empty() && cases.iter().all(is_empty)).then(|| empty_answers(problem))?
}
