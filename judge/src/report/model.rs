//! The JSON report, which the other renderers read too. Fields are added, but never changed.

use std::time::Duration;

use super::edits::Edits;
use crate::base::units::{ByteSize, show_duration};
use crate::model::{CheckResult, Excerpts, KnownMistake, Shard, TestGroup, Verdict, WrongTest};
use crate::operations::stress::Shrinking;
use crate::report::wording::input_found_by;
use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::Status;
use super::scores::Scores;

pub(super) const VERSION: u32 = 1;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub complete: bool,
    #[serde(default)]
    pub exit_code: u8,
    /// What ended the command early.
    pub error: Option<String>,
    pub shard: Option<Shard>,
    /// Set where a shard has whole problems or sources, and not some cases of each: a digest of the names of all.
    pub suite: Option<String>,
    /// Whether each source was judged on its own cases.
    #[serde(default, rename = "repository", skip_serializing_if = "std::ops::Not::not")]
    pub is_of_repository: bool,
    /// The sources there that have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without_cases: Vec<String>,
    pub runs: Vec<Run>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<super::Split>,
}

impl Default for Report {
    fn default() -> Self {
        Self {
            version: VERSION,
            complete: true,
            exit_code: 0,
            error: None,
            shard: None,
            suite: None,
            is_of_repository: false,
            without_cases: Vec::new(),
            runs: Vec::new(),
            checks: Vec::new(),
            splits: Vec::new(),
        }
    }
}

impl Report {
    pub fn status(&self) -> Status {
        let runs = self.runs.iter().map(|run| match run.conclusion.verdict {
            Some(verdict) if run.expected.is_some() && verdict != Verdict::JuryError => Status::Passed,
            Some(verdict) => verdict.into(),
            None => Status::Refused,
        });
        let checks = self.checks.iter().map(|check| match check.result {
            CheckResult::Passed | CheckResult::Warning => Status::Passed,
            CheckResult::Unsure => Status::Unsure,
            CheckResult::Failed => Status::Failed,
        });
        let disagreement = self.splits.iter().any(|split| split.open).then_some(Status::Failed);
        runs.chain(checks).chain(disagreement).max().unwrap_or(Status::Passed)
    }
}

/// One submission on one problem.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    pub problem: String,
    pub submission: String,
    /// The program's path, where its name is not that.
    pub file: Option<String>,
    /// It passed in an earlier call, and nothing has changed since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub remembered: bool,
    /// The description of a search's inputs, on one line.
    pub spec: Option<String>,
    /// Whether that was guessed.
    pub guessed: Option<bool>,
    /// In a search of many: shared by the programs that behaved alike on every input.
    pub cluster: Option<usize>,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    /// In `verify`: the verdict that the submission's folder asks for.
    pub expected: Option<String>,
    /// How it does not keep to that, if it does not.
    pub breach: Option<String>,
    /// Of the stored cases.
    pub passed: usize,
    pub total: usize,
    /// In a shard of a scored problem: how the cases give a score.
    pub(super) scoring: Option<TestGroup>,
    /// A digest of the cases, the sources and the way of judging, so that only shards of one run are merged.
    pub suite: Option<String>,
    #[serde(default)]
    pub time_limit_ms: f64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    pub cases: Vec<CaseResult>,
}

impl Run {
    /// The cases that failed, or else those that are UNSURE.
    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        let is_firm = self.cases.iter().any(|case| case.verdict.is_failure());
        self.cases.iter().filter(move |case| !case.verdict.is_accepted() && case.verdict.is_failure() == is_firm)
    }

    /// The failure to show in full. Where the judge's side has failed, that comes before the program.
    pub fn smallest_failure(&self) -> Option<&CaseResult> {
        let size = |case: &CaseResult| case.evidence.as_ref().and_then(|evidence| evidence.input_bytes);
        self.failures().min_by_key(|case| (case.verdict != Verdict::JuryError, size(case).unwrap_or(u64::MAX)))
    }

    pub fn worst_time(&self) -> Option<Duration> {
        self.cases.iter().map(|case| from_millis(case.cpu_ms)).max()
    }

    pub fn worst_memory(&self) -> Option<ByteSize> {
        self.cases.iter().map(CaseResult::memory).max()
    }
}

/// What is known of a run only when it is over.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conclusion {
    /// `None` if it could not be judged at all, as when its toolchain is missing.
    #[serialize_always]
    pub verdict: Option<Verdict>,
    /// The compiler's words, what kept it from being judged, or what would settle an UNSURE.
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub scores: Scores,
    #[serialize_always]
    pub seed: Option<u64>,
    /// The generator's. The reports of edition 1 have none.
    pub edition: Option<u32>,
    /// Fresh cases run.
    #[serialize_always]
    pub tried: Option<u64>,
    pub distinct: Option<u64>,
    /// The size of the largest fresh input on which answers were compared.
    pub largest: Option<String>,
    /// It is UNSURE because a search compared too little.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inconclusive: bool,
    #[serialize_always]
    pub counterexample: Option<Box<Counterexample>>,
    /// One for each further kind of failure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_counterexamples: Vec<Counterexample>,
    pub slowest: Option<Slowest>,
    /// Where nothing judges answers: tiny inputs, of which one is likely to show a fault if there is one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub check_by_hand: Vec<Printed>,
}

/// Where a stored case lies.
#[derive(Clone, Debug, Serialize)]
pub struct CaseFiles {
    pub name: String,
    pub input: String,
    /// It may not exist yet.
    pub answer: String,
    /// The page, the archive or the other editor's file that these are only copies from.
    pub copied_from: Option<String>,
}

/// An input, and what the program printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub input: String,
    pub output: String,
}

/// Why an output is wrong, where only another run of the program says so.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cause {
    pub message: String,
    /// What to call `expected` and `actual`. With none, only `actual` is worth showing.
    pub labels: Option<[String; 2]>,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// That line, as it is written.
    pub text: Option<String>,
    /// The input that `expected` was printed for, if it is another one.
    pub other_input: Option<String>,
}

/// What `--slowest` found, within the limit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slowest {
    pub cpu_ms: f64,
    pub memory_kib: u64,
    pub pattern: String,
    pub input_file: Option<String>,
}

impl Slowest {
    /// Such as `1.2 s, 60% of the limit of 2 s`.
    pub fn against(&self, limit_ms: f64) -> String {
        let [time, limit] = [self.cpu_ms, limit_ms].map(|millis| show_duration(from_millis(millis)));
        format!("{time}, {:.0}% of the limit of {limit}", 100.0 * self.cpu_ms / limit_ms)
    }
}

impl Conclusion {
    /// Whether its message tells what ended the run, and not what a finished one leaves open.
    pub fn was_stopped(&self) -> bool {
        self.message.is_some() && self.verdict != Some(Verdict::Unsure)
    }

    pub fn counterexamples(&self) -> impl Iterator<Item = &Counterexample> {
        self.counterexample.as_deref().into_iter().chain(&self.other_counterexamples)
    }

    /// All that it takes to get the same fresh cases: `seed 5`, or `seed 5 in edition 3`.
    pub fn seed_in_words(&self) -> Option<String> {
        let edition = self.edition.map(|edition| format!(" in edition {edition}")).unwrap_or_default();
        self.seed.map(|seed| format!("seed {seed}{edition}"))
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    /// Contestants may see the case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sample: bool,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    pub message: Option<String>,
    /// The message only names the first difference, which the excerpts show too.
    #[serde(skip)]
    pub mismatch: bool,
    /// The message begins with `FILE:LINE:`.
    #[serde(skip)]
    pub located: bool,
    /// `FILE:LINE` of a crash.
    pub place: Option<String>,
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub idle: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Kept for a run's first failures and for its smallest. Of a pass, only stderr.
    pub evidence: Option<Box<Evidence>>,
    /// Kept along with the evidence.
    pub test: Option<Box<WrongTest>>,
}

impl CaseResult {
    pub fn memory(&self) -> ByteSize {
        ByteSize::new(self.memory_kib.saturating_mul(1024))
    }
}

/// What there is to look at when something failed. All of it is bounded.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The input, if it is small.
    #[serialize_always]
    pub input: Option<String>,
    #[serialize_always]
    pub input_file: Option<String>,
    pub input_bytes: Option<u64>,
    #[serialize_always]
    pub excerpts: Option<Excerpts>,
    #[serialize_always]
    pub exchange: Option<String>,
    #[serialize_always]
    pub stderr: Option<String>,
    /// Where the whole output is, if the excerpt leaves some of it out.
    #[serialize_always]
    pub output_file: Option<String>,
    /// The same for stderr.
    pub stderr_file: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    /// The fresh case that it came from, if it did.
    #[serialize_always]
    pub index: Option<u64>,
    /// The stored case or the file that it came from, if it did.
    #[serialize_always]
    pub case: Option<String>,
    /// A student may see it: it is no secret case, and no large part of one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// The technique of a guided search that came upon it.
    pub found_by: Option<String>,
    /// What showed it wrong.
    pub oracle: Option<String>,
    pub cause: Option<Cause>,
    #[serde(default)]
    pub input: String,
    /// What a long input holds, in a few words.
    pub pattern: Option<String>,
    pub crash: Option<Crash>,
    /// Empty if the reference was too slow to say.
    #[serde(default)]
    pub expected: String,
    #[serde(default)]
    pub actual: String,
    #[serde(default)]
    pub replay: String,
    /// The known mistake that the submission behaves like, if there is exactly one.
    #[serialize_always]
    pub diagnosis: Option<String>,
    /// Every known mistake that it behaves like.
    #[serde(default)]
    pub candidates: Vec<KnownMistake>,
    /// On how many inputs it was compared with those.
    #[serde(default)]
    pub compared: usize,
    /// A second run on this input ended differently.
    #[serde(default)]
    pub unstable: bool,
    #[serialize_always]
    pub shrunk: Option<Shrinking>,
    pub result: CaseResult,
    #[serialize_always]
    pub explanation: Option<String>,
    /// The SVG of the problem's picture program.
    #[serialize_always]
    pub picture: Option<String>,
    #[serialize_always]
    pub saved_as: Option<String>,
    #[serde(flatten)]
    pub when: super::When,
    #[serde(flatten)]
    pub edits: Edits,
}

impl Counterexample {
    /// What to call `expected` and `actual`, if not that.
    pub fn labels(&self) -> Option<[&str; 2]> {
        Some(self.cause.as_ref()?.labels.as_ref()?.each_ref().map(String::as_str))
    }

    /// Such as `fresh case 3 of seed 5`, `a tiny case` or a stored case's name.
    pub fn source(&self, seed: Option<String>) -> String {
        match (self.index.zip(seed), &self.case, &self.found_by) {
            (Some((index, seed)), ..) => format!("fresh case {index} of {seed}"),
            (None, Some(case), _) => {
                self.result.test.as_ref().map_or(case.clone(), |test| format!("{case}, {}", test.place()))
            }
            (None, None, technique) => input_found_by(technique.as_deref().unwrap_or_default()).to_owned(),
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crash {
    pub kind: String,
    #[serialize_always]
    pub file: Option<String>,
    #[serialize_always]
    pub line: Option<u32>,
    /// That line, as it is written.
    pub text: Option<String>,
}

impl Crash {
    /// The kinds of a run that was ended at a limit.
    pub(super) const TIME_OUT: &str = "time-out";
    pub(super) const OVERFLOWS: [&str; 2] = ["out-of-memory", "too-much-output"];

    /// Its place, and what happens there.
    pub fn heading(&self) -> Option<String> {
        let what = match self.kind.as_str() {
            Self::TIME_OUT => "the time goes here",
            kind if Self::OVERFLOWS.contains(&kind) => "this is what runs most until it passes the limit",
            kind => kind,
        };
        Some(format!("{}:{}: {what}", self.file.as_ref()?, self.line?))
    }
}

/// Something that `verify` or `generate --check` looked into.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub problem: String,
    pub name: String,
    pub result: CheckResult,
    pub summary: String,
    pub details: Vec<String>,
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}
