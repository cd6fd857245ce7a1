//! The forms that a field can have. Every match on one names them all, so the compiler lists what a new one needs.

use std::sync::Arc;

use super::{Parents, Range, Source};
use crate::bounds::Bounds;
use crate::forms::big::{self, BigRange};
use crate::forms::pattern::Automaton;
use crate::forms::{Flaw, brackets};

/// What a field must be, beyond lying in its range.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Any,
    /// Each value lies in one of these.
    Set(Vec<Range>),
    Prime,
    /// Each number, or the whole word, is one of these.
    From(Source),
    Parents(Parents),
    Brackets,
    Pattern(Arc<Automaton>),
    Big(Arc<BigRange>),
}

impl Form {
    /// Whether each value is allowed or not by itself, whatever else the input holds.
    pub(crate) fn is_by_value(&self) -> bool {
        match self {
            Self::Any | Self::Set(_) | Self::Prime => true,
            Self::From(_) | Self::Parents(_) | Self::Brackets | Self::Pattern(_) | Self::Big(_) => false,
        }
    }

    /// Where an array's values do not go together.
    pub(crate) fn flaw(&self, values: &[i64]) -> Option<Flaw> {
        match self {
            Self::Parents(parents) => parents.flaw(values),
            Self::Brackets => brackets::flaw(values),
            Self::Pattern(pattern) => pattern.flaw(values),
            Self::Any | Self::Set(_) | Self::Prime | Self::From(_) | Self::Big(_) => None,
        }
    }

    /// The array with no flaw that is most like `values`, and has `length` of them where that can be.
    pub(crate) fn mended(&self, mut values: Vec<i64>, length: usize, lengths: Bounds) -> Option<Vec<i64>> {
        match self {
            Self::Parents(parents) => parents.mend(&mut values),
            Self::Brackets => {
                values.resize(length / 2 * 2, 0);
                brackets::mend(&mut values);
            }
            Self::Pattern(pattern) => {
                values.resize(pattern.length_near(length, lengths.lo as usize, lengths.hi as usize)?, 0);
                pattern.mend(&mut values);
            }
            Self::Big(range) => return Some(range.nearest(&big::spelled(&values))),
            Self::Any | Self::Set(_) | Self::Prime | Self::From(_) => {}
        }
        Some(values)
    }
}
