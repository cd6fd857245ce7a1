//! Makes rules of what a statement promises in words.

use std::collections::BTreeSet;

use super::Reader;
use super::resolve::Resolver;
use crate::guess::claims::topics::Topic;
use crate::guess::claims::{Claims, Promise, Says};
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Mark, Rule, Shape, Source};
use crate::guess::draft::shapes::brackets;
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{BlockId, Field, FieldId, Ref};
use crate::guess::statement::Symbol;
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

/// The kind of graph that a promise is of, if it is of one.
fn shape(promise: Promise) -> Option<Shape> {
    Some(match promise {
        Promise::Tree => Shape::Tree,
        Promise::Connected => Shape::Connected,
        Promise::NoLoops => Shape::NoLoops,
        Promise::NoRepeatedEdges => Shape::NoRepeatedEdges,
        Promise::Directed => Shape::Directed,
        Promise::Acyclic => Shape::Acyclic,
        Promise::Route => Shape::Route,
        _ => return None,
    })
}

impl Reader<'_, '_> {
    pub(super) fn promises(&mut self) {
        let claims = &self.resolver.claims.claims;
        let promises = claims.iter().filter_map(|claim| match &claim.says {
            Says::Promise(promise, names) => Some((claim.sentence, *promise, names)),
            _ => None,
        });
        let mut promises: Vec<_> = promises.collect();
        promises.sort_by_key(|(_, promise, _)| {
            (*promise != Promise::Directed, shape(*promise).is_none(), *promise == Promise::Distinct)
        });
        if promises.iter().any(|(_, promise, _)| *promise == Promise::Undirected) {
            promises.retain(|(_, promise, _)| !matches!(promise, Promise::Directed | Promise::Undirected));
        }
        let mut kept = BTreeSet::new();
        for (sentence, promise, names) in promises {
            // "Two different cities" and "no two points are the same" say no more than was read from them.
            let is_repeated = match promise {
                Promise::Distinct | Promise::DistinctPairs => kept.contains(&sentence),
                Promise::Odd | Promise::Even => {
                    claims.iter().any(|claim| claim.sentence == sentence && matches!(claim.says, Says::Remainder(..)))
                        && self.reading.used.contains(&sentence)
                }
                Promise::Sorted | Promise::Increasing | Promise::Decreasing => {
                    self.resolver.claims.sentences[sentence].has_run_of_comparisons()
                }
                _ => false,
            };
            if is_repeated {
                self.reading.topics.insert((sentence, promise.topic()));
            } else if self.draft.promise(&self.resolver, sentence, promise, names) {
                self.reading.keep(sentence, promise.topic());
                // Each of these says some of the others in other words.
                let implied: &[Topic] = match promise {
                    Promise::Permutation => &[Topic::Distinct, Topic::Amount],
                    Promise::Tree => &[Topic::Distinct, Topic::Amount, Topic::Connected, Topic::Acyclic],
                    Promise::Connected | Promise::Route => &[Topic::Amount],
                    Promise::Increasing | Promise::Decreasing | Promise::Polygon | Promise::Convex => {
                        &[Topic::Distinct]
                    }
                    Promise::Distinct => &[Topic::Permutation],
                    _ => &[],
                };
                implied.iter().for_each(|topic| self.reading.keep(sentence, *topic));
                kept.extend(
                    (shape(promise).is_some() && promise != Promise::Directed || promise == Promise::DistinctPairs)
                        .then_some(sentence),
                );
            }
        }
    }
}

impl<'a> Draft<'a> {
    /// Adds what a promise says, and tells whether there was something that it could be about.
    fn promise(&mut self, resolver: &Resolver, sentence: usize, promise: Promise, names: &[Symbol]) -> bool {
        if let Some(shape) = shape(promise) {
            return self.promise_shape(resolver, sentence, shape);
        }
        if promise == Promise::Rooted {
            return self.promise_rooted();
        }
        if matches!(promise, Promise::Polygon | Promise::Convex | Promise::Oriented) {
            return self.promise_polygon(resolver.claims);
        }
        let ids: Vec<_> = names.iter().flat_map(|name| resolver.fields(name)).collect();
        let named: Vec<&'a Field> = ids.iter().map(|id| self.layout.field(*id)).collect();
        if promise == Promise::Distinct && named.is_empty() && self.promise_different_texts(resolver, sentence) {
            return true;
        }
        let is_of_counts = promise == Promise::Distinct && named.iter().all(|field| self.layout.is_count(field.id));
        if !is_of_counts && self.promise_of(promise, &named) {
            return true;
        }
        // A name near such a word is often only that of a count.
        let is_of_one_value = matches!(promise, Promise::Odd | Promise::Even | Promise::Prime | Promise::Coprime);
        let is_of_something_else = named.is_empty() && !names.is_empty() && promise != Promise::Permutation;
        if is_of_something_else || named.iter().any(|field| field.is_many()) || is_of_one_value && !named.is_empty() {
            return false;
        }
        let nearby = resolver.nearby(self, sentence);
        let lines = nearby.chunk_by(|a, b| (a.id.line, a.id.form) == (b.id.line, b.id.form));
        let is_candidate =
            |field: &&Field| field.is_many() && !self.layout.is_count(field.id) || self.kind(field.id) == Kind::Text;
        let lines: Vec<Vec<_>> = lines.map(|line| line.iter().copied().filter(is_candidate).collect()).collect();
        lines.iter().any(|line| match promise {
            // Without names, it is about the rows and not about the values within one.
            Promise::Distinct => self.promise_distinct_rows(line),
            _ => self.promise_of(promise, line),
        })
    }

    /// "The strings are different", where a test has just two.
    fn promise_different_texts(&mut self, resolver: &Resolver, sentence: usize) -> bool {
        let mut texts = resolver.nearby(self, sentence);
        texts.retain(|field| self.kind(field.id) == Kind::Text);
        texts.len() == 2 && texts.iter().all(|field| !field.is_many()) && self.promise_distinct(&texts)
    }

    fn promise_shape(&mut self, resolver: &Resolver, sentence: usize, shape: Shape) -> bool {
        let mut is_kept = false;
        let (mut lists, mut first_rows) = (self.edge_lists(), None);
        // Of several lists of pairs, a sentence that names the ends of one is about that.
        lists.sort_by_key(|edges| {
            resolver.naming.mention(edges.ends[0]).is_none_or(|mention| mention.sentence != sentence)
        });
        // A directed tree is only meant where parents are spoken of.
        lists.retain(|edges| shape != Shape::Directed || !self.has_tree_size(edges));
        for edges in lists {
            let fits = shape != Shape::Tree || self.has_tree_size(&edges);
            // Rows after those of the graph are queries, unless there are just as many.
            let rows = self.layout.field(edges.ends[0]).extent();
            let is_first = *first_rows.get_or_insert(rows) == rows || !is_kept || shape == Shape::Tree;
            is_kept |= fits && is_first && self.state(Rule::Graph(edges, shape));
        }
        let layout = self.layout;
        is_kept
            || match shape {
                Shape::Tree => layout.fields.iter().any(|field| self.try_parents(field, Source::Statement)),
                Shape::NoLoops => layout.fields.iter().any(|field| self.state(self.no_fixed_point(field))),
                _ => false,
            }
    }

    fn promise_of(&mut self, promise: Promise, fields: &[&Field]) -> bool {
        let layout = self.layout;
        let ids: Vec<_> = fields.iter().map(|field| field.id).collect();
        let mut each = |rules: &dyn Fn(&Draft, &Field) -> Vec<Vec<Rule>>| {
            let kept = fields
                .iter()
                .filter(|field| rules(self, field).into_iter().any(|rules| self.try_all(rules, Source::Statement)));
            kept.count() > 0
        };
        let only = |rule: Option<Rule>| vec![rule.into_iter().collect::<Vec<_>>()];
        match promise {
            Promise::Distinct => self.promise_distinct(fields),
            Promise::DistinctPairs => self.promise_distinct_points(fields),
            Promise::Corners => each(&|draft, field| vec![draft.corners(field)]),
            Promise::Permutation if fields.iter().all(|field| !field.is_many() && !field.is_number()) => {
                self.promise_distinct(fields)
            }
            Promise::Permutation => each(&|draft, field| draft.permutations(field)),
            Promise::Increasing => self.promise_order(fields, Mark::Sorted),
            Promise::Decreasing => self.promise_order(fields, Mark::Decreasing),
            Promise::Sorted => each(&|_, field| only(field.is_many().then_some(Rule::Marked(field.id, Mark::Sorted)))),
            Promise::Prime => each(&|_, field| only(Some(Rule::Marked(field.id, Mark::Prime)))),
            Promise::Odd | Promise::Even => each(&|draft, field| {
                let what = if draft.kind(field.id) == Kind::Text { field.id.length() } else { field.id.value() };
                only(Rule::parity(layout, what, i128::from(promise == Promise::Odd)))
            }),
            Promise::NotAllLeast => each(&|draft, field| {
                let most = Term::Call(Function::Max, vec![field.id.value()]);
                let least = Some(draft.bound(&Ref::Value(field.id), Side::Low).term)
                    .filter(|least| matches!(least, Term::Int(..=0)));
                only(
                    least
                        .filter(|_| field.list.is_some())
                        .and_then(|least| Rule::on_whole(layout, Term::binary(Op::Gt, most, least))),
                )
            }),
            Promise::Ordered | Promise::Interval => match fields {
                [a, b, ..] if a.rows().is_some() => [Op::Lt, Op::Le]
                    .into_iter()
                    .skip(usize::from(promise == Promise::Interval))
                    .any(|op| self.state(Rule::Compare(a.id.value(), op, b.id.value()))),
                _ => false,
            },
            Promise::Coprime => {
                let gcd = Term::Call(Function::Gcd, ids.iter().map(|id| id.value()).collect());
                ids.len() == 2 && self.state(Rule::on_each(layout, Term::binary(Op::Eq, gcd, Term::Int(1))))
            }
            Promise::NoLeadingZero => {
                let is_number = fields.iter().any(|field| field.is_number());
                each(&|draft, field| {
                    only(Rule::no_leading_zero(layout, field.id).filter(|_| draft.kind(field.id) == Kind::Text))
                }) || is_number
            }
            Promise::Brackets => each(&|_, field| only(brackets(field))),
            Promise::Diagonal => each(&|draft, field| only(draft.diagonal(field))),
            Promise::Symmetric => each(&|_, field| only(Some(Rule::Symmetric(field.id)))),
            _ => false,
        }
    }

    /// "Increasing" may or may not allow equal values, so the samples decide.
    fn promise_order(&mut self, fields: &[&Field], order: Mark) -> bool {
        let ordered: Vec<_> =
            fields.iter().filter(|field| field.is_many() && self.state(Rule::Marked(field.id, order))).collect();
        for field in &ordered {
            self.try_all([Rule::Marked(field.id, Mark::Distinct)], Source::Samples);
        }
        !ordered.is_empty()
    }

    /// Values differ within a row, within a column, or both: whichever the samples allow.
    fn promise_distinct(&mut self, fields: &[&Field]) -> bool {
        let mut is_kept = false;
        for (at, a) in fields.iter().enumerate() {
            for b in fields[at + 1..].iter().filter(|b| a.list.is_none() && b.list.is_none() && a.blocks == b.blocks) {
                let is_alike = self.kind(a.id) == self.kind(b.id)
                    && self.bound(&Ref::Value(a.id), Side::High).term == self.bound(&Ref::Value(b.id), Side::High).term;
                let as_one = |id: FieldId| {
                    if self.kind(id) == Kind::Text { Term::Call(Function::Word, vec![id.value()]) } else { id.value() }
                };
                is_kept |= is_alike && self.state(Rule::Compare(as_one(a.id), Op::Ne, as_one(b.id)));
            }
        }
        if let [a, b] = fields
            && [a, b].iter().all(|own| own.list.is_some() && self.kind(own.id) == Kind::Integer)
            && a.blocks == b.blocks
            && a.id < b.id
        {
            let text = format!("require {} not in {}", self.names[&b.id], self.names[&a.id]);
            self.state(Rule::Written { after: b.id, depth: b.blocks.len(), text });
        }
        let is_of_one_row =
            is_kept && fields.len() == 2 && self.edge_lists().iter().any(|edges| edges.ends[0] == fields[0].id);
        is_of_one_row || self.promise_distinct_rows(fields) || is_kept
    }

    fn promise_distinct_rows(&mut self, fields: &[&Field]) -> bool {
        let mut is_kept = false;
        for field in fields.iter().filter(|field| field.is_many() || fields.len() == 1 && !field.is_number()) {
            is_kept |= self.state(self.all_differ(&[field.id]));
        }
        // Of three or more columns that happen to differ, it is not clear which are meant.
        if !is_kept || fields.len() > 2 {
            is_kept |= self.promise_distinct_points(fields);
        }
        is_kept
    }

    /// No two rows agree on their first two fields, or on three that have the same bounds, or else on all.
    fn promise_distinct_points(&mut self, fields: &[&Field]) -> bool {
        let ids: Vec<_> = fields.iter().map(|field| field.id).collect();
        let bounds = |id: &FieldId| [Side::Low, Side::High].map(|side| self.bound(&Ref::Value(*id), side).term);
        let dimensions = if ids.len() == 3
            && ids.iter().all(|id| bounds(id) == bounds(&ids[0]) && !self.loosely_bounded.contains(id))
        {
            3
        } else {
            2
        };
        ids.len() > 1 && (self.state(self.all_differ(&ids[..dimensions])) || self.state(self.all_differ(&ids)))
    }

    fn promise_rooted(&mut self) -> bool {
        let Some(edges) = self.edge_lists().into_iter().find(|edges| self.has_tree_size(edges)) else { return false };
        let root = Rule::Compare(edges.ends[1].value(), Op::Ne, Term::Int(edges.base));
        let is_rooted = self
            .try_all([Shape::Tree, Shape::Directed].map(|shape| Rule::Graph(edges.clone(), shape)), Source::Statement);
        if is_rooted {
            self.try_all([root], Source::Samples);
        }
        is_rooted
    }

    /// Takes the first rows of two numbers that can be the corners of a polygon for that.
    fn promise_polygon(&mut self, claims: &Claims) -> bool {
        let says = |wanted| {
            claims.claims.iter().any(|claim| matches!(claim.says, Says::Promise(promise, _) if promise == wanted))
        };
        if !says(Promise::Polygon) {
            return false;
        }
        let layout = self.layout;
        let is_point =
            |field: &&Field| field.id.place == 1 && layout.beside(field.id).count() == 2 && field.list.is_none();
        let blocks = layout.fields.iter().filter(is_point).filter_map(Field::rows).map(|rows| rows.id);
        let kinds: &[&str] = match (says(Promise::Convex), says(Promise::Oriented)) {
            (true, true) => &["convex counterclockwise", "convex clockwise", "convex", "convex collinear"],
            (true, false) => &["convex", "convex collinear"],
            (false, true) => &["counterclockwise", "clockwise", "", "collinear"],
            (false, false) => &["", "collinear"],
        };
        let is_free = |block: &BlockId| {
            self.edge_lists()
                .iter()
                .all(|edges| edges.block != *block || self.stated(&Ref::Value(edges.ends[0]), Side::High).is_empty())
        };
        let blocks: Vec<_> = blocks.filter(is_free).collect();
        blocks.into_iter().any(|block| kinds.iter().any(|flags| self.state(Rule::Polygon(block, flags))))
    }
}
