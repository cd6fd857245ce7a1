//! Other tools' problems, checkers and habits, and `judge verify`.

mod conventions;
mod dialects;
mod export;
mod graders;
mod interactive;
mod namings;
mod packages;
mod passes;
mod polygon;
mod programs;
mod readiness;
mod refusals;
mod scoring;
mod subtasks;
mod verify;

use serde_json::Value;

use crate::support::Folder;

/// Adds two numbers, with no compiler.
const ADDS: &str = "#!/bin/sh\nread a b; echo $((a + b))\n";

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

/// One field of each case of the first run.
fn each<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    let cases = report["runs"][0]["cases"].as_array().unwrap();
    cases.iter().map(|case| case[field].as_str().unwrap_or_default()).collect()
}

/// The result of one of `verify`'s checks, and its details as one text.
#[track_caller]
fn check<'a>(report: &'a Value, name: &str) -> (&'a str, String) {
    let found = report["checks"].as_array().unwrap().iter().find(|check| check["name"] == name);
    let check = found.unwrap_or_else(|| panic!("there is no check `{name}` in {report:#}"));
    let details: Vec<&str> = check["details"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
    (check["result"].as_str().unwrap(), details.join("\n"))
}

/// A Kattis package `sum/` with two cases and an accepted submission, and then `files`.
fn package(problem_yaml: &str, files: &[(&str, &str)]) -> Folder {
    let usual = [
        ("problem.yaml", problem_yaml),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/1.in", "20 22\n"),
        ("data/secret/1.ans", "42\n"),
        ("submissions/accepted/adds.sh", ADDS),
    ];
    let folder = Folder::with(&[("adds", ADDS)]);
    usual.iter().chain(files).for_each(|(name, contents)| folder.write(&format!("sum/{name}"), contents));
    folder
}

const LEGACY: &str = "name: Sum\n";
const MODERN: &str = "problem_format_version: 2025-09\nname: Sum\n";

/// Prints its input, but on the inputs that match this pattern of the shell's.
fn failing_on(cases: &str) -> String {
    script(&format!("read n; case $n in {cases}) echo wrong;; *) echo $n;; esac"))
}

/// A problem whose answers are its inputs, with these further lines in its table. It has the sample 0, the cases 1 and 2
/// under `small/`, and 30 and 40 under `large/`.
fn echo_problem(table: &str) -> Folder {
    let config = format!("version = 1\n[problems.echo]\nfolder = \"p\"\nspec = \"N: 0..50\"\n{table}\n");
    let folder = Folder::with(&[("judge.toml", &config)]);
    for case in ["sample/0", "small/1", "small/2", "large/30", "large/40"] {
        let line = format!("{}\n", case.rsplit('/').next().unwrap());
        ["in", "ans"].iter().for_each(|extension| folder.write(&format!("p/{case}.{extension}"), &line));
    }
    folder
}

const TWO_SUBTASKS: &str = r#"subtasks = [
    { group = "small", points = 30, set = ["N=0..9"] },
    { group = "large", points = 70, include = ["small"] },
]"#;
