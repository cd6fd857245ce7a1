//! A verdict on one input, and the reasons for it.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Cut, HelperFailure, Hint, InvalidInput, Leniency, Unsure};
use crate::base::blob::Blob;
use crate::base::error::Error;
use crate::base::units::ByteSize;
use crate::build::Role;
use crate::sandbox::{Ending, Usage};

/// How a program did. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// AC.
    #[serde(rename = "AC")]
    Accepted,
    /// WA.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// TLE.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// MLE.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// OLE.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// RE.
    #[serde(rename = "RE")]
    RuntimeError,
    /// CE.
    #[serde(rename = "CE")]
    CompileError,
    /// JE: the judge's side failed. It is never the submission's fault.
    #[serde(rename = "JE")]
    JuryError,
    /// UNSURE: nothing failed, and a pass cannot be claimed.
    #[serde(rename = "UNSURE")]
    Unsure,
}

impl Verdict {
    /// Whether it is AC.
    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }

    /// Whether it is neither AC nor UNSURE.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unsure)
    }

    /// The verdict of a run: JE if any case's is, else that of the first case that failed, else UNSURE if any is.
    #[doc(hidden)]
    pub fn of_run(cases: impl Iterator<Item = Self>) -> Self {
        let rank = |verdict: &Self| (*verdict != Self::JuryError, !verdict.is_failure(), verdict.is_accepted());
        cases.min_by_key(rank).unwrap_or(Self::Accepted)
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub notes: Vec<Note>,
    pub score: Option<f64>,
    pub usage: Usage,
    /// Ended within a fifth of the time limit, on either side.
    pub borderline: bool,
    pub output: Blob,
    /// The part of stderr that is worth showing.
    pub stderr: String,
    pub whole_stderr: Blob,
    /// Whether `stderr` leaves some of that out.
    pub is_stderr_cut: bool,
    pub excerpts: Option<Excerpts>,
    /// The end of the exchange with an interactor.
    pub exchange: Option<String>,
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: impl Into<Option<Reason>>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
            notes: Vec::new(),
            score: None,
            usage: Usage::default(),
            borderline: false,
            output: Blob::default(),
            stderr: String::new(),
            whole_stderr: Blob::default(),
            is_stderr_cut: false,
            excerpts: None,
            exchange: None,
        }
    }

    /// Whether both have the same verdict and, if they are crashes, the same kind and place.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && match (&self.reason, &other.reason) {
                (Some(Reason::Crash(a)), Some(Reason::Crash(b))) => {
                    (a.ending, &a.kind, &a.place) == (b.ending, &b.kind, &b.place)
                }
                _ => true,
            }
    }

    pub fn crash(&self) -> Option<&Crash> {
        match &self.reason {
            Some(Reason::Crash(crash)) => Some(crash),
            _ => None,
        }
    }
}

/// Why a run got its verdict.
#[derive(Clone, Debug)]
pub enum Reason {
    Mismatch(Mismatch),
    /// A checker's or an interactor's own words.
    Message(String),
    /// A checker or an interactor rejected it, and said nothing.
    Rejected(Role),
    /// A checker or an interactor gave it part of the score, and said nothing.
    PartlyScored(Role),
    /// It passed this limit on CPU time.
    OutOfTime(Duration),
    /// It was asleep or waiting when this limit on wall time ran out.
    Idle(Duration),
    OutOfMemory(ByteSize),
    TooMuchOutput(ByteSize),
    Crash(Crash),
    Helper(HelperFailure),
    InvalidInput(InvalidInput),
    /// It passes only if this input's blank lines are removed.
    BlankLines(PathBuf),
    Unsure(Unsure),
}

/// How an output first differs from the answer. Lines are the output's, from 1.
#[derive(Clone, Debug)]
pub enum Mismatch {
    NoOutput,
    Spacing {
        line: u64,
    },
    /// An empty word is the end of its text.
    Words {
        line: u64,
        expected: Vec<u8>,
        actual: Vec<u8>,
    },
    /// Where lines may come in any order: one of the answer's that is missing, and one of the output's that is too many.
    Unpaired {
        missing: Option<Vec<u8>>,
        extra: Option<Vec<u8>>,
    },
}

#[derive(Clone, Debug)]
pub struct Crash {
    pub ending: Ending,
    /// The line of stderr that names the exception, panic, assertion or sanitizer's finding.
    pub cause: Option<String>,
    /// The kind of exception or finding, without the values that it quotes.
    pub kind: Option<String>,
    /// The innermost of the program's own lines that stderr names, or else any line that it names.
    pub place: Option<SourceLine>,
    /// It showed only in the checked build.
    pub is_undefined_behaviour: bool,
    /// A sanitizer or a checked container found it, and `place` is the program's own.
    pub is_finding: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: PathBuf,
    pub line: u32,
}

/// Something worth knowing that does not change the verdict.
#[derive(Clone, Debug)]
pub enum Note {
    /// The words match, but from this line on the line breaks do not.
    LineBreaks {
        line: u64,
    },
    Hint(Hint),
    /// Two integers on this line differ, and only the tolerance lets them match.
    CloseIntegers {
        line: u64,
    },
    /// Only the whole tests of an input that is cut off were run.
    Cut(Cut),
    /// The test that fails among the others passes by itself.
    PassesAlone,
    /// It would have passed this comparison.
    WouldPass(Leniency),
    /// It passed on an input that is not valid.
    InvalidInput(InvalidInput),
    /// The verdict that it got on an input that is not valid.
    VerdictOnInvalidInput(Verdict),
    /// It passes only if this input's tabs and trailing spaces are removed.
    StrayWhitespace(PathBuf),
    /// A checker's exit code is none of the Kattis protocol's.
    KattisExitCodes,
    /// A checker printed no score, which the CMS protocol needs.
    CmsScore,
    /// A checker gave a verdict of the Kattis protocol, which is not the one in use.
    KattisVerdict,
    /// Why the reference's output could not be proposed as the answer.
    NotProposed(Error),
}

/// The answer and the output around their first difference.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpts {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

/// Some lines of a text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u64,
    /// Escaped and clipped.
    pub lines: Vec<String>,
    /// Whether the text goes on after these lines.
    pub more: bool,
}
