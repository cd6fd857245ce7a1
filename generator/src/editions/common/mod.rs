//! The mechanisms that every edition draws with. How often each is used is up to the edition.
//!
//! Released editions depend on everything here, down to the order of the draws, so add to it and change nothing.

pub(super) mod blame;
pub(super) mod distribution;
pub(super) mod fit;
pub(super) mod lookahead;
pub(super) mod mask;
mod plan;
mod rescale;
pub(super) mod solve;
pub(super) mod sums;

pub(crate) use self::plan::Plan;
