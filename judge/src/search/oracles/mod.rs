//! The ways to show that a run is wrong. docs/oracles.md describes them.

mod trial;
mod twin;

use std::fmt;

use super::{Counterexample, FreshInput, NoAnswer, Search};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::listed::listed;
use crate::build::Program;
use crate::explain::edit::Edit;

// They are prepared in this order, so those that need no build come first.
listed! { Oracle:
    reference::REFERENCE,
    again::AGAIN,
    shape::SHAPE,
    alone::ALONE,
    checked::CHECKED,
    wider::WIDER,
    symmetry::SYMMETRY,
    unset::UNSET,
}

pub(super) use self::again::SameOutput;

pub(crate) struct Oracle {
    /// As in the JSON report.
    pub name: &'static str,
    /// What it finds, as in "on a tiny case".
    pub phrase: &'static str,
    /// Its part of a guided search's time, in which it looks again at inputs that have passed.
    pub share: u32,
    /// Of so many inputs that it looks at, one is long.
    pub long_every: u64,
    /// Whether it can find a fault even where the output is known to be right.
    pub doubts_passes: bool,
    /// There is nothing where it does not apply. This may build programs, and run them.
    pub prepare: fn(&Search<'_>) -> Option<Prepared>,
}

/// What takes the place of a search's own.
#[derive(Default)]
pub(crate) struct Prepared {
    pub submission: Option<Program>,
    /// What its rule asks. With none, that is the submission.
    pub twin: Option<Program>,
    pub rule: Option<Box<dyn Rule>>,
}

impl Prepared {
    fn with(rule: impl Rule + 'static) -> Self {
        Self { rule: Some(Box::new(rule)), ..Self::default() }
    }
}

/// How an oracle gets from other runs of a program to what it has to print.
pub(crate) trait Rule: Send + Sync {
    /// Whether an input on which the program printed `output` is worth a look.
    fn wants(&self, _fresh: &FreshInput, _output: &Blob) -> bool {
        true
    }

    fn answer(&self, input: &Blob, ask: Ask<'_>) -> Result<Reply> {
        ask(input)
    }

    /// Whether a difference proves a fault. If not, it is put as a question.
    fn is_certain(&self) -> bool {
        true
    }

    /// What to say of an input on which the output differs from this rule's answer.
    fn cause(&self, search: &Search<'_>, found: &Counterexample) -> Result<Cause>;
}

/// Runs the program, or its twin, on an input.
pub(crate) type Ask<'a> = &'a mut dyn FnMut(&Blob) -> Result<Reply>;
pub(crate) type Reply = std::result::Result<Blob, NoAnswer>;

/// Why an output is wrong, where no reference says so.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cause {
    /// One plain sentence.
    pub words: String,
    /// What to call the rule's answer, and the output. With none, that answer is not worth showing.
    pub labels: Option<[&'static str; 2]>,
    pub line: Option<usize>,
    /// The input that the rule's answer is the output for, if it is another one.
    pub other_input: Option<Blob>,
    /// Whether that answer is likely to be the right one, so that an edit should print it.
    pub is_answer_right: bool,
    /// The source whose output an edit has to match, if that is not the rule's answer.
    pub twin: Option<String>,
    /// The edit that the twin itself suggests.
    pub remedy: Option<Edit>,
}

impl PartialEq for Oracle {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
