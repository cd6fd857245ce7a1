//! What is judged and what comes of it, as data. Nothing here reads a file or makes a sentence.

mod case;
mod check;
mod comparison;
mod edits;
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

pub use self::case::*;
pub use self::check::*;
pub use self::comparison::*;
pub use self::edits::*;
pub use self::expectation::*;
pub use self::export::*;
pub use self::failure::*;
pub use self::guess::*;
pub use self::hint::*;
pub use self::judgement::*;
pub use self::limits::*;
pub use self::problem::*;
pub use self::run::*;
pub use self::scoring::*;
pub use self::search::*;
pub use self::subtask::*;
pub use self::unsure::*;
