//! A class's submissions, judged together.

use rustix::process::Signal;

use super::user::{READY, User, c, c_with, stop};
use crate::support::{SUM, needs};

fn class() -> User {
    let user = User::new();
    user.write("2.in", "2 2\n");
    user.write("2.ans", "4\n");
    user
}

#[test]
fn each_gets_its_own_row_whatever_the_others_do() {
    let user = class();
    let absent = "extensions = ['absent']\nrun = ['no-such-tool']\ninstall = 'that tool'";
    user.write("judge.toml", format!("version = 1\n[languages.absent]\n{absent}\n"));
    for (name, source) in [
        ("=cmd/main.c", SUM),
        ("ahn/main.c", "not C"),
        ("cho/main.c", &c("for (volatile long n = 0; n < 20000000000; n++);")),
        ("han/main.absent", ""),
        ("kim 2/main.c", &c("")),
        ("kim 10/notes.txt", ""),
        ("kim 10/week 1/main.c", SUM),
        ("김철수/main.c", &c("abort();")),
    ] {
        user.write(&format!("class/{name}"), source);
    }
    let ran = user.judge("test class --cases . --time-limit 200ms --csv marks.csv").exits(2).says("Install that tool");

    let sheet = user.read("marks.csv");
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let rows: Vec<_> =
        reader.records().map(|row| [0, 2, 3, 7].map(|at| row.as_ref().unwrap()[at].to_owned())).collect();
    let expected = [
        ["'=cmd/main.c", "AC", "2", ""],
        ["ahn/main.c", "CE", "0", ""],
        ["cho/main.c", "TLE", "0", "1"],
        ["han/main.absent", "not judged", "0", ""],
        ["kim 2/main.c", "WA", "1", "2"],
        ["kim 10/week 1/main.c", "AC", "2", ""],
        ["김철수/main.c", "RE", "0", "1"],
    ];
    assert_eq!(rows, expected);
    for [name, verdict, passed, first_failure] in expected.into_iter().filter(|row| row[1] != "not judged") {
        let is_row = |line: &str| {
            line.starts_with(name.trim_start_matches('\''))
                && line.contains(verdict)
                && line.contains(&format!("{passed}/2"))
                && line.ends_with(first_failure)
        };
        assert!(ran.text().lines().any(is_row), "no row for {name} in:\n{}", ran.text());
    }
}

#[test]
fn a_module_that_a_submission_imports_is_no_submission() {
    needs!("python3");
    let user = User::new();
    for (name, source) in [
        ("kim/main.py", "import helper\nfrom lib.sum import SUM\nprint(SUM)"),
        ("kim/helper.py", ""),
        ("kim/lib/__init__.py", ""),
        ("kim/lib/sum.py", "SUM = 3"),
        ("lee/main.c", &c_with("#include \"helper.c\"", "helper();")),
        ("lee/helper.c", "void helper(void) {}"),
        ("min/a.py", "if __name__ == '__main__': import b; print(3)"),
        ("min/b.py", "if __name__ == '__main__': import a; print(3)"),
    ] {
        user.write(&format!("class/{name}"), source);
    }
    let report = user.judge("test class --json -").exits(0).json();
    let names: Vec<_> = report["runs"].as_array().unwrap().iter().map(|run| &run["submission"]).collect();
    assert_eq!(names, ["kim/main.py", "lee/main.c", "min/a.py", "min/b.py"]);
}

#[test]
fn ctrl_c_reports_what_was_finished() {
    let user = class();
    user.write("class/a/main.c", SUM);
    user.write("class/b/main.c", c(&format!("if (getchar() == '2') {{ {READY} }}")));
    user.write("class/c/main.c", SUM);
    let judge = user.start_until_ready("test class -j 1 --time-limit 60s --json - --csv marks.csv");
    let report = stop(judge, Signal::INT).exits(130).json();
    assert_eq!(report["complete"], false);
    let runs = report["runs"].as_array().unwrap();
    let passed: Vec<_> = runs.iter().map(|run| run["passed"].as_u64().unwrap()).collect();
    assert_eq!(passed, [2, 1, 0]);
    assert_eq!((runs[0]["verdict"].as_str(), runs[2]["verdict"].as_str()), (Some("AC"), Some("UNSURE")));
    assert!(user.read("marks.csv").contains("a/main.c"));
    user.assert_nothing_is_left();
}
