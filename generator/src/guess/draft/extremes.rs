//! The least and the greatest that the samples have for a field.

use super::Kind;
use crate::guess::layout::{Count, Expr, Field, Word};
use crate::guess::term::Term;

#[derive(Clone)]
pub(super) struct Extremes {
    pub(super) values: Option<[Expr; 2]>,
    /// Those of a string, a sentence or a list.
    pub(super) lengths: Option<[Expr; 2]>,
}

impl Extremes {
    pub(super) fn of(field: &Field, kind: Kind) -> Extremes {
        let with_spaces = |words: &[Word]| words.iter().map(|word| word.length() + 1).sum::<usize>().saturating_sub(1);
        let lengths: Vec<usize> = match kind {
            Kind::Text if field.list == Some(Count::Rest) => {
                field.seen().map(|(words, _)| with_spaces(words)).collect()
            }
            Kind::Text => field.words().map(Word::length).collect(),
            Kind::Integer | Kind::Real => field.seen().map(|(words, _)| words.len()).collect(),
        };
        let values = field.words().filter_map(|word| word.integer.map(Term::Int).or_else(|| Term::number(&word.text)));
        Extremes {
            values: ends(values.collect()),
            lengths: ends(lengths.into_iter().map(|length| Term::Int(length as i128)).collect()),
        }
    }
}

fn ends(numbers: Vec<Expr>) -> Option<[Expr; 2]> {
    let by_value = |a: &&Expr, b: &&Expr| match (a, b) {
        (Term::Int(a), Term::Int(b)) => a.cmp(b),
        _ => a.constant().unwrap_or(0.0).total_cmp(&b.constant().unwrap_or(0.0)),
    };
    Some([numbers.iter().min_by(by_value)?.clone(), numbers.iter().max_by(by_value)?.clone()])
}
