//! Other tools' problems, checkers and habits, and `judge verify`.

mod conventions;
mod dialects;
mod interactive;
mod namings;
mod packages;
mod programs;
mod refusals;
mod scoring;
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
