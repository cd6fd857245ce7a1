//! The structures that a description can ask for. Each module checks its own, mends it and draws it.
//!
//! Nothing here knows of descriptions. `model::Form` says which of them a field has.

pub(crate) mod big;
pub(crate) mod brackets;
pub(crate) mod cells;
pub(crate) mod decimal;
pub(crate) mod graph;
pub(crate) mod parents;
pub(crate) mod pattern;
pub(crate) mod polygon;
pub(crate) mod primes;
pub(crate) mod tree;

/// Where values first fail to make a structure, counted from 0, and the rest of a sentence about that place.
pub(crate) type Flaw = (usize, String);
