//! The result of one submission on a problem's stored cases.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::{Excerpts, ExpectedVerdict, Judgement, Note, Reason, Scores, TestGroup, Unsure, Verdict};
use crate::base::blob::Blob;
use crate::base::error::{Error, ErrorKind};
use crate::base::text::lossless;
use crate::sandbox::{Limits, Usage};

const SMALL_INPUT_BYTES: u64 = 1000;
const SMALL_INPUT_LINES: usize = 15;

#[derive(Clone, Debug)]
pub struct RunResult {
    pub problem: String,
    pub submission: String,
    /// The program's, if it is one.
    pub file: Option<PathBuf>,
    /// Whether it is a pass of an earlier call, and nothing has run.
    pub is_remembered: bool,
    pub limits: Limits,
    /// For one of the problem's own submissions: the verdicts that would meet its rules.
    pub expected: Option<Vec<ExpectedVerdict>>,
    /// How many cases were to be judged.
    pub total: usize,
    /// For a shard: a digest of what all shards of the run have in common.
    pub suite_digest: Option<String>,
    /// For a shard of a scored problem: how the cases of all shards give a score.
    pub groups: Option<Arc<TestGroup>>,
    pub cases: Vec<CaseResult>,
    /// `None` if it could not be judged at all, as when its toolchain is missing.
    pub verdict: Option<Verdict>,
    pub obstacle: Option<Obstacle>,
    pub scores: Option<Scores>,
}

/// What kept a run from starting, from going on, or from a firm verdict.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// The compiler's words.
    CompileError(String),
    Error(Error),
    Unsure(Unsure),
}

impl RunResult {
    /// Of no cases, and with no verdict yet.
    pub(crate) fn new(problem: &str, submission: &str, limits: Limits) -> Self {
        let (expected, total, suite_digest, groups, cases, verdict, obstacle, scores) = Default::default();
        let (problem, submission) = (problem.to_owned(), submission.to_owned());
        Self {
            problem,
            submission,
            file: None,
            is_remembered: false,
            limits,
            expected,
            total,
            suite_digest,
            groups,
            cases,
            verdict,
            obstacle,
            scores,
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| !case.verdict.is_accepted())
    }

    /// Why it is UNSURE, if it is.
    pub(crate) fn why_unsure(&self) -> Option<&Unsure> {
        let of_case = self.failures().find_map(|case| case.reason.as_ref());
        match (&self.obstacle, of_case.filter(|_| self.verdict == Some(Verdict::Unsure))) {
            (Some(Obstacle::Unsure(why)), _) | (None, Some(Reason::Unsure(why))) => Some(why),
            _ => None,
        }
    }

    /// Makes it UNSURE, unless it has failed.
    pub(crate) fn doubt(&mut self, why: Unsure) {
        if self.obstacle.is_none() && !self.verdict.is_some_and(Verdict::is_failure) {
            (self.verdict, self.obstacle, self.scores) = (Some(Verdict::Unsure), Some(Obstacle::Unsure(why)), None);
        }
    }

    /// Ends the run with an error. After a cancellation, it keeps the verdict that it has.
    pub(crate) fn fail_with(&mut self, error: Error) {
        self.verdict = match error.kind() {
            ErrorKind::Setup => None,
            ErrorKind::Jury => Some(Verdict::JuryError),
            ErrorKind::Interrupted => return,
        };
        self.obstacle = Some(Obstacle::Error(error));
    }
}

/// A [`Judgement`] without its bulk, so that a run can keep one for every case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    /// Whether contestants may see the case.
    pub is_public: bool,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub notes: Vec<Note>,
    pub score: Option<f64>,
    pub usage: Usage,
    pub borderline: bool,
    /// Kept for a run's first failures, and for each that is smaller than all before it. Of a pass, only stderr.
    pub evidence: Option<Box<Evidence>>,
    /// Kept along with the evidence.
    pub test: Option<Box<WrongTest>>,
    /// Where others are judged too: the digest of its words, and its beginning.
    pub wrong_output: Option<(u64, Blob)>,
}

/// In a file of many tests, the first that fails.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct WrongTest {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// An input that has only this test.
    pub input: String,
    /// It is empty where that is not known, and ends in `...` where it may go on.
    pub expected: String,
    pub actual: String,
}

impl WrongTest {
    /// Such as `test 3 of 10`.
    pub fn place(&self) -> String {
        format!("test {} of {}", self.number, self.count)
    }
}

impl CaseResult {
    pub(crate) fn on(case: &super::Case, judgement: &Judgement) -> Self {
        Self { is_public: case.is_public(), ..Self::new(&case.name, judgement) }
    }

    pub fn new(name: &str, judgement: &Judgement) -> Self {
        Self {
            name: name.to_owned(),
            is_public: false,
            verdict: judgement.verdict,
            reason: judgement.reason.clone(),
            notes: judgement.notes.clone(),
            score: judgement.score,
            usage: judgement.usage,
            borderline: judgement.borderline,
            evidence: None,
            test: None,
            wrong_output: None,
        }
    }
}

/// What there is to look at when a run has failed. All of it is bounded.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The input, if it is small.
    pub input: Option<String>,
    pub input_file: Option<PathBuf>,
    pub input_bytes: Option<u64>,
    pub excerpts: Option<Excerpts>,
    pub exchange: Option<String>,
    pub stderr: Option<String>,
}

impl Evidence {
    pub fn new(input: &Blob, judgement: &Judgement) -> Self {
        Self {
            input: Self::small_input(input),
            input_file: None,
            input_bytes: Some(input.len()),
            excerpts: judgement.excerpts.clone(),
            exchange: judgement.exchange.clone(),
            stderr: Some(judgement.stderr.clone()).filter(|stderr| !stderr.is_empty()),
        }
    }

    /// An input as text, if it is small enough to show whole.
    pub fn small_input(input: &Blob) -> Option<String> {
        let bytes = (input.len() <= SMALL_INPUT_BYTES).then(|| input.to_vec().ok()).flatten()?;
        Some(lossless(&bytes)).filter(|text| (1..=SMALL_INPUT_LINES).contains(&text.lines().count()))
    }
}

/// What a run printed, where a report may want more of it than the [`Evidence`] has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Streams {
    pub output: Option<Blob>,
    pub stderr: Option<Blob>,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// How many of the first `total` positions are this shard's.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index - 1).div_ceil(self.count)
    }

    /// The positions, from 0, that are this shard's.
    pub fn positions(self) -> impl Iterator<Item = u64> + Send {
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
