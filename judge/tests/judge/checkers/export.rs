//! `judge export`: a package judges as its problem does. scripts/check-export asks problemtools too.

use super::{TWO_SUBTASKS, each, echo_problem, failing_on, script};
use crate::support::{Folder, needs};

const VERSIONS: [&str; 2] = ["legacy", "2025-09"];

/// Holds each program to the same verdicts and score in both versions of the package as in the problem.
#[track_caller]
fn judges_alike(folder: &Folder, programs: &[(String, f64)]) {
    for version in VERSIONS {
        folder.judge(&format!("export --to kattis --format-version {version} {version}")).exits(0);
    }
    for (program, points) in programs {
        folder.write("mine", program);
        for place in ["-p echo", "--cases legacy", "--cases 2025-09"] {
            let ran = folder.judge(&format!("test mine {place} --json -"));
            let run = &ran.json()["runs"][0];
            let score = run["score"].as_f64().unwrap_or(if run["verdict"] == "AC" { 1.0 } else { 0.0 });
            assert!(score == *points && run["verdict"] != "JE", "{program} {place}: {}", ran.text());
        }
    }
}

#[test]
fn subtasks_keep_their_points_and_their_bounds() {
    needs!("python3");
    let folder = echo_problem(TWO_SUBTASKS);
    folder.write("p/submissions/accepted/right.py", "print(input())");
    folder.write("p/submissions/wrong_answer/digit.py", "print(input()[0])");
    let programs = [("none", 100.0), ("0", 100.0), ("40", 30.0), ("1", 0.0)];
    judges_alike(&folder, &programs.map(|(cases, points)| (failing_on(cases), points)));
    for version in VERSIONS {
        assert!(folder.has(&format!("{version}/submissions/partially_accepted/digit.py")));
        folder.judge(&format!("verify {version} --strict")).exits(0);
        folder.write(&format!("{version}/data/secret/1-small/9.in"), "10\n");
        folder.write(&format!("{version}/data/secret/1-small/9.ans"), "10\n");
        folder.judge(&format!("verify {version}")).says("FAIL  inputs").says("9.in").never_says("is a duplicate");
    }
}

#[test]
fn a_checkers_partial_scores_carry_over_in_each_convention() {
    needs!("python3");
    for (protocol, body) in [
        ("testlib", "print('points', open(argv[2]).read(), file=stderr); exit(7)"),
        ("cms", "print(open(argv[3]).read())"),
        ("kattis", "open(argv[3] + '/score_multiplier.txt', 'w').write(input()); exit(42)"),
    ] {
        let folder = echo_problem(&format!(
            r#"checker = "check.py"
            protocol = "{protocol}"
            subtasks = [{{ group = "small", points = 30, score = "sum" }}, {{ group = "large", points = 70, score = "min" }}]"#
        ));
        folder.write("check.py", format!("from sys import *\n{body}"));
        let gives = |table: &str| script(&format!("read n; case $n in {table} *) echo 1;; esac"));
        judges_alike(&folder, &[(gives(""), 100.0), (gives("1) echo 0.4;; 30) echo 0.5;; 40) echo 0.8;;"), 56.0)]);
    }
}

#[test]
fn each_way_to_compare_carries_over() {
    needs!("python3");
    for (keys, right, wrong) in [
        ("", r"b\n1\nA 2\n", r"b 1\na 2\n"),
        ("ignore-case = true", r"B 1 a 2", r"b 1.0\nA 2\n"),
        ("tolerance = 0.01", r"b 1.001\nA 2\n", r"b 1.1\nA 2\n"),
        ("compare = \"lines\"", r"b 1 \nA 2\n\n", r"b 1 A 2\n"),
        ("compare = \"exact\"", r"b 1\nA 2\n", r"b 1\nA 2"),
        ("compare = \"unordered\"", r"A  2\nb 1\n", r"A 1\nb 2\n"),
    ] {
        let folder = echo_problem(keys);
        for case in ["sample/0", "small/1", "small/2", "large/30", "large/40"] {
            folder.write(&format!("p/{case}.ans"), "b 1\nA 2\n");
        }
        judges_alike(
            &folder,
            &[(right, 1.0), (wrong, 0.0)].map(|(text, points)| (script(&format!("printf '{text}'")), points)),
        );
    }
}

#[test]
fn the_bundled_checker_has_a_stand_in_that_agrees_with_it() {
    needs!("python3");
    let folder = Folder::new();
    folder.judge("export --to kattis -p hanoi-path path.zip").exits(0);
    for wrong in
        ["count-left-out", "largest-moves-once", "closing-not-undone", "largest-disk-first", "by-way-of-a-tower"]
    {
        let program = format!("'cmd:{} hanoi-path --mistake {wrong}'", crate::support::solver().display());
        let [own, exported] = ["-p hanoi-path", "--cases path.zip"].map(|place| {
            let report = folder.report(&format!("test {program} {place} --filter '*random*'"), 1);
            each(&report, "verdict").join(" ")
        });
        assert_eq!(own, exported, "{wrong}");
    }
}

#[test]
fn nothing_is_overwritten_or_left_half_written() {
    let folder = echo_problem("");
    folder.write("out/mine.txt", "kept");
    folder.write("out.zip", "kept");
    for out in ["out", "out.zip"] {
        folder.judge(&format!("export --to kattis {out}")).exits(2).says("nothing is overwritten");
    }
    assert_eq!([folder.read("out/mine.txt"), folder.read("out.zip")], ["kept"; 2]);
    folder.judge("export --to kattis p/package").exits(2).says("among the problem's cases");
    folder.judge("export --to kattis new/package --checker cmd:true").exits(2).says("export = ");
    assert_eq!(std::fs::read_dir(folder.path("new")).unwrap().count(), 0);
}
