//! What the commands do. An operation takes a `Context` and an `EventSink`, and returns a typed result.

pub(crate) mod doctor;
pub(crate) mod export;
pub(crate) mod fix;
pub(crate) mod generate;
pub(crate) mod review;
pub(crate) mod run;
pub(crate) mod stress;
pub(crate) mod suite;
#[cfg(test)]
mod testing;
pub(crate) mod verify;
