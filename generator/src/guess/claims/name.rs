//! Tells the subscripts that are part of a name, as in `x_1`, from those that run over many values, as in `a_i`.

use crate::guess::statement::{Formula, Symbol};
use crate::guess::term::Term;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::guess) struct Name {
    pub(in crate::guess) base: String,
    /// The subscripts that do not run.
    pub(in crate::guess) label: String,
    pub(in crate::guess) is_indexed: bool,
}

pub(in crate::guess) fn is_running(index: &Formula) -> bool {
    index.leaves().iter().any(|symbol| ["i", "j", "k"].contains(&symbol.name.as_str()))
}

impl Name {
    pub(in crate::guess) fn of(symbol: &Symbol) -> Name {
        Name::of_run(symbol, symbol)
    }

    /// The name of all values from `first` to `last`.
    pub(super) fn of_run(first: &Symbol, last: &Symbol) -> Name {
        let is_cell = first.indices.len() == 2
            && first
                .indices
                .iter()
                .all(|index| index.leaf().is_some_and(|letter| letter.name.starts_with(char::is_lowercase)));
        let stays =
            |(at, index): &(usize, &Formula)| last.indices.get(*at) == Some(index) && !is_running(index) && !is_cell;
        let fixed: Vec<_> = first.indices.iter().enumerate().filter(stays).map(|(_, index)| index).collect();
        Name {
            base: first.name.clone(),
            label: fixed.iter().map(|index| index.show(&|symbol| symbol.name.clone())).collect(),
            is_indexed: fixed.len() < first.indices.len(),
        }
    }

    /// How well a name as it is used fits this one. The greater the better, and 0 is not at all.
    pub(in crate::guess) fn fit(&self, used: &Name) -> u8 {
        let is_alike = self.base.eq_ignore_ascii_case(&used.base);
        let fit = match (self.label == used.label, self.is_indexed == used.is_indexed) {
            // `x1` is `x_1`.
            _ if !is_alike => {
                return u8::from(
                    self.base.chars().next() == used.base.chars().next() && self.spelled() == used.spelled(),
                );
            }
            (true, true) => 5,
            (true, false) => 4,
            // `a_i` is any of `a_1` and `a_2`.
            (false, _) if used.label.is_empty() && used.is_indexed => 3,
            // `a_1` is one of the values of `a`.
            (false, _) if self.label.is_empty() => 2,
            _ => return 0,
        };
        if self.base == used.base { 5 + fit } else { fit }
    }

    /// As an identifier.
    pub(in crate::guess) fn spelled(&self) -> String {
        let joint = if self.label.starts_with(char::is_alphabetic) { "_" } else { "" };
        let whole = [&self.base.replace('\'', "2"), joint, &self.label].concat();
        whole.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_').take(20).collect()
    }
}

/// How many values there are from `first` to `last`, along each subscript that changes.
pub(super) fn extents(first: &Symbol, last: &Symbol) -> Vec<Formula> {
    let pairs = first.indices.iter().zip(&last.indices).filter(|(from, to)| from != to);
    let extent = |(from, to): (&Formula, &Formula)| match *from {
        Term::Int(from) => Some(to.plus(1_i128.saturating_sub(from))),
        _ => None,
    };
    pairs.filter_map(extent).collect()
}
