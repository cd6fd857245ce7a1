//! Generates, validates, reads and shrinks a problem's inputs from one short description, and guesses such a
//! description from samples and a statement: see [`Guess`].
//!
//! ```
//! use gavel_generator::{Options, Probe, Spec};
//!
//! let spec = Spec::parse("--spec", "N: 1..1000; A[N]: 0..1e9")?;
//! let input = spec.generate(&Options::default(), 42, 0)?;
//! spec.validate(input.text())?;
//!
//! let pasted = spec.read("4  10 7 300 2")?;
//! let smallest = spec.shrink(&pasted, &mut |input| {
//!     if input.text().contains("300") { Probe::Fails } else { Probe::Passes }
//! });
//! assert_eq!(smallest.text(), "1\n300\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod condition;
mod coverage;
mod draw;
mod error;
mod forms;
mod guess;
mod model;
mod mutate;
mod python;
mod read;
mod rng;
mod shrink;
mod spec;
mod suggest;
mod symmetry;
mod syntax;
pub mod text;
mod tiny;
mod value;
mod walk;

pub use condition::{Condition, Measured, Measures};
pub use coverage::BoundsReached;
pub use draw::{Edition, Options, Scale, Style};
pub use error::{GenerateError, GuessError, InputError, OptionError, SpecError, StatementError, StubError};
pub use guess::{AnswerRule, AnswerRuleKind, Doubt, Guess, StatedLimits, Statement};
pub use mutate::{Constants, Mutation};
pub use python::stub::Stub;
pub use read::Tests;
pub use shrink::{Probe, shrink_text};
pub use spec::Spec;
pub use symmetry::{Rows, Symmetry};
pub use tiny::TinyInputs;
pub use value::{Input, Value};
