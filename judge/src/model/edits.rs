//! What is found out about a program by editing it.

use std::path::PathBuf;

use super::Verdict;

/// Why no edit of a program is tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uneditable {
    /// It is a command, an executable or a folder.
    NoSource,
    /// It is built together with the problem's own files.
    Joined,
    /// It is in the language with this title.
    Language(String),
    TooLong,
    /// Nothing says what it should print.
    NoAnswers,
    /// It does not fail in the same way each time.
    Unstable,
    /// It does not in a build with many edits, and there is no time to build each by itself.
    OutOfTime,
}

/// A line of a program, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct QuotedLine {
    pub file: PathBuf,
    pub line: usize,
    pub text: String,
}

/// A source before and after one or two edits.
#[derive(Clone, Debug)]
pub struct Patch {
    pub file: PathBuf,
    pub before: String,
    pub after: String,
    /// The line that the first edit finds fault with.
    pub line: usize,
    /// The name of the operator that proposed that edit.
    pub operator: &'static str,
    pub edits: usize,
}

/// A patch with which a program passed all that it was tried on.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub patch: Patch,
    pub passed: u64,
    /// How many of those inputs were about as large as the problem allows.
    pub full_size: u64,
    /// A limit that it passes on an input of these sizes, with or without the patch.
    pub still: Option<(Verdict, String)>,
}

/// A patch that mends the counterexample and breaks nothing, though other inputs still fail.
#[derive(Clone, Debug)]
pub(crate) struct PartialFix {
    pub patch: Patch,
    /// The inputs that pass with it.
    pub passed: u64,
    /// Those that failed before, and still do.
    pub failing: u64,
}

/// An edit of a right solution that no stored case rejects, though it is wrong.
#[derive(Clone, Debug)]
pub struct Hole {
    pub patch: Patch,
    /// The sizes of an input that shows it, or that input if it is short.
    pub shown_by: String,
}

/// What became of a solution's mutants, other than the holes that are left.
#[derive(Clone, Copy, Debug, Default)]
pub struct MutantTally {
    /// By the cases that were there.
    pub rejected: usize,
    /// No input told them from the original.
    pub alike: usize,
    /// Time ran out before they had met every case.
    pub unfinished: usize,
    /// Holes that the new cases close.
    pub closed: usize,
    pub new_cases: usize,
}
