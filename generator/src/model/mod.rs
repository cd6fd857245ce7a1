//! What a description means: its names resolved, its types checked and its sizes planned.

mod description;
mod estimate;
mod expr;
mod plan;
mod resolve;

pub(crate) use description::*;
pub(crate) use estimate::{Estimates, Interval};
pub(crate) use expr::{AllRows, Expr, Fold, FoldOp};
pub(crate) use plan::{row_by_row, seen_from, with_dependencies};

use crate::SpecError;
use crate::syntax::{self, SourceText};
pub(crate) use crate::syntax::{Flags, MAX_DEPTH, MAX_RANK, Op, Undefined};

impl Description {
    /// Parses `source`, narrows it by each of `settings`, and checks that inputs can satisfy it.
    pub(crate) fn new(source: SourceText, settings: Vec<String>) -> Result<Description, SpecError> {
        let document = syntax::document(&source.text).map_err(|error| source.reject(&error))?;
        let mut description = resolve::description(source, document, settings)?;
        plan::complete(&mut description).map_err(|error| description.source.reject(&error))?;
        Ok(description)
    }
}
