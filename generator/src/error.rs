//! The library's errors, each of which displays as a whole message for the user.

use thiserror::Error;

/// A mistake in a description or a setting, shown with its line and a caret.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct SpecError(pub(crate) String);

/// A description that cannot be satisfied or is too large, shown with the clause at fault.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct GenerateError(pub(crate) String);

/// An input that breaks its description.
#[derive(Clone, Debug, Error)]
#[error("line {line}: {message}")]
pub struct InputError {
    pub(crate) line: usize,
    pub(crate) message: String,
}

/// A description that a stub could not be sure to read rightly.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct StubError(pub(crate) String);

/// A style or an edition that does not exist.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct OptionError(pub(crate) String);

/// A text that is of no use as a statement. It displays as what follows the name of the file.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatementError {
    /// It has no text.
    #[error("has no text")]
    Empty,
    /// It is larger than [`Statement::LARGEST`](crate::Statement::LARGEST).
    #[error("is larger than 8 MiB; save only the page's HTML, or copy its text")]
    TooLarge,
    /// It has far more text than a statement does.
    #[error("has more than 100 kB of text; keep only the statement of the one problem")]
    TooLong,
}

/// Why no description can be guessed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuessError {
    /// There is no sample, or only empty ones.
    #[error("there is no sample input to guess from")]
    NoSamples,
    /// The statement is that of an interactive problem.
    #[error("the problem is interactive, so its samples show a dialogue and not an input")]
    Interactive,
    /// Every sample is far larger than those of a statement.
    #[error("the samples are too large to guess from; add one of at most 64 kB")]
    TooLarge,
    /// The input that was to be included is not valid, at this line and for this reason.
    #[error("the input breaks the statement: {0}")]
    InvalidInput(String),
    /// No layout reads all the samples.
    #[error("no layout fits the samples")]
    NoLayout {
        /// A description to edit, which takes little more than the first lines into account.
        start: String,
    },
}
