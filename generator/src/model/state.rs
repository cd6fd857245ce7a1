//! What `let` keeps from row to row, and what a value can be picked from.

use super::{AllRows, ChangeOp, Expr, FieldId, Range};
use crate::syntax::Span;

#[derive(Debug)]
pub(crate) struct Change {
    /// A variable or a bag.
    pub(crate) target: FieldId,
    pub(crate) value: NewValue,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum NewValue {
    Number(Expr),
    Members(ChangeOp, Members),
}

/// Some numbers or words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// One number, or each of a collection.
    Numbers(Expr),
    Ranges(Vec<Range>),
    /// A collection of characters, taken as a whole.
    Word(Expr),
    Words(AllRows),
}

impl Members {
    pub(crate) fn reads(&self) -> Vec<FieldId> {
        match self {
            Members::Numbers(expr) | Members::Word(expr) => expr.reads(),
            Members::Ranges(ranges) => ranges.iter().flat_map(Range::reads).collect(),
            Members::Words(name) => name.fields.clone(),
        }
    }
}

/// What `from` picks from, and what `in` looks in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Bag(FieldId),
    /// Gathered into `slot`, and remembered there until one of `reads` changes.
    Earlier {
        members: Box<Members>,
        slot: usize,
        reads: Vec<FieldId>,
    },
}

impl Source {
    pub(crate) fn reads(&self) -> &[FieldId] {
        match self {
            Source::Bag(id) => std::slice::from_ref(id),
            Source::Earlier { reads, .. } => reads,
        }
    }
}
