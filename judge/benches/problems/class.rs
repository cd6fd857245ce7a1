//! All of a problem's programs in one `judge stress --ask`, with no reference. The first right one gives the rulings.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

use crate::lab::Lab;
use crate::problem::{Problem, copy_file};

/// The lines of an input that is asked about begin so far in.
const MARGIN: usize = 12;

#[derive(Serialize)]
pub(crate) struct Class {
    /// For each wrong program, whether no right one is in its cluster.
    pub apart: Vec<bool>,
    /// For each right one, whether it got a failure other than TLE or MLE.
    pub blamed: Vec<bool>,
    pub rulings: usize,
    /// Whether no split was left open.
    pub is_settled: bool,
    pub seconds: f64,
    pub report: Value,
}

impl Class {
    pub(crate) fn of(lab: &Lab, problem: &Problem) -> Self {
        let copy = problem.copy(lab);
        let sources = [("right", &problem.right), ("wrong", &problem.wrong)];
        for (kind, source) in sources.into_iter().flat_map(|(kind, all)| all.iter().map(move |own| (kind, own))) {
            copy_file(source, &copy.path().join(format!("class/{kind}-{}", source.file_name().unwrap().display())));
        }
        let mut command = lab.command("judge stress class --ask --json report.json");
        let started = Instant::now();
        let mut judge = command.current_dir(&copy).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut replies, mut input, mut rulings) = (judge.stdin.take().unwrap(), String::new(), 0);
        for line in BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap) {
            match line.split_at_checked(MARGIN).map(|(label, rest)| (label.trim(), rest)) {
                Some(("input", first)) => input = format!("{first}\n"),
                Some(("", next)) if !next.starts_with(' ') => input += &format!("{next}\n"),
                _ if line.starts_with("Type the right answer") => {
                    writeln!(replies, "{}", answer(lab, copy.path(), &problem.right[0], &input)).unwrap();
                    rulings += 1;
                }
                _ => {}
            }
        }
        judge.wait().unwrap();
        let seconds = started.elapsed().as_secs_f64();

        let report: Value = serde_json::from_slice(&std::fs::read(copy.path().join("report.json")).unwrap()).unwrap();
        let is_right = |run: &&Value| run["submission"].as_str().unwrap().starts_with("right-");
        let (right, wrong): (Vec<_>, Vec<_>) = report["runs"].as_array().unwrap().iter().partition(is_right);
        let is_apart =
            |run: &&Value| run["cluster"].is_null() || right.iter().all(|own| own["cluster"] != run["cluster"]);
        Self {
            apart: wrong.iter().map(is_apart).collect(),
            blamed: right.iter().map(|run| matches!(run["verdict"].as_str(), Some("WA" | "RE" | "OLE"))).collect(),
            rulings,
            is_settled: report["splits"].as_array().is_none_or(|splits| splits.iter().all(|own| own["open"] == false)),
            seconds,
            report,
        }
    }
}

/// On one line. An input that the reference cannot answer is skipped.
fn answer(lab: &Lab, problem: &Path, reference: &Path, input: &str) -> String {
    std::fs::write(problem.join(".asked"), input).unwrap();
    let mut command = lab.command("judge run");
    let output = command.arg(reference).arg(".asked").current_dir(problem).stdout(Stdio::piped()).output().unwrap();
    let words = Vec::from_iter(String::from_utf8_lossy(&output.stdout).split_whitespace().map(str::to_owned));
    if output.status.success() && !words.is_empty() { words.join(" ") } else { "/s".to_owned() }
}
