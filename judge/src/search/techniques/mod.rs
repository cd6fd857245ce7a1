//! The ways to come by an input. docs/stress.md describes them.

use std::fmt;

use gavel_generator::Scale;

use super::stream::{Draw, Made, Stock};
use crate::base::error::Result;
use crate::base::listed::listed;

listed! { Technique:
    small::SMALL,
    medium::MEDIUM,
    full_size::FULL_SIZE,
    trusted::TRUSTED,
    tiny::TINY,
    constants::CONSTANTS,
    derived::DERIVED,
    answers::ANSWERS,
    coverage::COVERAGE,
    enlarged::ENLARGED,
    climbing::CLIMBING,
    near::NEAR,
}

pub(crate) struct Technique {
    /// As in the JSON report.
    pub name: &'static str,
    /// What it makes, as in "on a tiny case".
    pub phrase: &'static str,
    /// Its part of the time of a guided search for failures.
    pub for_failures: u32,
    /// The same in a search for the slowest input.
    pub for_slowest: u32,
    /// How large its inputs may be.
    pub scale: Scale,
    /// Whether it has what it makes inputs from.
    pub is_open: fn(&Stock<'_>) -> bool,
    pub make: fn(&mut Draw<'_>) -> Result<Made>,
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
