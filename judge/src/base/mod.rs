//! Small things that every layer uses and that know nothing about judging.

pub mod blob;
pub mod cancel;
pub(crate) mod clock;
pub mod error;
pub mod files;
pub mod glob;
pub(crate) mod parallel;
pub mod text;
pub mod units;
