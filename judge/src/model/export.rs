//! What an export could not carry over.

use std::time::Duration;

use super::Verdict;
use crate::base::units::ByteSize;

#[derive(Clone, Debug)]
pub enum ExportGap {
    /// The package's name has more than lower-case letters and digits.
    ShortName(String),
    NoStatement,
    NoValidator,
    NoAcceptedSubmission,
    /// A grader works only where the judge builds with the included files.
    Grader,
    /// The format has one limit for all languages, so the greatest is taken.
    OneLimit(Duration, ByteSize),
    /// So many cases are in no subtask.
    UnscoredCases(usize),
    /// A submission has no source, or no folder of the format says what is expected of it.
    Submission(String),
    /// A submission that does not run to the end has no place.
    Stopped(String, Option<Verdict>),
}

/// A statement in pieces of LaTeX.
#[derive(Clone, Debug)]
pub struct TexStatement {
    pub title: String,
    /// Each file with its heading, which the first has none of.
    pub sections: Vec<(&'static str, std::path::PathBuf)>,
}
