//! Small things that every layer uses and that know nothing about judging.

pub(crate) mod blob;
pub(crate) mod cancel;
pub(crate) mod clock;
pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod glob;
pub(crate) mod listed;
pub(crate) mod parallel;
pub(crate) mod text;
pub(crate) mod units;
