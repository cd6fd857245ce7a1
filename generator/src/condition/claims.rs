//! One thing that can be true of an input: a fact, or a comparison of a term with a number or with another term.

use super::Measured;
use super::terms::{Sort, Term};
use crate::model::Op;

/// `terms[left] op terms[right] + number`, where no `right` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Claim {
    pub left: usize,
    pub op: Op,
    pub right: Option<usize>,
    pub number: i128,
}

impl Claim {
    /// It does not where a term has no value.
    pub(super) fn holds(&self, Measured(values): &Measured) -> bool {
        let right = self.right.map_or(Some(0), |right| values[right]).map(|right| right.saturating_add(self.number));
        values[self.left].zip(right).is_some_and(|(left, right)| self.op.apply(left, right) == Ok(1))
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = usize> {
        [self.left].into_iter().chain(self.right)
    }

    /// Whether it holds only where its term is at least so far from zero.
    pub(super) fn is_beyond(&self, far: i128) -> bool {
        self.right.is_none()
            && match self.op {
                Op::Gt | Op::Ge => self.number >= far,
                Op::Lt | Op::Le => self.number <= -far,
                _ => false,
            }
    }

    /// Whether what holds for one test is sure to hold for a file that has it.
    pub(super) fn survives_more_tests(&self, terms: &[Term]) -> bool {
        match (&terms[self.left].sort, self.op) {
            _ if self.right.is_some() => false,
            (Sort::Number { moves: [falls, _], .. }, Op::Lt | Op::Le) => *falls,
            (Sort::Number { moves: [_, rises], .. }, Op::Gt | Op::Ge) => *rises,
            (Sort::Fact { is_count, .. }, Op::Ne) => *is_count,
            _ => false,
        }
    }

    pub(super) fn text(&self, terms: &[Term]) -> String {
        match &terms[self.left].sort {
            Sort::Fact { says, .. } => says[usize::from(self.op == Op::Ne)].0.clone(),
            Sort::Number { .. } => {
                let right = self.right.map(|right| terms[right].text.as_str());
                format!("{} {} {}", terms[self.left].text, self.op.sign(), self.right_side(right))
            }
        }
    }

    pub(super) fn words(&self, terms: &[Term]) -> String {
        let nouns = match &terms[self.left].sort {
            Sort::Fact { says, .. } => return says[usize::from(self.op == Op::Ne)].1.clone(),
            Sort::Number { nouns, .. } => nouns,
        };
        let (noun, sign) = match self.op {
            Op::Lt | Op::Le => (&nouns[0], self.op.sign()),
            Op::Gt | Op::Ge => (&nouns[2], self.op.sign()),
            Op::Eq => (&nouns[1], "="),
            _ => (&nouns[1], self.op.sign()),
        };
        let right = self.right.and_then(|right| match &terms[right].sort {
            Sort::Number { nouns, .. } => Some(nouns[1].as_str()),
            Sort::Fact { .. } => None,
        });
        format!("{noun} {sign} {}", self.right_side(right))
    }

    fn right_side(&self, term: Option<&str>) -> String {
        match (term, self.number) {
            (None, number) => number.to_string(),
            (Some(term), 0) => term.to_owned(),
            (Some(term), number) => format!("{term} {} {}", if number < 0 { '-' } else { '+' }, number.abs()),
        }
    }
}
