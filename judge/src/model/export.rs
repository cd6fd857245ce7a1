//! What an export could not carry over, and what stops one.

use std::path::PathBuf;
use std::time::Duration;

use super::{Breach, CaseResult, InvalidInput, StaleFile, Verdict};
use crate::base::units::ByteSize;

#[derive(Clone, Debug)]
pub(crate) enum ExportGap {
    /// The package's name has more than lower-case letters and digits.
    ShortName(String),
    NoStatement,
    NoValidator,
    /// This system cannot run the package's shell scripts, so it was not read back and judged.
    ScriptsNotRun,
    NoAcceptedSubmission,
    /// A grader works only where the judge builds with the included files.
    Grader,
    /// The format has one limit for all languages, so the greatest is taken.
    OneLimit(Duration, ByteSize),
    /// So many cases are in no subtask.
    UnscoredCases(usize),
    /// A submission has no source, or no folder of the format says what is expected of it.
    Submission(String),
    /// A submission cannot run here, so its folder cannot be checked.
    NotJudged(String),
    /// DOMjudge's releases know no subtasks.
    Subtasks,
}

/// Why a package would not mean what its problem does.
#[derive(Clone, Debug)]
pub enum ExportFault {
    Stale(Vec<StaleFile>),
    /// The subtask of this name has no cases of its own.
    EmptySubtask(String),
    /// The reference or a submission does not do what the problem expects of it.
    Unsound(String, Box<Breach>),
    /// In the package, it does not do what its folder there asks.
    Misfiled(String, Box<Breach>),
    /// In the package, it cannot be judged.
    Lost(String),
    /// The package's validators refuse a case.
    Invalid(Box<InvalidInput>),
    OtherVerdict {
        what: String,
        case: String,
        here: Verdict,
        there: Box<CaseResult>,
    },
    OtherScore {
        what: String,
        here: f64,
        there: f64,
    },
}

/// A statement in pieces of LaTeX.
#[derive(Clone, Debug)]
pub struct TexStatement {
    pub title: String,
    /// Each file with its heading, which the first has none of.
    pub sections: Vec<(&'static str, PathBuf)>,
    /// The same as it was typeset.
    pub pdf: Option<PathBuf>,
}
