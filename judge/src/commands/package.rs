//! What a Kattis package needs around its runs: a time limit before them, and scores after.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Session;
use crate::base::error::{Error, Result, refuse};
use crate::base::parallel;
use crate::base::units::show_duration;
use crate::check::{Jury, Trial, Verdict};
use crate::problem::{Bound, Case, Example, Mark, Marks, Problem, Scoring};
use crate::program::{Build, Program};
use crate::report::{CaseResult, Reporter};
use crate::run::Limits;

/// The limit under which submissions are timed, to find the real one.
const PROVISIONAL: Duration = Duration::from_secs(60);

/// Says what a package has that is left out, and derives its time limit if it needs one.
pub(super) fn prepared(session: &Session<'_>, mut problem: Problem, reporter: &mut Reporter) -> Result<Problem> {
    let Some(package) = problem.package.clone() else { return Ok(problem) };
    package.warnings.iter().for_each(|warning| reporter.warn(warning.clone()));
    if problem.limits.general.time.is_some() || problem.limits.typed.time.is_some() {
        return Ok(problem);
    }
    reporter.progress("timing the package's submissions (--time-limit skips this)");
    // The limit is the whole package's, whichever of its cases are asked for.
    let whole = Problem { cases: None, ..problem.clone() };
    let Some(slowest) = slowest_run(session, &whole)? else {
        refuse!(
            "{} has no time limit, and no submission that runs here to derive one from; pass --time-limit",
            problem.name
        );
    };
    let steps = slowest.mul_f64(problem.limits.room.below).div_duration_f64(package.resolution).ceil();
    let limit = package.resolution.mul_f64(steps.max(1.0));
    (problem.limits.general.time, problem.limits.is_derived) = (Some(limit), true);
    problem.origin += &format!(", time limit {} from its submissions", show_duration(limit));
    Ok(problem)
}

/// The longest that any submission takes where it has to be in time.
fn slowest_run(session: &Session<'_>, problem: &Problem) -> Result<Option<Duration>> {
    let (cases, examples) = (problem.some_cases()?, problem.examples(session.workshop.languages())?);
    let (secrets, jury) = (problem.secrets(&cases), Jury::seat(problem, &session.workshop, session.jobs())?);
    let fast = examples.iter().filter(|example| example.bounds(Bound::Lower).next().is_some());
    let build =
        |(): &mut (), example: &Example| match session.workshop.submission(&example.recipe, &secrets, &problem.files) {
            Ok(Build::Ready(program)) => Ok(Some(*program)),
            Err(Error::Interrupted) => Err(Error::Interrupted),
            // That is for `verify` to report.
            Ok(Build::Failed(_)) | Err(_) => Ok(None),
        };
    let programs = parallel::map(session.jobs(), fast.clone(), || (), build)?;
    let mut slowest = None;
    for (example, program) in fast.zip(&programs) {
        let Some(program) = program else { continue };
        let own = cases.iter().filter(|case| example.bounds(Bound::Lower).any(|rule| rule.covers(&case.name)));
        slowest = slowest.max(slowest_case(&jury, program, own, session.jobs())?);
    }
    Ok(slowest)
}

fn slowest_case<'a>(
    jury: &Jury<'_>,
    program: &Program,
    cases: impl Iterator<Item = &'a Case> + Send,
    jobs: usize,
) -> Result<Option<Duration>> {
    let limits = Limits { time: PROVISIONAL, ..jury.limits_for(program) };
    let mut slowest = None;
    parallel::in_order(
        jobs,
        cases,
        || Trial::with_limits(jury, program, limits),
        |trial, case| trial.judge_once(&jury.task(case)?),
        |judgement| {
            if judgement.verdict == Verdict::TimeLimit {
                return Ok(ControlFlow::Break(()));
            }
            slowest = slowest.max(Some(judgement.usage.cpu));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(slowest)
}

pub(super) fn scoring(problem: &Problem) -> Option<&Scoring> {
    problem.package.as_ref()?.scoring.as_ref()
}

/// To a package, a case with part of its score is accepted.
pub(super) fn is_accepted(problem: &Problem, case: &CaseResult) -> bool {
    case.verdict.is_accepted()
        || (scoring(problem).is_some() && case.verdict == Verdict::WrongAnswer && case.score.is_some())
}

/// The marks of the groups, if the problem has scores and every one of its cases was judged.
pub(super) fn graded(problem: &Problem, results: &[CaseResult]) -> Option<std::result::Result<Marks, String>> {
    let is_whole = problem.package.as_ref()?.cases.len() == results.len();
    let mark =
        |case: &CaseResult| (case.name.clone(), Mark { accepted: is_accepted(problem, case), score: case.score });
    scoring(problem).filter(|_| is_whole).map(|scoring| scoring.grade(&results.iter().map(mark).collect()))
}

/// "50 of 100".
pub(super) fn show_score(problem: &Problem, score: f64) -> String {
    let best = scoring(problem).and_then(Scoring::best).filter(|best| *best >= score);
    format!("{}{}", (score * 1e6).round() / 1e6, best.map(|best| format!(" of {best}")).unwrap_or_default())
}
