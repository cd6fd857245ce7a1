//! Small edits of a program's source: the slips that people make, undone.
//!
//! This module knows only text. It parses a source, proposes edits with a weight each, and writes
//! many of them into one program behind a switch. Running them is left to `mutants`.

mod change;
mod counting;
mod editor;
mod expression;
mod hints;
mod kind;
mod languages;
mod macros;
mod names;
mod node;
mod operators;
mod reach;
mod schema;
mod tree;
pub(crate) mod twins;

pub(crate) use self::change::Edit;
pub(crate) use self::counting::{counting_source, hot_line, read_counts};
pub(crate) use self::hints::{Hints, Symptom};
pub(crate) use self::languages::Syntax;
pub(crate) use self::operators::propose;
pub(crate) use self::reach::Counts;
pub(crate) use self::schema::{Schema, cost_in_schema, switch_variable, switched};
pub(crate) use self::tree::Tree;
