//! Comparing, or asking a checker: the only place that decides a verdict.

pub(crate) mod compare;
mod crash;
mod doubt;
pub(crate) mod excerpt;
mod hints;
mod leniency;
mod memo;
mod output;
mod protocol;
mod reference;
mod runner;
mod scores;
mod tools;
mod trust;
mod unordered;
mod validators;
mod wrong_test;

pub(crate) use self::hints::{empty_answers, files_in_place_of_streams};
pub(crate) use self::memo::{Key, Memo, Passes, Remembered};
pub(crate) use self::output::OutputChecker;
pub(crate) use self::reference::{Answer, ReferenceRunner};
pub(crate) use self::runner::CaseRunner;
pub(crate) use self::tools::{ProblemTools, build_reference};
pub(crate) use self::validators::Validators;
pub(crate) use self::wrong_test::FirstWrong;
