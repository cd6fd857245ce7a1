//! Regularities of graphs and of grids.

use super::{ALWAYS, NOTABLE, Observer, WITHOUT_STATEMENT};
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Rule, Shape};
use crate::guess::layout::{Count, Expr, Field, Ref, Word};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

impl Observer<'_, '_> {
    pub(super) fn graphs(&mut self) {
        for edges in self.draft.edge_lists() {
            let [u, v] = edges.ends.map(|id| self.draft.layout.field(id));
            let rows = u.words().count() as f32;
            let is_interval = u.words().zip(v.words()).all(|(a, b)| a.integer <= b.integer)
                && u.words().zip(v.words()).any(|(a, b)| a == b);
            let has_own_size = u.rows().is_some_and(|rows| rows.count != Count::Given(edges.vertices.clone()));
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

    /// A wall all round a grid, and the cells in its corners.
    pub(super) fn border(&mut self, field: &Field) {
        let (grids, Some([height, width])) = (self.draft.grids(field), self.draft.dimensions(field)) else { return };
        let Some(wall) = grids.first().and_then(|grid| grid.first()?.first()) else { return };
        let cells = || grids.iter().flatten().flatten();
        let edge = |index: Expr, size: &Expr, is_row: bool| {
            let is_wall = |at: Expr| {
                let place = if is_row { vec![index.clone(), at] } else { vec![at, index.clone()] };
                Term::binary(Op::Eq, Term::Leaf(Ref::Element(field.id, place)), wall.clone())
            };
            Term::binary(Op::And, is_wall(Term::Int(1)), is_wall(size.clone()))
        };
        let rules = [(&height, &width, true), (&width, &height, false)].map(|(count, size, is_row)| Rule::ForEach {
            count: count.clone(),
            condition: edge(Term::Leaf(Ref::Index), size, is_row),
        });
        // It tells only where the inside is mostly something else.
        let on_border: usize = grids.iter().map(|grid| 2 * (grid.len() + grid[0].len()).saturating_sub(2)).sum();
        let (inside, others) =
            (cells().count().saturating_sub(on_border), cells().filter(|cell| *cell != wall).count());
        let is_telling = 2 * others >= inside && on_border >= 16 && (grids.len() > 1 || self.notable < NOTABLE);
        let weight = if is_telling { ALWAYS } else { WITHOUT_STATEMENT };
        let name = self.name(field);
        if others == 0 || !self.note(field, weight, format!("{name} has a wall all round"), rules.to_vec()) {
            let corners = self.draft.corners(field);
            self.note(field, 2.0 * grids.len() as f32 - 5.0, format!("{name} has the same in its corners"), corners);
        }
    }

    /// A grid of a few kinds of cell has one goal.
    pub(super) fn single_cell(&mut self, field: &Field) {
        let grids = self.draft.grids(field);
        let most = self.draft.seen(&Ref::Value(field.id), Side::High).filter(|most| matches!(most, Term::Int(2..10)));
        let Some(most) = most
            .filter(|_| field.extent().and_then(Count::given).is_some() && self.is_open(field) && !grids.is_empty())
        else {
            return;
        };
        let count = Term::Call(Function::Count, vec![Term::binary(Op::Eq, field.id.value(), most)]);
        let weight = if field.words().count() >= 40 { ALWAYS } else { grids.len() as f32 / 2.0 };
        self.note_rule(field, weight, Rule::on_whole(self.draft.layout, Term::binary(Op::Eq, count, Term::Int(1))));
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
        // A letter that is kept for the diagonal is no chance.
        let corner = field.words().next().and_then(|word| word.text.chars().next());
        let times = |letter| field.words().map(|word| word.text.matches(letter).count()).sum::<usize>();
        let has_own_letter = field.list.is_none() && rows > 2 && corner.is_some_and(|letter| times(letter) == rows);
        self.note(
            field,
            if has_own_letter { ALWAYS } else { rows as f32 - 3.0 },
            format!("{name} has one value on its diagonal"),
            diagonal.into_iter().collect(),
        );
    }
}
