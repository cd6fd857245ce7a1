//! Makes rules of what a statement promises in words.

use super::bounds::Side;
use super::field::seen_letters;
use super::resolve::Resolver;
use super::rule::{Domain, Mark, Rule, Shape, Source};
use super::{Draft, Kind};
use crate::infer::claims::{Claims, Promise, Says};
use crate::infer::layout::{BlockId, Field, FieldId, Ref};
use crate::infer::statement::Symbol;
use crate::infer::term::{Function, Term};
use crate::syntax::Op;

/// The kind of graph that a promise is of, if it is of one.
pub(super) fn shape(promise: Promise) -> Option<Shape> {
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

impl<'a> Draft<'a> {
    /// Adds what a promise says, and tells whether there was something that it could be about.
    pub(super) fn promise(&mut self, resolver: &Resolver, sentence: usize, promise: Promise, names: &[Symbol]) -> bool {
        if let Some(shape) = shape(promise) {
            return self.promise_shape(resolver, sentence, shape);
        }
        if matches!(promise, Promise::Polygon | Promise::Convex | Promise::Oriented) {
            return self.promise_polygon(resolver.claims);
        }
        let ids: Vec<_> = names.iter().flat_map(|name| resolver.fields(name)).collect();
        let named: Vec<&'a Field> = ids.iter().map(|id| self.layout.field(*id)).collect();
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

    fn promise_shape(&mut self, resolver: &Resolver, sentence: usize, shape: Shape) -> bool {
        let mut is_kept = false;
        let mut lists = self.edge_lists();
        // Of several lists of pairs, a sentence that names the ends of one is about that.
        lists.sort_by_key(|edges| {
            resolver.naming.mention(edges.ends[0]).is_none_or(|mention| mention.sentence != sentence)
        });
        for edges in lists {
            let fits = shape != Shape::Tree || self.has_tree_size(&edges);
            // Rows after those of the graph are queries.
            let is_first = !is_kept || shape == Shape::Tree;
            is_kept |= fits && is_first && self.state(Rule::Graph(edges, shape));
        }
        let layout = self.layout;
        is_kept || shape == Shape::Tree && layout.fields.iter().any(|field| self.try_parents(field, Source::Statement))
    }

    /// Takes a list or a column for the parents of a tree's vertices, if it can be that.
    pub(super) fn try_parents(&mut self, field: &Field, source: Source) -> bool {
        let Some(size) = field.list.as_ref().and_then(|count| count.given()) else { return false };
        let high = self.stated(&Ref::Value(field.id), Side::High);
        if high.iter().any(|bound| bound.term.leaves().contains(&&Ref::Index)) {
            return true;
        }
        let kinds: &[&str] = match size.split_offset().1 {
            _ if high.iter().any(|bound| bound.term.is_constant() && bound.source == Source::Statement) => &[],
            -1 => &["", "base0"],
            _ => &["root 0", "root -1", "base0 root -1"],
        };
        kinds.iter().any(|more| self.try_all([Rule::Domain(field.id, Domain::Parents((*more).to_owned()))], source))
    }

    /// The rule that a grid's diagonal has only what the samples have in the first corner.
    pub(super) fn diagonal(&self, field: &Field) -> Option<Rule> {
        let first = field.words().next()?;
        let corner = match self.kind(field.id) {
            Kind::Text => Term::Text(first.text.chars().next()?.into()),
            _ => Term::Int(first.integer?),
        };
        Some(Rule::Diagonal(field.id, corner))
    }

    /// The rule that no two rows, or values, are the same in these fields.
    pub(super) fn all_differ(&self, ids: &[FieldId]) -> Option<Rule> {
        let field = self.layout.field(*ids.first()?);
        let is_string = self.kind(field.id) == Kind::Text && field.words().any(|word| word.length() > 1);
        let edges = self.edge_lists().into_iter().find(|edges| edges.ends == ids);
        match (ids, edges) {
            ([id], _)
                if field.list.is_some() && (field.rows().is_none() || id.place > 0)
                    || field.list.is_none() && !is_string =>
            {
                Some(Rule::Marked(*id, Mark::Distinct)).filter(|_| field.is_many() || !field.blocks.is_empty())
            }
            ([id], _) if field.blocks.is_empty() => Some(Rule::Marked(*id, Mark::Distinct)),
            (_, Some(edges)) if self.graph(edges.block).is_some() => Some(Rule::Graph(edges, Shape::NoRepeatedEdges)),
            _ => Some(Rule::DistinctRows(field.blocks.last()?.id, ids.to_vec())),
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
        let marked =
            |field: &Field, marks: &[Mark]| marks.iter().map(|&mark| Rule::Marked(field.id, mark)).collect::<Vec<_>>();
        let ordered = |field: &Field, mark| {
            if field.is_many() {
                vec![marked(field, &[mark, Mark::Distinct]), marked(field, &[mark])]
            } else {
                Vec::new()
            }
        };
        let only = |rule: Option<Rule>| vec![rule.into_iter().collect::<Vec<_>>()];
        match promise {
            Promise::Distinct => self.promise_distinct(fields),
            Promise::DistinctPairs => self.promise_distinct_points(fields),
            Promise::Permutation => each(&|_, field| {
                [1, 0].iter().filter(|_| field.is_many()).filter_map(|&first| Rule::permutation(field, first)).collect()
            }),
            Promise::Increasing => each(&|_, field| ordered(field, Mark::Sorted)),
            Promise::Decreasing => each(&|_, field| ordered(field, Mark::Decreasing)),
            Promise::Sorted => each(&|_, field| ordered(field, Mark::Sorted).into_iter().skip(1).collect()),
            Promise::Prime => each(&|_, field| vec![marked(field, &[Mark::Prime])]),
            Promise::Odd | Promise::Even => each(&|draft, field| {
                let what = if draft.kind(field.id) == Kind::Text { field.id.length() } else { field.id.value() };
                only(Rule::parity(layout, what, i128::from(promise == Promise::Odd)))
            }),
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
        let is_of_one_row =
            is_kept && fields.len() == 2 && self.edge_lists().iter().any(|edges| edges.ends[0] == fields[0].id);
        is_of_one_row || self.promise_distinct_rows(fields) || is_kept
    }

    fn promise_distinct_rows(&mut self, fields: &[&Field]) -> bool {
        let mut is_kept = false;
        for field in fields.iter().filter(|field| field.is_many() || fields.len() == 1 && !field.is_number()) {
            is_kept |= self.state(self.all_differ(&[field.id]));
        }
        is_kept || self.promise_distinct_points(fields)
    }

    /// No two rows agree on their first two fields, or on three that have the same bounds, or else on all.
    fn promise_distinct_points(&mut self, fields: &[&Field]) -> bool {
        let ids: Vec<_> = fields.iter().map(|field| field.id).collect();
        let bounds = |id: &FieldId| [Side::Low, Side::High].map(|side| self.bound(&Ref::Value(*id), side).term);
        let dimensions = if ids.len() == 3 && ids.iter().all(|id| bounds(id) == bounds(&ids[0])) { 3 } else { 2 };
        ids.len() > 1 && (self.state(self.all_differ(&ids[..dimensions])) || self.state(self.all_differ(&ids)))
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

/// That a string is balanced, if it has nothing but brackets.
pub(super) fn brackets(field: &Field) -> Option<Rule> {
    let seen = seen_letters(field);
    let pairs: String =
        ["()", "[]", "{}", "<>"].into_iter().filter(|pair| pair.chars().any(|letter| seen.contains(&letter))).collect();
    (!pairs.is_empty()).then_some(Rule::Domain(field.id, Domain::Brackets(pairs)))
}
