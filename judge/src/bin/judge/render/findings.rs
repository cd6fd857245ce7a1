//! A report in brief: how many passed, and what did not. The end of a log, Markdown and annotations are made of this.

use gavel_judge::report::text::{count, one_line};
use gavel_judge::report::{Report, Run};
use gavel_judge::{CheckResult, Verdict};

use super::terminal::{describe_counterexample, describe_failure};

/// A run or a check that did not pass.
pub(super) struct Finding {
    pub name: String,
    /// Such as `WA`.
    pub label: String,
    pub is_unsure: bool,
    /// On one line, such as `on sample/1`.
    pub summary: String,
    /// The smallest failing case, in plain text.
    pub details: String,
    /// A path from the current folder, and a line there.
    pub place: Option<(String, Option<u32>)>,
}

/// The failures, and then what is UNSURE.
pub(super) fn findings(report: &Report) -> Vec<Finding> {
    let has_failed = |run: &&Run| match run.expected {
        Some(_) => run.breach.is_some(),
        None => run.conclusion.verdict != Some(Verdict::Accepted),
    };
    let mut all = Vec::from_iter(report.runs.iter().filter(has_failed).map(|run| of_run(run, report)));
    let has_rows = |problem: &String| report.runs.iter().any(|run| run.problem == *problem && run.breach.is_some());
    let checks = report.checks.iter().filter(|check| matches!(check.result, CheckResult::Failed | CheckResult::Unsure));
    all.extend(checks.filter(|check| check.name != "submissions" || !has_rows(&check.problem)).map(|check| Finding {
        name: format!("{}: {}", check.problem, check.name),
        label: if check.result == CheckResult::Unsure { "UNSURE" } else { "FAIL" }.to_owned(),
        is_unsure: check.result == CheckResult::Unsure,
        summary: check.summary.clone(),
        details: check.details.join("\n"),
        place: None,
    }));
    all.sort_by_key(|finding| finding.is_unsure);
    all
}

fn of_run(run: &Run, report: &Report) -> Finding {
    let (conclusion, file) = (&run.conclusion, run.file.as_ref().unwrap_or(&run.submission));
    let (found, case) = (conclusion.counterexample.as_deref(), run.smallest_failure());
    let message = conclusion.message.as_deref().unwrap_or_default();
    let first_error = message.lines().find(|line| line.contains("rror")).or(message.lines().next()).unwrap_or_default();
    let summary = match (&run.breach, found, case) {
        (Some(breach), ..) => breach.clone(),
        _ if !message.is_empty() => first_error.trim().to_owned(),
        (_, Some(found), _) => format!("on {}", found.source(conclusion.seed_in_words())),
        (_, None, case) => format!("on {}", case.map_or("its cases", |case| &case.name)),
    };
    let details =
        found.map(describe_counterexample).or(case.map(describe_failure)).unwrap_or_else(|| message.to_owned());
    let crash = found.map(|found| &found.result).or(case).and_then(|case| case.place.as_deref());
    let edit = found.and_then(|found| found.edits.fix.as_ref()).map(|fix| (file.clone(), Some(fix.line as u32)));
    let compiler = (conclusion.verdict == Some(Verdict::CompileError))
        .then(|| place_in(first_error).or_else(|| python_place(message, file)));
    let place = crash.and_then(place_in).or(compiler.flatten()).or(edit).unwrap_or((file.clone(), None));
    Finding {
        name: if report.is_of_repository {
            run.submission.clone()
        } else {
            format!("{}: {}", run.problem, run.submission)
        },
        label: conclusion.verdict.map_or("not judged".to_owned(), |verdict| verdict.to_string()),
        is_unsure: conclusion.verdict == Some(Verdict::Unsure),
        summary,
        details: anstream::adapter::strip_str(&details).to_string(),
        place: Some(place).filter(|(file, _)| !file.starts_with("cmd:")).map(|(own, line)| beside(file, own, line)),
    }
}

/// A compiler names a header by its path from the source.
fn beside(source: &str, named: String, line: Option<u32>) -> (String, Option<u32>) {
    let from_source = std::path::Path::new(source).with_file_name(&named);
    let is_there = std::path::Path::new(&named).exists() || !from_source.exists();
    (if is_there { named } else { from_source.display().to_string() }, line)
}

/// The `FILE:LINE` that a text begins with.
fn place_in(text: &str) -> Option<(String, Option<u32>)> {
    let line_after = |at: usize| text[at + 1..].split(':').next()?.parse().ok();
    text.match_indices(':').find_map(|(at, _)| Some((text[..at].to_owned(), Some(line_after(at)?))))
}

fn python_place(message: &str, file: &str) -> Option<(String, Option<u32>)> {
    Some((file.to_owned(), Some(message.split_once("\", line ")?.1.split_whitespace().next()?.parse().ok()?)))
}

/// Such as `197 passed, 2 failed, 1 UNSURE`.
pub(super) fn totals(report: &Report, findings: &[Finding]) -> String {
    let unsure = findings.iter().filter(|finding| finding.is_unsure).count();
    let passed = match &report.checks[..] {
        [] => report.runs.iter().filter(|run| run.conclusion.verdict == Some(Verdict::Accepted)).count().to_string(),
        checks => count(
            checks.iter().filter(|own| matches!(own.result, CheckResult::Passed | CheckResult::Warning)).count(),
            "check",
        ),
    };
    let remembered = Some(report.runs.iter().filter(|run| run.remembered).count()).filter(|own| *own > 0);
    let remembered = remembered.map(|own| format!(" ({own} unchanged, and not run again)")).unwrap_or_default();
    let others =
        [(findings.len() - unsure, "failed"), (unsure, "UNSURE"), (report.without_cases.len(), "without cases")];
    let others =
        others.into_iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!(", {number} {what}"));
    let ending = (!report.complete)
        .then(|| format!("; it did not finish: {}", one_line(report.error.as_deref().unwrap_or("interrupted"))));
    format!("{passed} passed{remembered}{}{}", String::from_iter(others), ending.unwrap_or_default())
}
