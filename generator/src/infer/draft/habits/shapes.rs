//! Habits of graphs and of square grids.

use super::{NOTABLE, Observer, WITHOUT_STATEMENT};
use crate::infer::draft::rule::{Rule, Shape};
use crate::infer::layout::{Count, Field, Word};
use crate::syntax::Op;

impl Observer<'_, '_> {
    pub(super) fn graphs(&mut self) {
        for edges in self.draft.edge_lists() {
            let [u, v] = edges.ends.map(|id| self.draft.layout.field(id));
            let rows = u.words().count() as f32;
            let is_interval = u.words().zip(v.words()).all(|(a, b)| a.integer <= b.integer)
                && u.words().zip(v.words()).any(|(a, b)| a == b);
            let has_own_size = u.rows().is_some_and(|rows| rows.count != Count::Given(edges.vertices.value()));
            if !self.draft.has_statement() && !is_interval {
                self.note_rule(u, rows, Some(Rule::Compare(u.id.value(), Op::Lt, v.id.value())));
            }
            if self.draft.has(edges.block, Shape::Tree)
                || self.draft.has_tree_size(&edges) && self.assume([Rule::Graph(edges.clone(), Shape::Tree)])
            {
                continue;
            }
            // A first column of only 1 and 2 tells the kind of a query.
            let is_kind = rows >= 5.0 && u.words().all(|word| word.integer <= Some(2));
            if has_own_size && !is_interval && !is_kind {
                for (kind, weight) in [
                    (Shape::NoLoops, rows / 3.0),
                    (Shape::NoRepeatedEdges, rows / 3.0),
                    (Shape::Connected, u.groups().len() as f32),
                ] {
                    let in_words = format!("{} and {} make {}", self.name(u), self.name(v), kind.in_words());
                    // A statement that gives the bounds of a graph would also say if it were simple.
                    let weight = if self.is_open(u) { weight } else { weight.clamp(WITHOUT_STATEMENT, NOTABLE) };
                    self.note(u, weight, in_words, vec![Rule::Graph(edges.clone(), kind)]);
                }
            }
        }
    }

    pub(super) fn grid(&mut self, field: &Field) {
        let Some(size) = field.rows().and_then(|rows| rows.count.given()) else { return };
        let is_square = field.list.as_ref().map_or_else(|| field.has_length(size), |width| width.given() == Some(size));
        if !is_square || field.id.place > 0 {
            return;
        }
        let cells = if field.list.is_some() { field.words().count() } else { field.words().map(Word::length).sum() };
        let (name, rows) = (self.name(field), field.seen().count());
        self.note(
            field,
            (cells.saturating_sub(rows) / 2) as f32 - 3.0,
            format!("{name} is symmetric"),
            vec![Rule::Symmetric(field.id)],
        );
        let diagonal = self.draft.diagonal(field);
        self.note(
            field,
            rows as f32 - 3.0,
            format!("{name} has one value on its diagonal"),
            diagonal.into_iter().collect(),
        );
    }
}
