//! `judge test`: submissions, or each problem's reference, against the stored cases.

use std::ffi::OsString;
use std::path::Path;

use crate::base::text::{count, shell_word};
use crate::build::{Languages, Profile};
use crate::model::{CaseResult, Crash, Reason};
use crate::operations::suite::{self, TestOptions, TestResult};
use crate::sandbox::Ending;
use crate::{Result, Verdict};

use super::{Session, Setup};

impl Session<'_> {
    /// `judge test`: judges submissions on the stored cases; with none, each problem's reference.
    pub fn test(&mut self, setup: &Setup, submissions: &[OsString], options: &TestOptions) -> Result<()> {
        self.recorder.problem_flags = setup.problem_flags();
        let (catalog, context) = setup.open(submissions.first().map(Path::new))?;
        if let Some(repository) = catalog.repository(submissions)? {
            return self.test_repository((&catalog, &context), repository, options);
        }
        let recorder = &mut self.recorder;
        let work = match submissions {
            [] => catalog.problems()?.into_iter().map(|problem| (problem, Vec::new())).collect(),
            _ => catalog.submissions(submissions, recorder)?,
        };
        let mut incomplete = None;
        for plan in suite::plan(work, &options.filter, recorder)? {
            let result = suite::test(&context, plan, (options, None), recorder)?;
            advice(setup, &catalog.preferences().languages, &result)
                .into_iter()
                .for_each(|advice| recorder.say(advice));
            incomplete = incomplete.or(result.incomplete);
        }
        incomplete.map_or(Ok(()), Err)
    }
}

/// What to do next about a failure.
fn advice(
    setup: &Setup,
    languages: &Languages,
    TestResult { problem, submissions, runs, proposals, .. }: &TestResult,
) -> Option<String> {
    let has_failed =
        |verdict: Verdict| verdict.is_failure() && !matches!(verdict, Verdict::CompileError | Verdict::JuryError);
    let position = runs.iter().position(|run| run.verdict.is_some_and(has_failed))?;
    let Some(spec) = submissions.get(position) else {
        let (answers, review) = (count(*proposals, "new answer"), setup.command_line("review", &[], &[]));
        return (*proposals > 0).then(|| format!("The reference proposes {answers}. If it is right now: {review}"));
    };
    let program = [spec.argument()];
    let is_bare_signal = |case: &CaseResult| {
        matches!(&case.reason, Some(Reason::Crash(Crash { ending: Ending::Signalled(_), is_finding: false, .. })))
    };
    let has_sanitizers =
        spec.path().and_then(|path| languages.of(path)).is_some_and(|(_, language)| language.has_sanitizers());
    if has_sanitizers
        && setup.running.variant.profile == Profile::Release
        && runs[position].failures().any(is_bare_signal)
    {
        return Some(format!(
            "For the line that crashes: {}",
            setup.command_line("test", &program, &["--debug".into()])
        ));
    }
    if problem.passes.is_some() {
        return None;
    }
    let mut command = setup.command_line("stress", &program, &[]);
    // Any other input is guessed from the cases.
    if !problem.can_make_inputs() && problem.interactor.is_some() {
        command += &format!(" --spec {}", shell_word("N: 1..100; A[N]: 0..9"));
    }
    if !problem.can_judge_answers() && runs[position].verdict == Some(Verdict::WrongAnswer) && spec.path().is_some() {
        let stub = format!("judge stub brute {}{}", shell_word(&program[0]), setup.problem_flags());
        return Some(format!("For the smallest failing input, start a brute force: {stub}"));
    }
    Some(format!("For the smallest failing input: {command}"))
}
