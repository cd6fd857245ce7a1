//! The terms that may count something, each with a cost that says how unusual it is.

use super::{Expr, FieldId, Ref};
use crate::guess::term::Term;
use crate::syntax::Op;

/// A count whose leaves are holes, numbered from 0, for fields to fill.
pub(in crate::guess) type Template = Term<usize>;

pub(super) struct Counts {
    templates: Vec<(Template, f32)>,
}

/// A field that can count, and what it costs to use it.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub(super) id: FieldId,
    pub(super) cost: f32,
}

impl Counts {
    /// The usual counts, and those that a statement has.
    pub(super) fn new(stated: &[Template]) -> Counts {
        let [x, y] = [Term::Leaf(0), Term::Leaf(1)];
        let two_to_x = Term::binary(Op::Pow, Term::Int(2), x.clone());
        let usual = [
            (x.clone(), 0.0),
            (x.plus(-1), 0.7),
            (x.plus(1), 1.6),
            (Term::binary(Op::Mul, Term::Int(2), x.clone()), 1.8),
            (Term::binary(Op::Mul, x.clone(), x.clone()), 2.6),
            (two_to_x, 2.6),
            (Term::binary(Op::Mul, x.clone(), y.clone()), 2.2),
            (Term::binary(Op::Add, x, y), 2.2),
        ];
        let mut templates = usual.to_vec();
        for template in stated.iter().take(8) {
            match templates.iter_mut().find(|(known, _)| known == template) {
                Some((_, cost)) => *cost = f32::min(*cost, 0.7),
                None => templates.push((template.clone(), 0.9)),
            }
        }
        Counts { templates }
    }

    /// Only a number, one less, and what the statement has.
    pub(super) fn plainest(mut self) -> Counts {
        self.templates.retain(|(_, cost)| *cost < 1.0);
        self
    }

    pub(super) fn over(&self, counters: &[Counter]) -> Vec<(Expr, f32)> {
        let mut counts = Vec::new();
        for (template, cost) in &self.templates {
            let holes = template.leaves().into_iter().max().map_or(0, |last| last + 1);
            let mut fill = |with: &[Counter]| {
                let count = template.replace(&mut |&hole| with.get(hole).map(|counter| counter.id.value()));
                counts.extend(count.map(|count| (count, cost + with.iter().map(|counter| counter.cost).sum::<f32>())));
            };
            match holes {
                0 => fill(&[]),
                1 => counters.iter().for_each(|&counter| fill(&[counter])),
                _ => {
                    let is_symmetric =
                        matches!(template, Term::Binary(Op::Add | Op::Mul, a, b) if a.leaf().and(b.leaf()).is_some());
                    let pairs = counters.iter().flat_map(|&a| counters.iter().map(move |&b| [a, b]));
                    pairs.filter(|[a, b]| a.id < b.id || a.id > b.id && !is_symmetric).for_each(|pair| fill(&pair));
                }
            }
        }
        counts
    }

    /// The widths of the rows of a triangle that has `rows` rows.
    pub(super) fn of_triangle(rows: &Expr) -> [(Expr, f32); 2] {
        let index = Term::Leaf(Ref::Index);
        [(index.clone(), 1.2), (Term::binary(Op::Sub, rows.plus(1), index), 1.2)]
    }
}
