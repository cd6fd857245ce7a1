//! Regularities of numbers: their order, their parity, and how they compare with earlier ones.

use std::collections::BTreeSet;

use super::{ALWAYS, Candidate, NOTABLE, Observer};
use crate::guess::draft::Kind;
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Edges, Mark, Rule, Source};
use crate::guess::layout::{Count, Expr, Field, Ref};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

impl Observer<'_, '_> {
    pub(super) fn numbers(&mut self, field: &Field) {
        let is_varied = field.words().any(|word| Some(word) != field.words().next());
        if field.is_many() && is_varied && field.is_integer() && (self.permutation(field) || self.parents(field)) {
            return;
        }
        self.below_a_size(field);
        if field.is_many() && is_varied {
            self.order(field);
        }
        if !self.draft.has_samples && !field.is_many() {
            return;
        }
        self.beside_others(field);
        self.distinct_pairs(field);
        self.parity(field);
        self.equal_sums(field);
        let what = Ref::Value(field.id);
        if let Some(least) = self
            .draft
            .seen(&what, Side::Low)
            .filter(|_| self.draft.has_samples && !self.draft.is_stated(&what, Side::Low))
        {
            let in_words = format!("{} >= {}", self.name(field), self.draft.show(&least));
            self.candidates.push(Candidate { in_words, rules: vec![Rule::Compare(least, Op::Le, field.id.value())] });
        }
    }

    fn permutation(&mut self, field: &Field) -> bool {
        let has_constant =
            self.draft.stated(&Ref::Value(field.id), Side::High).iter().any(|bound| bound.term.is_constant());
        let (weight, in_words) = (3.0 * steps(field) - 5.0, format!("{} is a permutation", self.name(field)));
        let mut kinds = self.draft.permutations(field).into_iter();
        // Where nothing bounds the values, five that are 1 to 5 are enough.
        let weight = if self.is_open(field) && weight >= 7.0 { ALWAYS } else { weight };
        let facts = self.draft.facts.len();
        !has_constant
            && kinds.any(|rules| self.note(field, weight, in_words.clone(), rules))
            && self.draft.facts.len() > facts
    }

    /// One value less than there are vertices is likely the parent of each but the first.
    fn parents(&mut self, field: &Field) -> bool {
        let has_tree_size = field.extent().and_then(Count::given).is_some_and(|size| size.split_offset().1 == -1);
        let earlier = [Rule::Compare(Term::Int(1), Op::Le, field.id.value()), up_to_index(field)];
        self.is_open(field) && has_tree_size && (self.assume(earlier) || self.draft.try_parents(field, Source::Samples))
    }

    fn order(&mut self, field: &Field) {
        // Of n different values, one order in n! is sorted. But people like to write 1 2 3 4 5.
        let different = |group: &[_]| group.chunk_by(|a, b| a == b).count();
        let groups = field.groups();
        let telling = groups.iter().map(|(group, _)| group).filter(|group| {
            let gaps = group.windows(2).map(|pair| pair[1].integer?.checked_sub(pair[0].integer?));
            self.is_open(field) || gaps.filter(|gap| *gap != Some(0)).collect::<BTreeSet<_>>().len() > 1
        });
        let factors = telling.flat_map(|group| 2..=if self.is_open(field) { group.len() } else { different(group) });
        let orders = factors.map(|factor| (factor as f32).log2()).sum::<f32>();
        if !self.note_rule(field, orders - 3.0, Some(Rule::Marked(field.id, Mark::Sorted))) {
            self.note_rule(field, orders - 3.0, Some(Rule::Marked(field.id, Mark::Decreasing)));
        }
        let distinct = self.draft.all_differ(&[field.id]).filter(|rule| matches!(rule, Rule::Marked(..)));
        let is_by_size = self.draft.bound(&Ref::Value(field.id), Side::High).term.leaf().is_some();
        // `k` and then k of the N things is a choice of them.
        let is_choice = field.list.is_some() && field.id.place > 0 && steps(field) >= 2.0 && is_by_size;
        // Values from a wide range differ by chance.
        let is_wide = !self.is_open(field) && self.draft.range(&field.id.value(), 2).high > 1e3 && !is_by_size;
        let weight = (steps(field) / 2.0).min(if is_wide { NOTABLE - 1.0 } else { NOTABLE });
        self.note_rule(field, if is_choice { ALWAYS } else { weight }, distinct);
        let is_list = field.list.is_some() && field.rows().is_none();
        if is_list && self.is_open(field) && field.words().any(|word| word.integer > Some(2)) {
            self.note_rule(field, steps(field) - 4.0, Some(up_to_index(field)));
        }
    }

    /// A number that nothing bounds is often a vertex or a place, which a size on an earlier line does.
    fn below_a_size(&mut self, field: &Field) {
        let layout = self.draft.layout;
        let edges = self.draft.edge_lists().into_iter().find(|edges| self.is_vertex(field, edges));
        let above = layout.fields.iter().filter(|other| field.sees(other) && other.id.line < field.id.line);
        let sizes = above.filter(|size| self.draft.kind(size.id) == Kind::Integer).map(|size| size.id.value());
        let mut sizes = sizes.filter(|size| holds(field, Op::Le, size) && holds(field, Op::Ge, &Term::Int(0)));
        let size = edges
            .as_ref()
            .map(|edges| edges.vertices.clone())
            .or(sizes.clone().min_by_key(|size| !reaches(field, size)));
        let Some(size) = size.filter(|_| !layout.is_count(field.id) || field.rows().is_some()) else { return };

        let starts_at_zero = !holds(field, Op::Ge, &Term::Int(1)) && !reaches(field, &size);
        let last = size.plus(edges.as_ref().map_or(-i128::from(starts_at_zero), |edges| edges.base - 1));
        let most = self.draft.seen(&Ref::Value(field.id), Side::High).unwrap_or(Term::Int(1));
        let count = field.words().count() as i128;
        // A few small values, such as the kinds of cell in a grid, are below any size too.
        let is_kind =
            edges.is_none() && matches!(most, Term::Int(most) if most < 2 || most < 10 && count >= 3 * (most + 1));
        let is_index = edges.is_some() || reaches(field, &last) && !is_kind;
        let is_loose =
            self.draft.loosely_bounded.contains(&field.id) && self.draft.range(&field.id.value(), 2).low >= 0.0;
        if self.is_open(field) && !is_kind || is_loose && is_index && (count >= 3 && field.is_many() || edges.is_some())
        {
            let first = edges.map(|edges| (Op::Ge, Term::Int(edges.base)));
            let seen = (!is_index && !self.draft.has_statement()).then_some((Op::Le, most));
            // Without a statement it is not known which of two sizes is meant.
            let is_unsure = first.is_none() && !self.draft.has_statement();
            let other = sizes.find(|other| is_unsure && *other != size).map(|other| (Op::Le, other));
            let bounds = [Some((Op::Le, last)), other, seen, first].into_iter().flatten();
            self.assume(bounds.map(|(op, limit)| Rule::Compare(field.id.value(), op, limit)));
        }
    }

    /// Whether it is an end of these edges, or a single number beside them that could be one.
    fn is_vertex(&self, field: &Field, edges: &Edges) -> bool {
        let is_beside = field.blocks.len() == edges.block.depth
            && self.draft.can_bound(field, &edges.vertices)
            && field.list.is_none();
        edges.ends.contains(&field.id)
            || is_beside && !self.draft.layout.is_count(field.id) && holds(field, Op::Le, &edges.vertices)
    }

    /// How it compares with the two values before it on its line.
    fn beside_others(&mut self, field: &Field) {
        let (what, count) = (Ref::Value(field.id), field.words().count() as f32);
        let before = self.draft.layout.beside(field.id).filter(|other| field.sees(other) && field.list.is_none());
        let before: Vec<_> = before.filter(|other| self.draft.kind(other.id) == Kind::Integer).collect();
        for other in before.iter().rev().take(2) {
            let is_edge = self.draft.edge_lists().iter().any(|edges| edges.ends == [other.id, field.id]);
            let ops: &[Op] = match (self.is_open(field), is_edge) {
                (true, true) => &[Op::Gt, Op::Lt, Op::Ge, Op::Le, Op::Ne],
                (false, _) if count < 2.0 * NOTABLE => &[Op::Ge, Op::Le],
                _ => &[Op::Gt, Op::Lt, Op::Ge, Op::Le],
            };
            let Some(&op) = ops.iter().find(|&&op| holds(field, op, &other.id.value())) else { continue };
            let mut rules = vec![Rule::Compare(field.id.value(), op, other.id.value())];
            // Its own bounds still stay near the samples.
            for (side, op) in [(Side::Low, Op::Ge), (Side::High, Op::Le)] {
                let own = Rule::Compare(field.id.value(), op, self.draft.bound(&what, side).term);
                rules.extend(self.draft.stated(&what, side).is_empty().then_some(own));
            }
            let in_words = self.draft.show(&Term::binary(op, field.id.value(), other.id.value()));
            self.note(field, count, in_words, rules);
        }
    }

    fn distinct_pairs(&mut self, second: &Field) {
        let layout = self.draft.layout;
        let Some(first) = layout.beside(second.id).next().filter(|first| first.id.place + 1 == second.id.place) else {
            return;
        };
        let has_distinct = [first, second].iter().any(|field| self.draft.marks(field).contains(&Mark::Distinct));
        if second.rows().is_some() && second.list.is_none() && !has_distinct {
            let in_words = format!("no pair of {} and {} comes twice", self.name(first), self.name(second));
            let rules = self.draft.all_differ(&[first.id, second.id]).into_iter().collect();
            self.note(second, (steps(second) / 2.0).min(NOTABLE - 1.0), in_words, rules);
        }
    }

    /// Two lists of one length and one sum are a state and what it has to become.
    fn equal_sums(&mut self, field: &Field) {
        let layout = self.draft.layout;
        let sums = |field: &Field| -> Vec<i128> {
            field
                .seen()
                .map(|(words, _)| words.iter().filter_map(|word| word.integer).fold(0, i128::saturating_add))
                .collect()
        };
        let is_twin = |other: &&Field| {
            other.id.line + 1 == field.id.line && other.list == field.list && other.blocks == field.blocks
        };
        let twin = layout.fields.iter().find(is_twin).filter(|twin| field.list.is_some() && sums(twin) == sums(field));
        if let Some(twin) = twin.filter(|twin| self.draft.marks(twin).is_empty()) {
            let [a, b] = [twin, field].map(|list| Term::Call(Function::Sum, vec![list.id.value()]));
            let weight = if sums(field).iter().any(|&sum| sum >= 10) { ALWAYS } else { NOTABLE };
            self.note_rule(field, weight, Rule::on_each(layout, Term::binary(Op::Eq, a, b)));
        }
    }

    fn parity(&mut self, field: &Field) {
        let values: BTreeSet<_> = field.words().filter_map(|word| word.integer).collect();
        // Round numbers are even, whatever the statement says.
        let telling = values.iter().filter(|value| *value % 10 != 0).count() as f32;
        if let [parity] = Vec::from_iter(values.iter().map(|value| value & 1).collect::<BTreeSet<_>>())[..] {
            self.note_rule(field, telling - 2.5, Rule::parity(self.draft.layout, field.id.value(), parity));
        }
    }
}

/// How many of its values follow another of their list or column.
fn steps(field: &Field) -> f32 {
    field.groups().iter().map(|(group, _)| group.len().saturating_sub(1)).sum::<usize>() as f32
}

fn up_to_index(field: &Field) -> Rule {
    Rule::Compare(field.id.value(), Op::Le, Term::Leaf(Ref::Index))
}

/// For each of its values, whether it compares so with what `limit` is there.
fn comparisons<'a>(field: &'a Field, op: Op, limit: &'a Expr) -> impl Iterator<Item = bool> {
    field.seen().flat_map(move |(words, scope)| {
        let limit = scope.value(limit);
        words
            .iter()
            .map(move |word| word.integer.zip(limit).is_some_and(|(value, limit)| op.apply(value, limit) == Ok(1)))
    })
}

fn holds(field: &Field, op: Op, limit: &Expr) -> bool {
    comparisons(field, op, limit).all(|holds| holds)
}

fn reaches(field: &Field, limit: &Expr) -> bool {
    comparisons(field, Op::Eq, limit).any(|holds| holds)
}
