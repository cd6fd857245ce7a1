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

/// A style or an edition that does not exist.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct OptionError(pub(crate) String);
