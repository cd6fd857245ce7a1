//! The ways to show that a run is wrong. docs/stress.md describes them.

use std::fmt;

use super::{NoAnswer, OtherBuilds};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::listed::listed;
use crate::build::Program;
use crate::model::Problem;

listed! { Oracle:
    reference::REFERENCE,
    checked::CHECKED,
}

pub(crate) struct Oracle {
    /// As in the JSON report.
    pub name: &'static str,
    /// What it finds, as in "on a tiny case".
    pub phrase: &'static str,
    /// Its part of a guided search's time, in which it looks again at inputs that have passed.
    pub share: u32,
    /// Builds what it runs. There is nothing where it does not apply.
    pub programs: fn(&OtherBuilds<'_>) -> Option<Programs>,
    /// What the output for an input has to be.
    pub answer: fn(&Problem, &Blob, Ask<'_>) -> Result<Reply>,
}

/// Those that take the place of a search's own.
#[derive(Default)]
pub(crate) struct Programs {
    pub submission: Option<Program>,
    pub reference: Option<Program>,
}

/// Runs the oracle's reference on an input.
pub(crate) type Ask<'a> = &'a mut dyn FnMut(&Blob) -> Result<Reply>;
pub(crate) type Reply = std::result::Result<Blob, NoAnswer>;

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
