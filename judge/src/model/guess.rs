//! A description that was guessed, and what from.

use std::path::PathBuf;

use gavel_generator::{AnswerRule, Guess};

#[derive(Clone, Debug)]
pub struct Guessed {
    pub guess: Guess,
    /// There is none if the samples alone went into it.
    pub statement: Option<StatementSource>,
    /// The differences between answers that the statement allows.
    pub answer_rules: Vec<AnswerRule>,
}

#[derive(Clone, Debug)]
pub enum StatementSource {
    File(PathBuf),
    Pasted,
}
