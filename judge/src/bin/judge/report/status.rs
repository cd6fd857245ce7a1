//! Exit codes.

use gavel_judge::{Error, ErrorKind};

/// The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Passed = 0,
    Failed = 1,
    Refused = 2,
    JuryError = 3,
    Interrupted = 130,
}

impl Status {
    pub(super) fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Setup => Self::Refused,
            ErrorKind::Jury => Self::JuryError,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}
