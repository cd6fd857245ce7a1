//! The ways in which the judge's side can fail, and in which an input can be invalid.

use std::path::PathBuf;

use gavel_generator::InputError;

use super::{Judgement, Note, Reason};
use crate::base::blob::Blob;
use crate::base::error::Error;
use crate::build::Role;
use crate::sandbox::Failure;

/// A reference, a checker or another of the problem's own programs did not do its job.
#[derive(Clone, Debug)]
pub struct HelperFailure {
    pub role: Role,
    pub name: String,
    /// What a generator was given.
    pub seed: Option<u64>,
    pub fault: HelperFault,
}

#[derive(Clone, Debug)]
pub enum HelperFault {
    Ended(Failure),
    /// It failed when it was asked for its list of mistakes.
    NoListing(Failure),
    /// A validator exited with 42, though the protocol is not Kattis's.
    ExitedLikeKattis,
    /// A checker accepted an output in which every word was wrong.
    AcceptsRubbish,
    TwoScores,
    /// What it wrote as the score.
    ImpossibleScore(String),
    /// Its points are not from 0 to this many.
    OutsideFullPoints(f64, f64),
    /// What it printed in place of a verdict and a score.
    NoGrade(String),
    /// It asked for one more run than this many.
    TooManyPasses(u32),
    NextPassAfterRejection,
    /// A script's own words on what is wrong with it.
    Script(String),
    PrintedNothing,
    PrintedInvalidInput(Objection),
}

impl HelperFailure {
    pub fn new(role: Role, name: &str, fault: HelperFault) -> Self {
        Self { role, name: name.to_owned(), seed: None, fault }
    }

    pub fn on(self, occasion: Occasion) -> Error {
        Error::jury(JuryFailure { reason: Some(Reason::Helper(self)), notes: Vec::new(), occasion })
    }
}

impl std::error::Error for HelperFailure {}

impl From<HelperFailure> for Error {
    fn from(failure: HelperFailure) -> Self {
        Self::jury(failure)
    }
}

/// A failure of the judge's side on some input, which ends an operation.
#[derive(Clone, Debug)]
pub(crate) struct JuryFailure {
    pub reason: Option<Reason>,
    pub notes: Vec<Note>,
    pub occasion: Occasion,
}

impl std::error::Error for JuryFailure {}

#[derive(Clone, Debug)]
pub enum Occasion {
    /// The stored case of this name.
    Case(String),
    /// An input that has no name, and so has to be shown.
    Input(Blob),
    /// Every case, when the program was asked to make this mistake.
    EveryCase { mistake: String },
}

impl Judgement {
    /// This judgement, unless it is JE.
    pub(crate) fn unless_jury_failed(self, occasion: impl FnOnce() -> Occasion) -> Result<Self, Error> {
        if self.verdict == super::Verdict::JuryError {
            return Err(Error::jury(JuryFailure { reason: self.reason, notes: self.notes, occasion: occasion() }));
        }
        Ok(self)
    }
}

/// Why an input is not valid.
#[derive(Clone, Debug)]
pub enum Objection {
    Description(InputError),
    /// This clause of the description applies to its answer.
    Discarded(String),
    /// `said` is the end of what it printed.
    Validator {
        name: String,
        said: String,
    },
    /// Under the Kattis protocol, 0 does not mean valid.
    ValidatorExitedZero {
        name: String,
    },
}

#[derive(Clone, Debug)]
pub struct InvalidInput {
    pub path: PathBuf,
    pub objection: Objection,
}

impl std::error::Error for InvalidInput {}
