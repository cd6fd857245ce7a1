//! Packages as problemtools, DOMjudge and BAPCtools take them.

use super::{LEGACY, MODERN, check, package, script};
use crate::support::needs;

#[test]
fn a_legacy_submission_needs_only_its_first_failure_to_be_its_folders() {
    needs!("sh");
    let wrong_then_crashes = script("read a b; [ $a = 1 ] && echo 0");
    for (version, code, result) in [(LEGACY, 0, "warning"), (MODERN, 1, "failed")] {
        let folder = package(version, &[("submissions/wrong_answer/a.sh", &wrong_then_crashes)]);
        assert_eq!(check(&folder.report("verify sum", code), "submissions").0, result);
    }
}

#[test]
fn a_readme_among_the_validators_is_passed_over_and_one_that_accepts_all_fails() {
    needs!("sh");
    let files = [("output_validators/README.md", "Any output will do."), ("output_validators/any.sh", "exit 42")];
    let ran = package("validation: custom\n", &files).judge("verify sum --json -").exits(1).says("README.md");
    assert_eq!(check(&ran.json(), "checker").0, "failed");
}

#[test]
fn a_validator_that_does_not_build_is_named() {
    needs!("sh");
    let folder = package(LEGACY, &[("input_validators/broken.c", "not C")]);
    for command in ["test adds --cases sum", "verify sum"] {
        folder.judge(command).exits(3).says("input_validators/broken.c does not compile");
    }
}

#[test]
fn domjudges_time_limits_are_read() {
    needs!("sh");
    for file in [(".timelimit", "3.5\n"), ("domjudge-problem.ini", "name='Sum'\r\ntimelimit = '3.5'\r\n")] {
        assert_eq!(package(LEGACY, &[file]).report("test adds --cases sum", 0)["runs"][0]["time_limit_ms"], 3500.0);
    }
    package(LEGACY, &[(".timelimit", "\nsoon\n")]).judge("verify sum").exits(2).says(".timelimit:2: `soon`");
}

#[test]
fn the_additions_of_bapctools_are_taken_or_named() {
    needs!("sh", "python3");
    let files = [
        ("data/secret/test_group.yaml", "answer_validator_args: [strict]\n"),
        ("generators/generators.yaml", ""),
        ("submissions/accepted/a.py", "print(sum(map(int, input().split())))"),
        ("submissions/submissions.yaml", "accepted/a.py: {language: python3numpy}\n"),
    ];
    package(MODERN, &files).judge("verify sum").exits(0).says("all 2 get").says("generators.yaml is not run");
}

#[test]
fn a_submission_from_outside_is_started_and_its_included_helper_has_the_constants() {
    needs!("sh", "python3");
    let files = [("include/python3/helper.py", "ZERO = {{zero}}\n")];
    let folder = package(&format!("{MODERN}constants: {{zero: 0}}\n"), &files);
    folder.write(
        "mine.py",
        "import helper\nassert len('{{zero}}') == 8\nprint(sum(map(int, input().split())) + helper.ZERO)",
    );
    folder.judge("test mine.py --cases sum").exits(0);
}
