//! A problem's statement, what it says of answers, and the description that is guessed from it.

use std::path::PathBuf;

use gavel_generator::{AnswerRule, Guess, Statement};

#[derive(Debug)]
pub struct Stated {
    pub source: StatementSource,
    pub statement: Statement,
    /// Those of its rules that have changed how answers are compared.
    pub rules: Vec<AnswerRule>,
}

#[derive(Clone, Debug)]
pub enum StatementSource {
    File(PathBuf),
    /// The problem with this label, on the page of a round.
    Part(PathBuf, String),
    Pasted,
}

/// Several outputs are right, and no checker tells them from the wrong ones.
#[derive(Clone, Debug)]
pub struct SeveralAnswers {
    /// The statement's words.
    pub quote: String,
    /// The lines that every right output has alike, such as `no` and `-1`. They are in lower case.
    pub decisions: Vec<&'static str>,
    /// Whether the first line is an optimum, which every right output has.
    pub has_optimum_first: bool,
}

#[derive(Clone, Debug)]
pub struct Guessed {
    pub guess: Guess,
    /// There is none if the samples alone went into it.
    pub statement: Option<StatementSource>,
    /// Whether there was one, of any use or not.
    pub has_statement: bool,
    /// The differences between answers that the statement allows.
    pub answer_rules: Vec<AnswerRule>,
    /// Whether there is a question about every input.
    pub is_in_doubt: bool,
}
