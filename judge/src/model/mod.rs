//! What is judged and what comes of it, as data. Nothing here reads a file or makes a sentence.

mod case;
mod check;
mod comparison;
mod edits;
pub(crate) mod event;
mod expectation;
mod export;
mod failure;
mod guess;
mod hint;
mod judgement;
mod limits;
mod problem;
mod run;
mod scoring;
mod search;
mod subtask;
mod unsure;

pub(crate) use self::case::*;
pub use self::check::*;
pub use self::comparison::*;
pub(crate) use self::edits::*;
pub(crate) use self::expectation::*;
pub(crate) use self::export::*;
pub(crate) use self::failure::*;
pub(crate) use self::guess::*;
pub(crate) use self::hint::*;
pub use self::judgement::*;
pub use self::limits::*;
pub use self::problem::*;
pub use self::run::*;
pub(crate) use self::scoring::*;
pub use self::search::*;
pub(crate) use self::subtask::*;
pub(crate) use self::unsure::*;
