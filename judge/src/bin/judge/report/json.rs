//! The JSON report, which the other renderers read too. Fields are added, but never changed.

use std::time::Duration;

use super::edits::Edits;
use gavel_judge::base::units::{ByteSize, show_duration};
use gavel_judge::model::{self, CheckResult, Verdict};
use gavel_judge::wording::input_of_technique;
use serde::{Deserialize, Serialize};

use super::Status;
use super::groups::Group;
use super::scores::Scores;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub version: u32,
    pub complete: bool,
    #[serde(default)]
    pub exit_code: u8,
    /// What ended the command early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub runs: Vec<Run>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
}

impl Default for Report {
    fn default() -> Self {
        Self {
            version: VERSION,
            complete: true,
            exit_code: 0,
            error: None,
            shard: None,
            runs: Vec::new(),
            checks: Vec::new(),
        }
    }
}

impl Report {
    pub(super) fn shard(&self) -> Option<model::Shard> {
        self.shard.map(|Shard { index, count }| model::Shard { index, count })
    }

    pub(super) fn status(&self) -> Status {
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
        runs.chain(checks).max().unwrap_or(Status::Passed)
    }
}

/// One submission on one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    pub problem: String,
    pub submission: String,
    /// The description of a search's inputs, on one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec: Option<String>,
    /// Whether that was guessed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guessed: Option<bool>,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    /// In `verify`: the verdict that the submission's folder asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// Of the stored cases.
    pub passed: usize,
    pub total: usize,
    /// In a shard of a scored problem: how the cases give a score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Group>,
    /// A digest of the cases, the sources and the way of judging, so that only shards of one run are merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    #[serde(default)]
    pub time_limit_ms: f64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    pub cases: Vec<CaseResult>,
}

impl Run {
    /// The cases that failed, or else those that are UNSURE.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        let is_firm = self.cases.iter().any(|case| case.verdict.is_failure());
        self.cases.iter().filter(move |case| !case.verdict.is_accepted() && case.verdict.is_failure() == is_firm)
    }

    /// The failure to show in full. Where the judge's side has failed, that comes before the program.
    pub(crate) fn smallest_failure(&self) -> Option<&CaseResult> {
        let size = |case: &CaseResult| case.evidence.as_ref().and_then(|evidence| evidence.input_bytes);
        self.failures().min_by_key(|case| (case.verdict != Verdict::JuryError, size(case).unwrap_or(u64::MAX)))
    }

    pub(crate) fn worst_time(&self) -> Option<Duration> {
        self.cases.iter().map(|case| from_millis(case.cpu_ms)).max()
    }

    pub(crate) fn worst_memory(&self) -> Option<ByteSize> {
        self.cases.iter().map(CaseResult::memory).max()
    }
}

/// What is known of a run only when it is over.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conclusion {
    /// `None` if it could not be judged at all, as when its toolchain is missing.
    #[serde(default, with = "optional_verdict")]
    pub verdict: Option<Verdict>,
    /// The compiler's words, what kept it from being judged, or what would settle an UNSURE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub scores: Scores,
    pub seed: Option<u64>,
    /// The generator's edition, unless that is 1, which a seed alone implies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<u32>,
    /// Fresh cases run.
    pub tried: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    /// The size of the largest fresh input on which answers were compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest: Option<String>,
    /// It is UNSURE because a search compared too little.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inconclusive: bool,
    pub counterexample: Option<Box<Counterexample>>,
    /// One for each further kind of failure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_counterexamples: Vec<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest: Option<Slowest>,
}

/// What `--slowest` found, within the limit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slowest {
    pub cpu_ms: f64,
    pub memory_kib: u64,
    pub pattern: String,
    pub input_file: Option<String>,
}

impl Slowest {
    /// Such as `1.2 s, 60% of the limit of 2 s`.
    pub(super) fn against(&self, limit_ms: f64) -> String {
        let [time, limit] = [self.cpu_ms, limit_ms].map(|millis| show_duration(from_millis(millis)));
        format!("{time}, {:.0}% of the limit of {limit}", 100.0 * self.cpu_ms / limit_ms)
    }
}

impl Conclusion {
    /// Whether its message tells what ended the run, and not what a finished one leaves open.
    pub(super) fn was_stopped(&self) -> bool {
        self.message.is_some() && self.verdict != Some(Verdict::Unsure)
    }

    pub(super) fn counterexamples(&self) -> impl Iterator<Item = &Counterexample> {
        self.counterexample.as_deref().into_iter().chain(&self.other_counterexamples)
    }

    /// All that it takes to get the same fresh cases: `seed 5`, or `seed 5 in edition 2`.
    pub(super) fn seed_in_words(&self) -> Option<String> {
        let edition = self.edition.map(|edition| format!(" in edition {edition}")).unwrap_or_default();
        self.seed.map(|seed| format!("seed {seed}{edition}"))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub name: String,
    /// Contestants may see the case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sample: bool,
    #[serde(with = "VerdictName")]
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The message only names the first difference, which the excerpts show too.
    #[serde(skip)]
    pub mismatch: bool,
    /// The message begins with `FILE:LINE:`.
    #[serde(skip)]
    pub located: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub idle: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Kept for a run's first failures and for its smallest. Of a pass, only stderr.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    pub(crate) fn memory(&self) -> ByteSize {
        ByteSize::new(self.memory_kib.saturating_mul(1024))
    }
}

/// What there is to look at when something failed. All of it is bounded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The input, if it is small.
    pub input: Option<String>,
    pub input_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_bytes: Option<u64>,
    pub excerpts: Option<Excerpts>,
    pub exchange: Option<String>,
    pub stderr: Option<String>,
    /// Where the whole output is, if the excerpt leaves some of it out.
    pub output_file: Option<String>,
    /// The same for stderr.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_file: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Excerpts {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    pub first_line: u64,
    pub lines: Vec<String>,
    /// Whether the text goes on after these lines.
    pub more: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Counterexample {
    /// The fresh case that it came from, if it did.
    pub index: Option<u64>,
    /// The stored case or the file that it came from, if it did.
    pub case: Option<String>,
    /// The technique of a guided search that came upon it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_by: Option<String>,
    #[serde(default)]
    pub input: String,
    /// What a long input holds, in a few words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<Crash>,
    /// Empty if the reference was too slow to say.
    #[serde(default)]
    pub expected: String,
    #[serde(default)]
    pub actual: String,
    #[serde(default)]
    pub replay: String,
    /// The known mistake that the submission behaves like, if there is exactly one.
    pub diagnosis: Option<String>,
    /// Every known mistake that it behaves like.
    #[serde(default)]
    pub candidates: Vec<Mistake>,
    /// On how many inputs it was compared with those.
    #[serde(default)]
    pub compared: usize,
    /// A second run on this input ended differently.
    #[serde(default)]
    pub unstable: bool,
    pub shrunk: Option<Shrinking>,
    pub result: CaseResult,
    pub explanation: Option<String>,
    /// The SVG of the problem's picture program.
    pub picture: Option<String>,
    pub saved_as: Option<String>,
    #[serde(flatten)]
    pub edits: Edits,
}

impl Counterexample {
    /// Such as `fresh case 3 of seed 5`, `a tiny case` or a stored case's name.
    pub(super) fn source(&self, seed: Option<String>) -> String {
        match (self.index.zip(seed), &self.case, &self.found_by) {
            (Some((index, seed)), ..) => format!("fresh case {index} of {seed}"),
            (None, Some(case), _) => case.clone(),
            (None, None, technique) => input_of_technique(technique.as_deref().unwrap_or_default()).to_owned(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Crash {
    pub kind: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// That line, as it is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Crash {
    /// The kinds of a run that was ended at a limit.
    pub(super) const TIME_OUT: &str = "time-out";
    pub(super) const OVERFLOWS: [&str; 2] = ["out-of-memory", "too-much-output"];

    /// Its place, and what happens there.
    pub(super) fn heading(&self) -> Option<String> {
        let what = match self.kind.as_str() {
            Self::TIME_OUT => "the time goes here",
            kind if Self::OVERFLOWS.contains(&kind) => "this is what runs most until it passes the limit",
            kind => kind,
        };
        Some(format!("{}:{}: {what}", self.file.as_ref()?, self.line?))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mistake {
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shrinking {
    /// The size that it had.
    pub from: String,
    pub runs: usize,
    /// False if time ran out first, or the user stopped it.
    pub finished: bool,
}

/// Something that `verify` or `generate --check` looked into.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Check {
    pub problem: String,
    pub name: String,
    #[serde(with = "CheckResultName")]
    pub result: CheckResult,
    pub summary: String,
    pub details: Vec<String>,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "CheckResult", rename_all = "lowercase")]
enum CheckResultName {
    Passed,
    Warning,
    Unsure,
    Failed,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict")]
pub(super) enum VerdictName {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    #[serde(rename = "JE")]
    JuryError,
    #[serde(rename = "UNSURE")]
    Unsure,
}

mod optional_verdict {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Verdict, VerdictName};

    #[derive(Serialize, Deserialize)]
    struct Named(#[serde(with = "VerdictName")] Verdict);

    pub(super) fn serialize<S: Serializer>(verdict: &Option<Verdict>, serializer: S) -> Result<S::Ok, S::Error> {
        verdict.map(Named).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Verdict>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Named(verdict)| verdict))
    }
}

pub(crate) fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub(crate) fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}
