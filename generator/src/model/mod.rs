//! What a description means: its names resolved, its types checked and its sizes planned.

mod description;
mod discard;
mod estimate;
mod expr;
mod field;
mod form;
mod plan;
mod resolve;
mod state;

pub(crate) use description::*;
pub(crate) use discard::{Discard, Trigger};
pub(crate) use estimate::{Estimates, Interval};
pub(crate) use expr::{AllRows, Expr, Fold, FoldOp};
pub(crate) use field::{Field, Kind, Role};
pub(crate) use form::Form;
pub(crate) use plan::{row_by_row, seen_from, with_dependencies};
pub(crate) use resolve::expressions;
pub(crate) use state::{Change, Members, NewValue, Source};

use crate::SpecError;
use crate::syntax::{self, SourceText};
pub(crate) use crate::syntax::{
    ChangeOp, Decimals, Direction, Flags, MAX_DEPTH, MAX_RANK, Op, Parents, PolygonFlags, Roots, Undefined,
};

/// How to read a loop of conditions that amounts to `distinct` or `sorted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loops {
    AsWritten,
    /// As that word, which means the same, and can be drawn and checked in linear time.
    Shortened,
}

impl Description {
    /// Parses `source`, narrows it by each of `settings`, and checks that inputs can satisfy it.
    pub(crate) fn new(source: SourceText, settings: Vec<Narrowing>, loops: Loops) -> Result<Description, SpecError> {
        let document = syntax::document(&source.text).map_err(|error| source.reject(&error))?;
        let mut description = resolve::description(source, document, settings, loops)?;
        plan::complete(&mut description).map_err(|error| description.source.reject(&error))?;
        Ok(description)
    }
}
