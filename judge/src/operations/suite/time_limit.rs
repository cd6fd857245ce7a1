//! Deriving a time limit from a problem's own submissions.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Submission;
use crate::base::error::{Result, refuse};
use crate::base::parallel;
use crate::build::Program;
use crate::build::context::Context;
use crate::check::{CaseRunner, Memo, ProblemTools};
use crate::model::event::{Activity, EventSink};
use crate::model::{Case, Problem, TimeBound, Verdict};
use crate::sandbox::Limits;

/// The limit under which submissions are timed, to find the real one.
const PROVISIONAL: Duration = Duration::from_secs(60);

/// Gives the problem a time limit, if it has none and says how to find one.
pub(super) fn derive(context: &Context, problem: &mut Problem, memo: &Memo, events: &mut dyn EventSink) -> Result<()> {
    let limits = &problem.limits;
    let Some(step) = limits.time_step.filter(|_| limits.general.time.or(limits.from_flags.time).is_none()) else {
        return Ok(());
    };
    events.activity(Activity::DerivingTimeLimit);
    // The limit is the whole problem's, whichever of its cases are asked for.
    let Some(slowest) = slowest_run(context, &Problem { cases: None, chosen_subtask: None, ..problem.clone() }, memo)?
    else {
        refuse!(
            "{} has no time limit, and no submission that runs here to derive one from; pass --time-limit",
            problem.name
        );
    };
    let steps = slowest.mul_f64(limits.margins.below).div_duration_f64(step).ceil();
    (problem.limits.general.time, problem.limits.is_derived) = (Some(step.mul_f64(steps.max(1.0))), true);
    Ok(())
}

/// The longest that any submission takes where it has to be in time.
fn slowest_run(context: &Context, problem: &Problem, memo: &Memo) -> Result<Option<Duration>> {
    let (cases, mut examples) = (problem.stored_inputs()?, problem.examples(context.builder.languages())?);
    problem.require_answers(&cases)?;
    examples.retain(|example| example.bounds(TimeBound::Lower).next().is_some());
    let tools = ProblemTools::build(context, problem)?;
    let specs = examples.iter().map(|example| &example.spec);
    let submissions = Submission::build_all(context, problem, specs, &problem.secrets(&cases))?;
    let mut slowest = None;
    for (example, submission) in examples.iter().zip(&submissions) {
        // One that does not build is for `verify` to report.
        let Some(program) = submission.program() else { continue };
        let own = cases.iter().filter(|case| example.bounds(TimeBound::Lower).any(|rule| rule.covers(&case.name)));
        slowest = slowest.max(slowest_case(&tools, program, own, memo)?);
    }
    Ok(slowest)
}

fn slowest_case<'a>(
    tools: &ProblemTools<'_>,
    program: &Program,
    cases: impl Iterator<Item = &'a Case> + Send,
    memo: &Memo,
) -> Result<Option<Duration>> {
    let limits = Limits { time: PROVISIONAL, ..tools.limits_for(program) };
    let mut slowest = None;
    parallel::in_order(
        tools.context.jobs,
        cases,
        || CaseRunner::with_limits(tools, program, limits),
        |runner, case| {
            let key = memo.key(tools, [program], case, ("timing", limits.memory));
            memo.mark_as_timing(key);
            if let Some(time) = memo.recall(key) {
                return Ok(Some(time));
            }
            let judgement = runner.judge_once(&tools.problem.load_case(case)?.0)?;
            let time = (judgement.verdict != Verdict::TimeLimit).then_some(judgement.usage.cpu);
            Ok(time.inspect(|time| memo.keep(key, time)))
        },
        |time| {
            if time.is_none() {
                return Ok(ControlFlow::Break(()));
            }
            slowest = slowest.max(time);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(slowest)
}
