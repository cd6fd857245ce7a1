//! The lengths of strings: the names that stand for them, and the fields that give them.

use super::Reader;
use super::resolve::Resolver;
use crate::guess::claims::{Measure, Says};
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Rule, Source};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Counted, Expr, Field, FieldId, Ref};
use crate::guess::statement::Symbol;
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

impl Reader<'_, '_> {
    /// A bounded name that no field has, as in "a string of length n", is the length of a string.
    pub(super) fn name_lengths(&mut self) {
        let (claims, draft) = (self.resolver.claims, &*self.draft);
        let texts: Vec<_> = draft
            .layout
            .fields
            .iter()
            .filter(|field| draft.kind(field.id) == Kind::Text)
            .map(|field| field.id)
            .collect();
        let mut said = Vec::new();
        for claim in &claims.claims {
            match &claim.says {
                Says::InWords(Term::Call(Function::Length, of), Op::Eq, Term::Leaf(alias)) => {
                    said.push((alias.name.clone(), of[0].leaf().and_then(|name| self.resolver.field(name, None))));
                }
                Says::Unnamed(Measure::Length, bounds) => {
                    said.extend(
                        bounds
                            .iter()
                            .filter(|(op, _)| *op == Op::Eq)
                            .filter_map(|(_, alias)| Some((alias.leaf()?.name.clone(), None))),
                    );
                }
                _ => {}
            }
        }
        let unused = claims
            .mentions
            .iter()
            .chain(&claims.bounded)
            .filter(|mention| mention.limits.high.is_finite() && !mention.name.is_indexed);
        said.extend(unused.map(|mention| (mention.name.base.clone(), None)));
        for (alias, of) in said {
            let is_free = |id: &FieldId| self.resolver.lengths.iter().all(|(_, taken)| taken != id);
            let is_new =
                self.resolver.lengths.iter().all(|(known, _)| *known != alias) && !["i", "j"].contains(&alias.as_str());
            if let Some(id) = of.filter(|id| texts.contains(id)).or_else(|| texts.iter().copied().find(is_free))
                && is_new
                && self.resolver.fields(&Symbol::bare(&alias)).is_empty()
            {
                self.resolver.lengths.push((alias, id));
            }
        }
    }
}

impl Draft<'_> {
    /// Gives each string the length that a field, or a count of the statement, has in every sample.
    pub(super) fn add_lengths(&mut self, resolver: &Resolver) {
        let layout = self.layout;
        for field in layout.fields.iter().filter(|field| field.list.is_none()) {
            let is_length = |length: Expr| Rule::Compare(field.id.length(), Op::Eq, length);
            if self.kind(field.id) != Kind::Text || self.is_tied(&field.id.length()) {
                continue;
            }
            if !self.state(self.drawn_length(resolver, field).map(is_length))
                && let Some(length) = self.seen_length(field)
            {
                let counts = resolver.claims.counts.iter().filter(|(_, of)| *of == Counted::Values);
                let is_said = counts
                    .filter_map(|(count, _)| resolver.expr(self, count, Some(field.id)))
                    .any(|said| said == length);
                self.try_all([is_length(length)], if is_said { Source::Statement } else { Source::Samples });
            }
        }
    }

    /// Whether some rule makes this equal to something else.
    fn is_tied(&self, expr: &Expr) -> bool {
        self.rules().any(|rule| matches!(rule, Rule::Compare(a, Op::Eq, b) if a == expr || b == expr))
    }

    /// The length that `s_1 s_2 … s_n` shows.
    fn drawn_length(&self, resolver: &Resolver, field: &Field) -> Option<Expr> {
        let extents = &resolver.naming.mention(field.id)?.extents;
        let last = resolver.expr(self, extents.last()?, Some(field.id))?;
        let counts_rows = extents.len() == 1 && field.rows().is_some_and(|rows| rows.count.given() == Some(&last));
        (!counts_rows).then_some(last)
    }

    /// An earlier number or length, or a simple term of one, that is the length of each of its words.
    fn seen_length(&self, field: &Field) -> Option<Expr> {
        let what = Ref::Length(field.id);
        let varies = self.seen(&what, Side::Low) != self.seen(&what, Side::High);
        let is_character = self.seen(&what, Side::High) == Some(Term::Int(1));
        if is_character || self.is_stated(&what, Side::High) && (!varies || field.words().count() < 3) {
            return None;
        }
        let mut earlier: Vec<_> =
            self.layout.fields.iter().filter(|other| field.sees(other)).map(|other| other.id).collect();
        earlier.sort_by_key(|&id| (self.is_tied(&id.value()) || self.layout.is_count(id), self.kind(id) == Kind::Text));
        let plain = earlier.iter().map(|&id| if self.kind(id) == Kind::Text { id.length() } else { id.value() });
        let derived =
            plain.clone().flat_map(|size| [size.plus(-1), size.plus(1), Term::binary(Op::Mul, Term::Int(2), size)]);
        plain.chain(derived.filter(|_| varies || field.rows().is_some())).find(|length| field.has_length(length))
    }
}
