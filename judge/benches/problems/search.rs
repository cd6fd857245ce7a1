//! One `judge stress` on one program, and a second on the edit that it offers.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

use crate::conditions::Held;
use crate::lab::Lab;
use crate::problem::{Pair, Problem, copy_file};
use crate::{Options, Part};

/// A longer input is cut short in a record.
const LONGEST_KEPT: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Passes,
    Unsure,
    FailsSample,
    Fails,
    /// It does not compile, the judge's side failed, or the command was refused.
    NotJudged,
}

#[derive(Serialize)]
pub(crate) struct Search {
    pub program: String,
    pub reference: String,
    pub outcome: Outcome,
    /// From start to exit, less the search for an edit.
    pub seconds: f64,
    /// Of the counterexample.
    pub bytes: Option<usize>,
    /// Whether the true description, if there is one, accepts the counterexample.
    pub is_valid: Option<bool>,
    /// Whether the reference gives another answer to one of the inputs to check by hand, if there are any.
    pub is_shown_by_hand: Option<bool>,
    /// With no reference: whether the right program does better on the counterexample.
    pub is_confirmed: Option<bool>,
    /// How it stands with what the judge says of when it fails, if it says anything.
    pub held: Option<Held>,
    /// How long an edit was looked for, if one was.
    pub edit_seconds: Option<f64>,
    /// How the program does with the edit, if one was offered.
    pub edited: Option<Outcome>,
    /// The run in the judge's report, or else its error.
    pub run: Value,
}

impl Search {
    pub(crate) fn of(lab: &Lab, problem: &Problem, pair: Pair<'_>, options: &Options, wants_edit: bool) -> Self {
        let copy = problem.copy(lab);
        let [mine, right] = [("mine", pair.program), ("right", pair.reference)].map(|(stem, source)| {
            let name = Path::new(stem).with_extension(source.extension().unwrap_or_default());
            copy_file(source, &copy.path().join(&name));
            name
        });
        let stress = |time: &str, editing: &str, has_reference: bool| {
            let mut command = lab.command("judge stress --json -");
            command.arg(&mine).args(["--for", time, editing]);
            command.args(has_reference.then(|| format!("--reference={}", right.display())));
            command.args(options.jobs.map(|jobs| format!("--jobs={jobs}"))).current_dir(&copy);
            let output = command.stdout(Stdio::piped()).stderr(Stdio::piped()).output().unwrap();
            let mut report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
            let error = || serde_json::json!({ "message": String::from_utf8_lossy(&output.stderr) });
            report.pointer_mut("/runs/0").map_or_else(error, Value::take)
        };
        let started = Instant::now();
        let mut run = stress(&options.time, if wants_edit { "--write" } else { "--no-fix" }, !options.no_reference);
        let seconds = started.elapsed().as_secs_f64();

        let found = &run["counterexample"];
        let edit_seconds = found["edit_search"]["wall_ms"].as_f64().map(|millis| millis / 1000.0);
        let held = options.has(Part::Conditions).then(|| {
            let original = mine.with_file_name("original").with_extension(mine.extension().unwrap_or_default());
            copy_file(pair.program, &copy.path().join(&original));
            Held::of(lab, copy.path(), [&original, &right], problem.truth.as_ref(), found)
        });
        let edited = found["fix"].is_object().then(|| {
            let again = stress(&options.recheck_for, "--no-fix", true);
            // An edit of a wrong answer need not make a slow program quick.
            let is_only_slow = again["verdict"] == "TLE" && run["verdict"] != "TLE" && found["fix"]["note"].is_string();
            match found["fix"]["backup"] {
                Value::Null => Outcome::NotJudged,
                _ if is_only_slow => Outcome::Passes,
                _ => outcome(&again),
            }
        });
        let input = found["input"].as_str();
        let is_valid = problem.truth.as_ref().zip(input).map(|(truth, input)| truth.read(input).is_ok());
        let bytes = input.map(str::len);
        let by_hand = run["check_by_hand"].as_array().filter(|_| pair.program != pair.reference);
        let is_shown_by_hand = by_hand.map(|cases| disagrees(lab, copy.path(), &right, cases));
        let is_confirmed = (options.no_reference && input.is_some() && pair.program != pair.reference)
            .then(|| does_better(lab, copy.path(), &right, found));
        cut_short(&mut run);
        let [program, reference] =
            [pair.program, pair.reference].map(|path| path.file_name().unwrap().display().to_string());
        let seconds = seconds - edit_seconds.unwrap_or(0.0);
        let outcome = outcome(&run);
        Self {
            program,
            reference,
            outcome,
            seconds,
            bytes,
            is_valid,
            is_shown_by_hand,
            is_confirmed,
            held: held.flatten(),
            edit_seconds,
            edited,
            run,
        }
    }

    /// What showed the counterexample wrong, or raised the question about it.
    pub(crate) fn oracle(&self) -> Option<&str> {
        self.run["counterexample"]["oracle"].as_str()
    }
}

/// Whether `reference` ends well on a counterexample and, where the output was at fault, prints something else.
fn does_better(lab: &Lab, problem: &Path, reference: &Path, found: &Value) -> bool {
    let mut command = lab.command("judge run");
    command.arg(reference).arg(found["result"]["evidence"]["input_file"].as_str().unwrap_or_default());
    let output = command.current_dir(problem).stdout(Stdio::piped()).output().unwrap();
    let (printed, own) = (String::from_utf8_lossy(&output.stdout), found["actual"].as_str().unwrap_or_default());
    let may_be_lucky = found["result"]["verdict"] != "WA" || found["oracle"] == "unset";
    output.status.success() && (may_be_lucky || !printed.split_whitespace().eq(own.split_whitespace()))
}

/// Whether `reference` gets WA on one of these inputs, with the outputs as their answers.
fn disagrees(lab: &Lab, problem: &Path, reference: &Path, cases: &[Value]) -> bool {
    let folder = problem.join("by-hand");
    std::fs::create_dir_all(&folder).unwrap();
    for (number, case) in cases.iter().enumerate() {
        for (field, extension) in [("input", "in"), ("output", "ans")] {
            std::fs::write(folder.join(format!("{number}.{extension}")), case[field].as_str().unwrap()).unwrap();
        }
    }
    let mut command = lab.command("judge test --json - --filter by-hand");
    let output = command.arg(reference).current_dir(problem).stdout(Stdio::piped()).stderr(Stdio::piped()).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap_or_default();
    report["runs"][0]["cases"].as_array().is_some_and(|cases| cases.iter().any(|case| case["verdict"] == "WA"))
}

fn outcome(run: &Value) -> Outcome {
    match run["verdict"].as_str() {
        Some("AC") => Outcome::Passes,
        Some("UNSURE") => Outcome::Unsure,
        Some("WA" | "RE" | "TLE" | "MLE" | "OLE") if run["counterexample"]["case"].is_string() => Outcome::FailsSample,
        Some("WA" | "RE" | "TLE" | "MLE" | "OLE") => Outcome::Fails,
        _ => Outcome::NotJudged,
    }
}

fn cut_short(value: &mut Value) {
    match value {
        Value::String(text) => *text = text.chars().take(LONGEST_KEPT).collect(),
        Value::Array(items) => items.iter_mut().for_each(cut_short),
        Value::Object(fields) => fields.values_mut().for_each(cut_short),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
