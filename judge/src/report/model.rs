//! All that a command found out. This is also the JSON report, so fields are added but never changed.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Event;
use crate::base::error::Error;
use crate::base::units::ByteSize;
use crate::check::{Excerpts, Judgement, Verdict};

pub(super) const VERSION: u32 = 1;

/// The exit code. The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Passed = 0,
    Failed = 1,
    Refused = 2,
    JuryError = 3,
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(error: &Error) -> Self {
        match error {
            Error::Setup(_) => Self::Refused,
            Error::Jury(_) => Self::JuryError,
            Error::Interrupted => Self::Interrupted,
        }
    }
}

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
    pub(super) fn record(&mut self, event: &Event) {
        match (event, self.runs.last_mut()) {
            (Event::RunStarted(run), _) => self.runs.push(Run::clone(run)),
            (Event::Case(case), Some(run)) => {
                run.passed += usize::from(case.verdict.is_accepted());
                run.cases.push(case.clone());
            }
            (Event::RunFinished(conclusion), Some(run)) => run.conclusion = conclusion.clone(),
            (Event::Check(check), _) => self.checks.push(check.clone()),
            _ => {}
        }
    }

    pub(super) fn status(&self) -> Status {
        let runs = self.runs.iter().map(|run| match run.conclusion.verdict {
            Some(Verdict::JuryError) => Status::JuryError,
            None => Status::Refused,
            Some(verdict) if verdict.is_accepted() || run.expected.is_some() => Status::Passed,
            Some(_) => Status::Failed,
        });
        let checks = self.checks.iter().filter(|check| check.result == CheckResult::Failed).map(|_| Status::Failed);
        runs.chain(checks).max().unwrap_or(Status::Passed)
    }
}

/// One submission on one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    pub problem: String,
    pub submission: String,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    /// In `verify`: the verdict that the submission's folder asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// Of the stored cases.
    pub passed: usize,
    pub total: usize,
    /// Tells suites apart, so that only shards of the same one are merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    #[serde(default)]
    pub time_limit_ms: f64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    pub cases: Vec<CaseResult>,
}

impl Run {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| !case.verdict.is_accepted())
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
    pub verdict: Option<Verdict>,
    /// The compiler's words, or what kept it from being judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub seed: Option<u64>,
    /// Fresh cases run.
    pub tried: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    /// The size of the largest fresh input on which answers were compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest: Option<String>,
    pub counterexample: Option<Box<Counterexample>>,
}

impl Conclusion {
    /// The end of a run that an error cut short.
    pub(crate) fn fail_with(&mut self, error: &Error) {
        match error {
            Error::Setup(message) => (self.verdict, self.message) = (None, Some(message.clone())),
            Error::Jury(message) => (self.verdict, self.message) = (Some(Verdict::JuryError), Some(message.clone())),
            Error::Interrupted => {}
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub idle: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Kept for a run's first failures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    pub(crate) fn new(name: &str, judgement: &Judgement) -> Self {
        Self {
            name: name.to_owned(),
            verdict: judgement.verdict,
            cpu_ms: millis(judgement.usage.cpu),
            wall_ms: millis(judgement.usage.wall),
            memory_kib: judgement.usage.memory.in_kib(),
            message: judgement.message.clone(),
            score: judgement.score,
            borderline: judgement.borderline,
            idle: judgement.idle,
            notes: judgement.notes.clone(),
            evidence: None,
        }
    }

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
    pub excerpts: Option<Excerpts>,
    pub exchange: Option<String>,
    pub stderr: Option<String>,
    /// Where the whole output is, if the excerpt leaves some of it out.
    pub output_file: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counterexample {
    /// The fresh case that it came from, if it did.
    pub index: Option<u64>,
    /// The stored case or the file that it came from, if it did.
    pub case: Option<String>,
    pub input: String,
    /// Empty if the reference was too slow to say.
    pub expected: String,
    pub actual: String,
    pub replay: String,
    /// The known mistake that the submission behaves like, if there is exactly one.
    pub diagnosis: Option<String>,
    /// Every known mistake that it behaves like.
    pub candidates: Vec<Mistake>,
    /// On how many inputs it was compared with those.
    pub compared: usize,
    /// A second run on this input ended differently.
    pub unstable: bool,
    pub shrunk: Option<Shrinking>,
    pub result: CaseResult,
    pub explanation: Option<String>,
    /// The SVG of the problem's picture program.
    pub picture: Option<String>,
    pub saved_as: Option<String>,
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
    /// False if time or the user's patience ran out first.
    pub finished: bool,
}

/// Something that `verify` or `generate --check` looked into.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Check {
    pub problem: String,
    pub name: String,
    pub result: CheckResult,
    pub summary: String,
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CheckResult {
    Passed,
    Warning,
    Failed,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// The positions, from 0, that are this shard's.
    pub(crate) fn positions(self) -> impl Iterator<Item = u64> + Send {
        (self.index - 1..u64::MAX).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let shard = typed
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| "write I/N with I from 1 to N, like 2/4".into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

pub(crate) fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub(crate) fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}
