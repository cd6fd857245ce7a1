//! JUnit XML, which CI systems display: a suite per run, and one for the checks.

use std::io;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

use super::terminal::{describe_counterexample, describe_failure};
use gavel_judge::report::text::{one_line, printable};
use gavel_judge::report::{Report, Run, from_millis};
use gavel_judge::{CheckResult, Verdict};

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut xml = quick_junit::Report::new("gavel");
    xml.add_test_suites(report.runs.iter().map(suite));
    let mut skipped = TestSuite::new("without cases");
    skipped.set_time(Duration::ZERO);
    skipped.add_test_cases(report.without_cases.iter().map(|name| test(name, "judge", TestCaseStatus::skipped())));
    xml.add_test_suites((!report.without_cases.is_empty()).then_some(skipped));

    let mut checks = TestSuite::new("checks");
    checks.set_time(Duration::ZERO);
    for check in &report.checks {
        let status = match check.result {
            CheckResult::Failed => problem(NonSuccessKind::Failure, "check", &check.summary, &check.details.join("\n")),
            CheckResult::Unsure => status(Some(Verdict::Unsure), &check.summary, &check.details.join("\n")),
            CheckResult::Passed | CheckResult::Warning => TestCaseStatus::success(),
        };
        checks.add_test_case(test(&check.name, &check.problem.replace('.', "_"), status));
    }
    if !report.complete {
        let cause = report.error.as_deref().unwrap_or("interrupted");
        checks.add_test_case(test(
            "ran to the end",
            "judge",
            problem(NonSuccessKind::Error, "incomplete", cause, cause),
        ));
    }
    if !checks.test_cases.is_empty() {
        xml.add_test_suite(checks);
    }
    xml.set_time(xml.test_suites.iter().filter_map(|suite| suite.time).sum());
    xml.to_string().map(String::into_bytes).map_err(io::Error::other)
}

fn suite(run: &Run) -> TestSuite {
    let name = format!("{}: {}", run.problem, run.submission);
    let mut suite = TestSuite::new(one_line(&name));
    suite.set_time(run.cases.iter().map(|case| from_millis(case.wall_ms)).sum());
    let scores = &run.conclusion.scores;
    let by_group = scores.groups.iter().map(|group| (format!("score_{}", one_line(&group.name)), Some(group.score)));
    for (name, number) in
        [("score".into(), scores.score), ("max_score".into(), scores.max_score)].into_iter().chain(by_group)
    {
        suite.add_properties(number.map(|number| Property::new(name.as_str(), number.to_string())));
    }
    // Jenkins takes what is before a class name's last dot for its package.
    let name = format!("{}.{}", run.problem.replace('.', "_"), run.submission.replace('.', "_"));
    for case in &run.cases {
        let message = case.message.as_deref().unwrap_or_default();
        // One of a problem's own submissions is meant to fail in the way that its folder says.
        let is_meant = |expected: &String| run.breach.is_none() || expected.contains(&case.verdict.to_string());
        let verdict = if run.expected.as_ref().is_some_and(is_meant) { Verdict::Accepted } else { case.verdict };
        let mut test = test(&case.name, &name, status(Some(verdict), message, &describe_failure(case)));
        test.set_time(from_millis(case.wall_ms));
        suite.add_test_case(test);
    }
    let conclusion = &run.conclusion;
    if let Some(expected) = &run.expected {
        let details = conclusion.message.as_deref().unwrap_or_default();
        let failure = run.breach.as_ref().map(|breach| problem(NonSuccessKind::Failure, "verdict", breach, details));
        suite.add_test_case(test(&format!("gets {expected}"), &name, failure.unwrap_or(TestCaseStatus::success())));
    } else if let Some(message) = &conclusion.message {
        let step = match conclusion.verdict {
            Some(Verdict::CompileError) => "build",
            Some(Verdict::Unsure) => "verdict",
            _ => "set-up",
        };
        let details = conclusion
            .counterexamples()
            .map(describe_counterexample)
            .fold(message.clone(), |all, own| all + "\n\n" + &own);
        suite.add_test_case(test(step, &name, status(conclusion.verdict, message, &details)));
    } else if conclusion.counterexample.is_some() {
        for (found, number) in conclusion.counterexamples().zip(1..) {
            let title = if number == 1 { "counterexample".to_owned() } else { format!("counterexample {number}") };
            let message = found.result.message.as_deref().unwrap_or_default();
            suite.add_test_case(test(
                &title,
                &name,
                status(Some(found.result.verdict), message, &describe_counterexample(found)),
            ));
        }
    } else if conclusion.tried.is_some_and(|tried| tried > 0) {
        suite.add_test_case(test("fresh cases", &name, TestCaseStatus::success()));
    }
    suite
}

fn test(name: &str, class: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(one_line(name), status);
    test.set_classname(one_line(class));
    test
}

fn status(verdict: Option<Verdict>, message: &str, details: &str) -> TestCaseStatus {
    match verdict {
        Some(Verdict::Accepted) => TestCaseStatus::success(),
        Some(Verdict::JuryError) => problem(NonSuccessKind::Error, "JE", message, details),
        Some(Verdict::Unsure) => problem(NonSuccessKind::Error, "UNSURE", message, details),
        Some(verdict) => problem(NonSuccessKind::Failure, &verdict.to_string(), message, details),
        None => problem(NonSuccessKind::Error, "not judged", message, details),
    }
}

fn problem(kind: NonSuccessKind, label: &str, message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label).set_message(printable(message.lines().next().unwrap_or(label)));
    status.set_description(printable(&anstream::adapter::strip_str(details).to_string()));
    status
}
