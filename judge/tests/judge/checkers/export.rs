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
    needs!("sh", "python3");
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
#[cfg_attr(windows, ignore = "needs `run` scripts")]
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
#[cfg_attr(windows, ignore = "needs `run` scripts")]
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
#[cfg_attr(windows, ignore = "needs `run` scripts")]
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

#[track_caller]
fn is_refused(folder: &Folder, out: &str, words: &str) {
    folder.judge(&format!("export --to kattis {out}")).exits(2).says(words);
    assert!(!folder.has(out.split(' ').next().unwrap()));
}

#[test]
fn a_problem_that_is_not_sound_is_not_written() {
    needs!("python3");
    let folder = echo_problem(&format!("reference = \"right.py\"\n{TWO_SUBTASKS}"));
    folder.write("right.py", "print(input()[0])");
    is_refused(&folder, "out", "right.py gets WA on large/30");
    folder.write("right.py", "print(input())");
    folder.write("p/submissions/wrong_answer/sample.py", "print(int(input()) or 7)");
    is_refused(&folder, "out", "sample.py gets all the points");

    let folder = echo_problem("reference = \"cmd:cat\"\ngenerate = [{ group = \"more\", seed = 1, count = 2 }]");
    is_refused(&folder, "out", "judge generate");
    folder.judge("generate").exits(0);
    folder.judge("export --to kattis out").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs `run` scripts")]
fn a_package_that_would_judge_differently_is_not_written() {
    needs!("python3");
    let same = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    let folder = echo_problem("checker = \"check.py\"");
    folder.write("check.py", format!("open('beside.txt')\n{same}"));
    folder.write("beside.txt", "");
    is_refused(&folder, "out", "the answer gets AC here, and JE in the package");

    let folder = echo_problem("checker = { file = \"check.py\", export = \"lax.py\" }");
    folder.write("check.py", same);
    folder.write("lax.py", "import sys\nsys.exit(not 0 < len(open(sys.argv[2]).read()) < 5)");
    folder.write("p/submissions/wrong_answer/seven.py", "print(7)");
    is_refused(&folder, "out", "in the package, wrong_answer/seven.py gets AC");
}

#[test]
fn an_interactor_may_close_its_output_and_its_dialogues_are_kept() {
    needs!("python3");
    let folder = echo_problem("interactor = \"talk.py\"\nreference = \"right.py\"");
    let talk = "import os, sys\nn = open(sys.argv[1]).read()\nos.write(1, n.encode())\nos.close(1)\nsys.exit(input() != n.strip())";
    folder.write("talk.py", talk);
    folder.write("right.py", "import sys\nprint(sys.stdin.read())");
    folder.write("p/submissions/wrong_answer/seven.py", "print(7)");
    folder.write("p/sample/0.interaction", "<0\n>0\n");
    folder.judge("export --to kattis out").exits(0).says("2 submissions");
    assert_eq!(folder.read("out/data/sample/1.interaction"), "<0\n>0\n");
}

#[test]
fn a_solution_takes_only_the_modules_that_it_imports() {
    needs!("python3");
    let folder = echo_problem("");
    folder.write("p/submissions/accepted/main.py", "print(input())");
    folder.write("p/submissions/accepted/alone.py", "def main():\n    print(input())\nmain()");
    folder.write("p/submissions/accepted/uses.py", "from tools import echo\ndef main():\n    echo()\nmain()");
    folder.write("p/submissions/accepted/tools.py", "def echo():\n    print(input())");
    folder.judge("export --to kattis out").exits(0).says("3 submissions");
    assert!(folder.has("out/submissions/accepted/alone.py") && folder.has("out/submissions/accepted/uses-py/tools.py"));
}

/// The expected names and strings are those that DOMjudge's ImportProblemService.php looks for.
#[test]
fn a_zip_is_as_domjudge_reads_it() {
    needs!("python3");
    let folder = echo_problem(&format!("checker = \"check.py\"\nreference = \"right.py\"\n{TWO_SUBTASKS}"));
    folder
        .write("check.py", "import sys\nfrom lib.files import read\nsys.exit(read(sys.argv[2]) != read(sys.argv[3]))");
    folder.write("lib/files.py", "def read(path):\n    return open(path).read()");
    folder.write("right.py", "import echo");
    folder.write("echo.py", "print(input())");
    folder.write("p/statement.md", "# Echo\n\nSay it back.<!-- cat will do -->\n");
    is_refused(&folder, "new.zip --format-version 2025-09", "DOMjudge");
    folder.judge("export --to kattis echo.zip").exits(0);

    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path("echo.zip")).unwrap()).unwrap();
    let mut read = |name: &str| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    assert!(read("problem.yaml").lines().any(|line| line == "validation: custom"));
    assert_eq!(read("problem.txt"), "# Echo\n\nSay it back.\n");
    assert!(!read("problem_statement/problem.en.tex").contains("cat will do"));
    assert_eq!(read("submissions/accepted/right-py/"), "");
    assert!(read("output_validators/checker/lib--files.py").starts_with("def read"));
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

#[test]
#[cfg_attr(windows, ignore = "needs `run` scripts")]
fn what_verify_has_just_judged_runs_only_in_the_package() {
    needs!("python3");
    let (folder, outside) = (echo_problem("checker = 'check.py'"), Folder::new());
    let checker = "import pathlib, sys\nout, ans = (open(path, errors='replace').read() for path in sys.argv[2:])\n\
                   log = pathlib.Path(__file__).with_name('.judge') / 'log'\n\
                   if log.exists(): print(out, file=log.open('a'))\nsys.exit(out != ans)";
    folder.write("check.py", checker);
    folder.write("p/submissions/wrong_answer/marked.py", "print('mark' + input())");
    let runs = |command: String| {
        folder.write(".judge/log", "");
        folder.judge(&command).exits(0);
        folder.read(".judge/log").contains("mark")
    };
    let export = |name| format!("export --to kattis '{}'", outside.path(name).display());
    assert_eq!([export("first"), "verify".into(), export("second")].map(runs), [true, true, false]);
}
