//! Finds the rows that may be the edges of a graph.

use super::bounds::Side;
use super::rule::{Edges, Source};
use super::{Draft, Kind};
use crate::infer::layout::{Count, Field, Ref};

impl Draft<'_> {
    pub(super) fn edge_lists(&self) -> Vec<Edges> {
        let firsts = self.layout.fields.iter().filter(|field| field.id.place == 0);
        firsts.filter_map(|first| self.edges_from(first)).collect()
    }

    fn edges_from(&self, u: &Field) -> Option<Edges> {
        let rows = u.rows()?;
        let v = self.layout.beside(u.id).nth(1)?;
        if self.layout.beside(u.id).any(|field| field.list.is_some())
            || [u, v].iter().any(|end| self.kind(end.id) != Kind::Integer)
        {
            return None;
        }
        let base = i128::from([u, v].iter().flat_map(|end| end.words()).all(|word| word.integer != Some(0)));
        let holds_all = |size: &&Field| {
            let mut seen = u.seen().chain(v.seen());
            seen.all(|(words, scope)| {
                scope
                    .value(&size.id.value().plus(base))
                    .zip(words[0].integer)
                    .is_some_and(|(end, vertex)| (base..end).contains(&vertex))
            })
        };
        let sizes: Vec<_> = self
            .layout
            .fields
            .iter()
            .filter(|size| u.sees(size) && self.kind(size.id) == Kind::Integer)
            .filter(holds_all)
            .collect();
        let stated = self.stated(&Ref::Value(u.id), Side::High);
        let is_sure = !self.loosely_bounded.contains(&u.id);
        let stated: Vec<_> = stated.iter().filter(|bound| is_sure && bound.source == Source::Statement).collect();
        let is_stated = |size: &&&Field| stated.iter().any(|bound| bound.term.leaves() == [&Ref::Value(size.id)]);
        let is_for_a_tree = |size: &&&Field| rows.count == Count::Given(size.id.value().plus(-1));
        let is_no_count = |size: &&&Field| u.blocks.iter().all(|block| block.count != Count::Given(size.id.value()));
        let size = match stated.is_empty() {
            true => sizes.iter().find(is_for_a_tree).or(sizes.iter().find(is_no_count)).or(sizes.first()),
            false => sizes.iter().find(is_stated),
        };
        Some(Edges { block: rows.id, ends: [u.id, v.id], vertices: size?.id, base })
    }

    /// Whether there is one edge less than there are vertices.
    pub(super) fn has_tree_size(&self, edges: &Edges) -> bool {
        self.layout
            .field(edges.ends[0])
            .rows()
            .is_some_and(|rows| rows.count == Count::Given(edges.vertices.value().plus(-1)))
    }
}
