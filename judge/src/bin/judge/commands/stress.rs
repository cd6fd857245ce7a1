//! `judge stress` and `judge shrink`.

use std::ffi::OsStr;

use gavel_judge::Result;
use gavel_judge::base::glob::Glob;
use gavel_judge::build::ProgramSpec;
use gavel_judge::stress::{FailureReport, Start, StressOptions, stress};

use super::Common;
use crate::report::Reporter;

/// `shape` are the flags that say how inputs are generated, as typed.
pub(crate) fn run(
    common: &Common,
    submission: &OsStr,
    options: &StressOptions,
    shape: &[String],
    reporter: &mut Reporter,
) -> Result<()> {
    let spec = ProgramSpec::typed(submission)?;
    let (catalog, context) = common.open(spec.path())?;
    let result = stress(&context, catalog.problem_for(spec.path())?, spec, options, reporter)?;
    reporter.finish_search(&result, |failure| replay(common, &submission.to_string_lossy(), options, shape, failure));
    result.stopped_by.map_or(Ok(()), Err)
}

/// The command that leads to the same counterexample.
fn replay(
    common: &Common,
    submission: &str,
    options: &StressOptions,
    shape: &[String],
    failure: &FailureReport,
) -> String {
    let no_shrink = if options.shrink { &[][..] } else { &["--no-shrink"] };
    let stress = |flags: &[&str]| common.command_line(&["stress", submission], &[flags, no_shrink].concat());
    match (&options.start, failure.counterexample.index) {
        (Start::File(path), _) => common.command_line(&["shrink", submission, &path.to_string_lossy()], no_shrink),
        (Start::Search(plan), Some(index)) => {
            let (seed, index) = (plan.budget.seed.to_string(), index.to_string());
            stress(&shape.iter().map(String::as_str).chain(["--seed", &seed, "--index", &index]).collect::<Vec<_>>())
        }
        (Start::Search(_), None) => {
            stress(&["--filter", &Glob::escape(failure.case.as_deref().unwrap_or_default()), "--count", "1"])
        }
    }
}
