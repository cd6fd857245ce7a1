//! The library's public face, used as a Rust project's tests would use it.

use std::time::Duration;

use gavel_judge::{CheckResult, ErrorKind, Problem, Stress, Verdict};

use crate::support::{Folder, SUM, needs};

/// Right unless the first number is above 50.
const WRONG: &str = "#!/bin/sh\nread a b; echo $((a > 50 ? a : a + b))\n";

fn sums() -> Folder {
    Folder::with(&[
        ("judge.toml", "[problems.sums]\nreference = 'sum.c'\n"),
        ("sum.c", SUM),
        ("wrong.sh", WRONG),
        ("cases/sums/input.spec", "A: 1..100, B: 1..100"),
        ("cases/sums/small.in", "1 1\n"),
        ("cases/sums/small.ans", "2\n"),
    ])
}

#[test]
fn a_program_is_judged_on_each_stored_case() {
    needs!("sh");
    let folder = sums();
    folder.write("cases/sums/large.in", "100 100\n");
    folder.write("cases/sums/large.ans", "200\n");
    let problem = Problem::open(folder.path("cases/sums")).unwrap();
    assert_eq!((problem.name(), problem.test(folder.path("sum.c")).unwrap().verdict), ("sums", Verdict::Accepted));
    let report = problem.test(folder.path("wrong.sh")).unwrap();
    let cases: Vec<_> =
        report.cases.iter().map(|case| (case.name.as_str(), case.verdict, case.message.as_deref())).collect();
    let wrong = ("large", Verdict::WrongAnswer, Some("line 1: expected `200`, got `100`"));
    assert_eq!((report.verdict, cases), (Verdict::WrongAnswer, vec![wrong, ("small", Verdict::Accepted, None)]));
    assert!(!folder.has(".judge"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn limits_and_compile_errors_are_verdicts() {
    let folder = sums();
    folder.write("broken.c", "int main(void) { return nothing; }");
    let problem = Problem::open(folder.path("cases/sums")).unwrap().with_time_limit(Duration::from_millis(50));
    assert_eq!(problem.test("cmd:while :; do :; done").unwrap().verdict, Verdict::TimeLimit);
    let report = problem.test(folder.path("broken.c")).unwrap();
    assert_eq!(report.verdict, Verdict::CompileError);
    assert!(report.compiler_output.unwrap().contains("nothing"));
    assert_eq!(problem.stress(folder.path("broken.c"), Stress::new(1, 5)).unwrap_err().kind(), ErrorKind::Setup);
}

#[test]
fn stress_returns_the_smallest_failing_input_or_nothing() {
    needs!("sh");
    let folder = sums();
    let problem = Problem::open(folder.path("cases/sums")).unwrap();
    let found = problem.stress(folder.path("wrong.sh"), Stress::new(1, 500)).unwrap().unwrap();
    assert_eq!((&*found.input, found.expected.as_deref(), &*found.actual), ("51 1\n", Some("52\n"), "51\n"));
    let briefly = Stress::new(1, u64::MAX).for_at_most(Duration::ZERO);
    assert!(problem.stress(folder.path("sum.c"), briefly).unwrap_err().to_string().contains("UNSURE"));
    assert!(problem.stress(folder.path("sum.c"), Stress::new(1, 20)).unwrap().is_none());
}

#[test]
fn verify_returns_each_check() {
    needs!("sh");
    let folder = sums();
    folder.write("cases/sums/small.ans", "3\n");
    let checks = Problem::open(folder.path("cases/sums")).unwrap().verify().unwrap();
    let failed: Vec<_> =
        checks.iter().filter(|check| check.result == CheckResult::Failed).map(|check| check.name).collect();
    assert_eq!(failed, ["answers", "reference"]);
}

#[test]
fn an_error_says_whose_side_it_is_on_and_where() {
    needs!("sh");
    let folder = sums();
    let crashing = Problem::open(folder.path("cases/sums")).unwrap().with_reference("cmd:exit 3").unwrap();
    assert_eq!(crashing.stress(folder.path("sum.c"), Stress::new(1, 5)).unwrap_err().kind(), ErrorKind::Jury);

    folder.write("judge.toml", "[problems.a]\n[problems.b]\n");
    folder.write("cases/a/1.in", "");
    folder.write("cases/b/1.in", "");
    assert!(Problem::open(folder.path("cases")).unwrap_err().to_string().contains("one of a, b"));

    folder.write("judge.toml", "[problems.sums]\nrefrence = 'sum.c'\n");
    let error = Problem::open(folder.path("cases/sums")).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Setup, Some(2)));
    assert!(error.path().unwrap().ends_with("judge.toml"));
}
