//! `judge test`: submissions, or each problem's reference, against the stored cases.

use std::ffi::OsString;
use std::path::Path;

use gavel_judge::base::files::short;
use gavel_judge::base::text::{count, shell_word};
use gavel_judge::build::{Languages, Profile};
use gavel_judge::model::{CaseResult, Crash, Reason};
use gavel_judge::sandbox::Ending;
use gavel_judge::suite::{self, TestOptions, TestResult};
use gavel_judge::{Result, Verdict};

use super::Common;
use crate::report::Reporter;

pub(crate) fn run(
    common: &Common,
    submissions: &[OsString],
    options: &TestOptions,
    reporter: &mut Reporter,
) -> Result<()> {
    let (catalog, context) = common.open(submissions.first().map(Path::new))?;
    let work = match submissions {
        [] => catalog.problems()?.into_iter().map(|problem| (problem, Vec::new())).collect(),
        _ => catalog.submissions(submissions, reporter)?,
    };
    let mut incomplete = None;
    for plan in suite::plan(work, &options.filter, reporter)? {
        let result = suite::test(&context, plan, options, reporter)?;
        advice(common, &catalog.preferences().languages, &result).into_iter().for_each(|advice| reporter.say(advice));
        incomplete = incomplete.or(result.incomplete);
    }
    incomplete.map_or(Ok(()), Err)
}

/// What to do next about a failure.
fn advice(
    common: &Common,
    languages: &Languages,
    TestResult { problem, submissions, runs, proposals, .. }: &TestResult,
) -> Option<String> {
    let has_failed =
        |verdict: Verdict| verdict.is_failure() && !matches!(verdict, Verdict::CompileError | Verdict::JuryError);
    let position = runs.iter().position(|run| run.verdict.is_some_and(has_failed))?;
    let Some(spec) = submissions.get(position) else {
        let (answers, review) = (count(*proposals, "new answer"), common.command_line("review", &[], &[]));
        return (*proposals > 0).then(|| format!("The reference proposes {answers}. If it is right now: {review}"));
    };
    let program = [spec.path().map_or_else(|| spec.name.clone().into(), |path| short(path).into())];
    let is_bare_signal = |case: &CaseResult| {
        matches!(&case.reason, Some(Reason::Crash(Crash { ending: Ending::Signalled(_), is_finding: false, .. })))
    };
    let has_sanitizers =
        spec.path().and_then(|path| languages.of(path)).is_some_and(|(_, language)| language.has_sanitizers());
    if has_sanitizers
        && common.running.variant.profile == Profile::Release
        && runs[position].failures().any(is_bare_signal)
    {
        return Some(format!(
            "For the line that crashes: {}",
            common.command_line("test", &program, &["--debug".into()])
        ));
    }
    if problem.passes.is_some() {
        return None;
    }
    let mut command = common.command_line("stress", &program, &[]);
    if problem.reference.is_none() && problem.interactor.is_none() {
        command += " --reference BRUTE_FORCE";
    }
    // Any other input is guessed from the cases.
    if !problem.can_make_inputs() && problem.interactor.is_some() {
        command += &format!(" --spec {}", shell_word("N: 1..100; A[N]: 0..9"));
    }
    Some(format!("For the smallest failing input: {command}"))
}
