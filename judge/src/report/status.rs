//! Exit codes.

use crate::{Error, ErrorKind, Verdict};

/// Of several that apply, the greatest wins: the highest code, except that any failure outranks `Unsure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Refused = 2,
    JuryError = 3,
    Unsure = 4,
    Interrupted = 130,
}

impl Ord for Status {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let rank = |status: &Self| (*status != Self::Passed, *status != Self::Unsure, *status as u8);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Status {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Passed,
            Verdict::Unsure => Self::Unsure,
            Verdict::JuryError => Self::JuryError,
            _ => Self::Failed,
        }
    }
}

impl Status {
    pub fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Setup => Self::Refused,
            ErrorKind::Jury => Self::JuryError,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}
