//! The input language: from a description's text to its checked and planned form.

mod estimate;
mod expr;
mod lexer;
mod model;
mod op;
mod parse;
mod plan;
mod source;

pub(crate) use estimate::{Estimates, Interval};
pub(crate) use expr::{Expr, Fold, FoldOp, Gathered};
pub(crate) use model::*;
pub(crate) use op::{Op, Undefined};
pub(crate) use parse::MAX_DEPTH;
pub(crate) use source::{Mistake, Source, Span, clip};

use crate::SpecError;

/// Parses `text`, narrows it by each of `settings`, and plans how to generate from it.
pub(crate) fn parse(origin: &str, text: &str, settings: Vec<String>) -> Result<Description, SpecError> {
    let source = Source { origin: origin.to_owned(), text: text.to_owned() };
    let mut description = parse::description(source, settings)?;
    plan::complete(&mut description).map_err(|mistake| description.source.reject(&mistake))?;
    Ok(description)
}
