//! Why the solver could not do what it was asked.

use std::io;

/// A refusal or a failure, worded for the person who caused it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of the input is not what the statement describes.
    #[error("line {line}: {cause}")]
    Input {
        /// The line at fault, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The request cannot be met: an unknown name, an oversized input, no such picture.
    #[error("{0}")]
    Refused(String),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}
