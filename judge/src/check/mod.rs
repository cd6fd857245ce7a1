//! Comparing, or asking a checker: the only place that decides a verdict.

mod assessor;
pub(crate) mod compare;
mod excerpt;
mod hints;
mod jury;
mod oracle;
mod protocol;
mod trial;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use self::assessor::Assessor;
pub(crate) use self::excerpt::Excerpts;
pub(crate) use self::jury::{Jury, Validators};
pub(crate) use self::oracle::{Answer, Oracle};
pub(crate) use self::trial::{Task, Trial};
use crate::base::blob::Blob;
use crate::run::Usage;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    #[default]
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
    /// The judge's side failed; never the submission's fault.
    #[serde(rename = "JE")]
    JuryError,
}

impl Verdict {
    pub(crate) fn is_accepted(self) -> bool {
        self == Self::Accepted
    }

    /// The verdict of a run: JE if any case's is, else that of the first case that failed.
    pub(crate) fn of_run(mut cases: impl Iterator<Item = Self> + Clone) -> Self {
        let jury_error = cases.clone().find(|verdict| *verdict == Self::JuryError);
        jury_error.or_else(|| cases.find(|verdict| !verdict.is_accepted())).unwrap_or(Self::Accepted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JuryError => "JE",
        })
    }
}

/// A verdict on one input, and the reasons for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    /// What went wrong, or what the checker said.
    pub message: Option<String>,
    /// Things worth knowing that do not change the verdict.
    pub notes: Vec<String>,
    pub score: Option<f64>,
    pub usage: Usage,
    /// Ended within a fifth of the time limit, on either side.
    pub borderline: bool,
    /// Timed out by waiting, not by working.
    pub idle: bool,
    pub output: Blob,
    pub stderr: String,
    /// The answer and the output around their first difference.
    pub excerpts: Option<Excerpts>,
    /// The end of the talk with an interactor.
    pub exchange: Option<String>,
}

impl Judgement {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: Some(message.into()).filter(|message| !message.is_empty()), ..Self::default() }
    }
}
