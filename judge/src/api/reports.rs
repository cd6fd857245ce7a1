//! What the library's operations return. Later releases may add fields.

use std::time::Duration;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result, ResultExt};
use crate::base::text::lossless;
use crate::model::{CaseResult, CheckResult, Finding, Obstacle, Reason, RunResult, Verdict};
use crate::operations::stress::FailureReport;

/// How a program did on the stored cases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestReport {
    /// That of the first case that failed, or JE if any case has that. With no failure, it is AC or UNSURE.
    pub verdict: Verdict,
    /// For CE, what the compiler said.
    pub compiler_output: Option<String>,
    /// The points, on a problem that has scores.
    pub score: Option<f64>,
    /// In the order of their names.
    pub cases: Vec<CaseReport>,
}

/// How a program did on one stored case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseReport {
    /// Such as `sample/1`.
    pub name: String,
    /// The verdict on this case alone.
    pub verdict: Verdict,
    /// What went wrong, or what the checker said, in words that may change.
    pub message: Option<String>,
    /// Of all its threads.
    pub cpu_time: Duration,
    /// The most resident memory that it had.
    pub memory_bytes: u64,
}

/// A small input on which a program fails. In its texts, a byte that is not UTF-8 is written `\xNN`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// How the program fails on it, or UNSURE if that may be no failure.
    pub verdict: Verdict,
    /// What went wrong, in words that may change.
    pub message: Option<String>,
    /// The whole input.
    pub input: String,
    /// The reference's answer, unless the reference was too slow to give one.
    pub expected: Option<String>,
    /// What the program printed.
    pub actual: String,
    /// The problem's known mistakes that the program behaves like.
    pub mistakes: Vec<String>,
}

/// One of the checks on a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// As in the JSON report: `inputs`, `answers`, `submissions` and so on.
    pub name: &'static str,
    /// How it came out.
    pub result: CheckResult,
    /// One line, in words that may change.
    pub summary: String,
    /// A text for each fault.
    pub details: Vec<String>,
}

impl TestReport {
    pub(super) fn new(run: RunResult) -> Result<Self> {
        let compiler_output = match run.obstacle {
            Some(Obstacle::Error(error)) => return Err(error),
            Some(Obstacle::CompileError(words)) => Some(words),
            Some(Obstacle::Unsure(_)) | None => None,
        };
        Ok(Self {
            verdict: run.verdict.ok_or_else(Error::interrupted)?,
            compiler_output,
            score: run.scores.map(|scores| scores.whole.points),
            cases: run.cases.into_iter().map(CaseReport::new).collect(),
        })
    }
}

impl CaseReport {
    fn new(CaseResult { name, verdict, reason, usage, .. }: CaseResult) -> Self {
        let message = reason.map(|reason| reason.to_string());
        Self { name, verdict, message, cpu_time: usage.cpu, memory_bytes: usage.memory.bytes() }
    }
}

impl Counterexample {
    pub(super) fn new(report: FailureReport) -> Result<Self> {
        let text = |blob: &Blob| blob.to_vec().map(|bytes| lossless(&bytes)).context("read a counterexample");
        let (data, judgement) = (report.counterexample.data, report.counterexample.judgement);
        Ok(Self {
            verdict: judgement.verdict,
            message: report.doubt.map(Reason::Unsure).or(judgement.reason).map(|reason| reason.to_string()),
            input: text(&data.input)?,
            expected: data.answer.as_ref().map(text).transpose()?,
            actual: text(&judgement.output)?,
            mistakes: report.diagnosis.candidates.into_iter().map(|mistake| mistake.name).collect(),
        })
    }
}

impl CheckReport {
    pub(super) fn new(finding: &Finding) -> Self {
        Self { name: finding.name(), result: finding.result(), summary: finding.summary(), details: finding.details() }
    }
}
