//! The structures that a description can ask for, each with a way to check it and to mend it.
//!
//! Nothing here knows of descriptions, and nothing is random.

pub(crate) mod automaton;
pub(crate) mod big;
pub(crate) mod brackets;
pub(crate) mod cells;
pub(crate) mod decimal;
pub(crate) mod parents;
pub(crate) mod polygon;
pub(crate) mod primes;

/// Where values first fail to make a structure, counted from 0, and the rest of a sentence about that place.
pub(crate) type Flaw = (usize, String);
