//! Finds the fields for bounds that name none, as in "each value is at most 100".

use super::Reader;
use crate::guess::claims::{Claim, Measure, Says, topics};
use crate::guess::draft::Kind;
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Domain, Rule, Source};
use crate::guess::layout::{Count, Field, Ref};
use crate::guess::statement::Formula;
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

#[derive(Clone)]
struct Unnamed {
    sentence: usize,
    measure: Measure,
    bounds: Vec<(Op, Formula)>,
}

impl Unnamed {
    fn upper(&self) -> Unnamed {
        let bounds = self.bounds.iter().filter(|(op, _)| matches!(op, Op::Le | Op::Lt));
        Unnamed { bounds: bounds.cloned().collect(), ..*self }
    }
}

impl Reader<'_, '_> {
    /// They go to the fields that lack bounds: one to each if their numbers agree, and else each to all.
    pub(super) fn unnamed(&mut self, claims: &[&Claim]) {
        let unnamed = claims.iter().filter_map(|claim| match &claim.says {
            Says::Unnamed(measure, bounds) => {
                Some(Unnamed { sentence: claim.sentence, measure: *measure, bounds: bounds.clone() })
            }
            _ => None,
        });
        let (lower, upper): (Vec<_>, Vec<_>) = unnamed.partition(|claim| claim.upper().bounds.is_empty());
        let open: Vec<_> =
            upper.iter().map(|claim| self.open_fields(claim.sentence, claim.measure, Side::High)).collect();
        if !open.last().is_some_and(|all| self.give_one_each(&upper, all)) {
            let mut settled = Vec::new();
            for (claim, fields) in upper.iter().zip(open) {
                self.give_to_all(claim, fields, &mut settled);
            }
        }
        upper.iter().filter(|claim| claim.measure == Measure::Value).for_each(|claim| self.bound_digits(claim));
        for claim in &lower {
            for what in self.open_fields(claim.sentence, claim.measure, Side::Low) {
                self.bound(claim, &what);
            }
        }
    }

    /// The values, or the lengths, that a sentence without names may bound: those with no bound on that side yet.
    pub(super) fn open_fields(&self, sentence: usize, measure: Measure, side: Side) -> Vec<Ref> {
        let what = |field: &Field| match (measure, self.draft.kind(field.id)) {
            (Measure::Length | Measure::TotalLength, Kind::Text) => Some(Ref::Length(field.id)),
            (Measure::Length, _) if field.list == Some(Count::Rest) => Some(Ref::Length(field.id)),
            (Measure::TotalLength, _) | (_, Kind::Text) => None,
            (Measure::Count, _) if !self.draft.layout.is_count(field.id) => None,
            (Measure::Value | Measure::Magnitude, _) if self.tests() == Some(field.id) => None,
            _ if self.draft.domain(field).is_some() => None,
            _ => Some(Ref::Value(field.id)),
        };
        let mut fields: Vec<_> = self.resolver.nearby(self.draft, sentence).into_iter().filter_map(what).collect();
        fields.sort_by_key(Ref::field);
        fields.retain(|what| measure == Measure::TotalLength || !self.draft.is_stated(what, side));
        // The length of a road is its value, but only where there is no string.
        if measure == Measure::Length && self.draft.kinds.values().any(|kind| *kind == Kind::Text) {
            fields.retain(|what| matches!(what, Ref::Length(_)));
        }
        fields
    }

    fn give_one_each(&mut self, claims: &[Unnamed], fields: &[Ref]) -> bool {
        let before = self.draft.facts.len();
        let fits = claims.len() > 1
            && claims.len() == fields.len()
            && claims.iter().zip(fields).all(|(claim, what)| self.bound(claim, what));
        if !fits {
            self.draft.facts.truncate(before);
        }
        fits
    }

    /// `settled` are the fields that an earlier claim was plainly about.
    fn give_to_all(&mut self, claim: &Unnamed, mut fields: Vec<Ref>, settled: &mut Vec<Ref>) {
        let sentence = &self.resolver.claims.sentences[claim.sentence];
        fields.retain(|what| !settled.contains(what));
        // "Both are at most 50" is about the names just before it.
        let named: Vec<_> = fields.iter().filter(|what| self.is_named_before(what, claim.sentence)).cloned().collect();
        if !named.is_empty() && !topics::is_about_all_values(sentence) {
            fields.clone_from(&named);
        }
        settled.extend(named);
        // Constants only narrow each other, but "from 1 to N" and "from 1 to K" are about different things.
        let is_constant = claim.bounds.iter().all(|(_, limit)| limit.is_constant());
        fields.retain(|what| {
            is_constant || self.draft.stated(what, Side::High).iter().all(|bound| bound.term.is_constant())
        });
        let kept: Vec<_> = fields.iter().filter(|what| self.bound(claim, what)).filter_map(Ref::field).collect();
        match kept.len() {
            // "Positive, or 0 where there is no road."
            0 if sentence.has_number(0) => fields.iter().for_each(|what| _ = self.bound(&claim.upper(), what)),
            2.. if is_constant => self.draft.loosely_bounded.extend(kept),
            _ => {}
        }
    }

    /// Whether it is a single value that the sentence before this one names.
    fn is_named_before(&self, what: &Ref, sentence: usize) -> bool {
        let single = what.field().filter(|id| !self.draft.layout.field(*id).is_many());
        single.and_then(|id| self.resolver.naming.mention(id)).is_some_and(|mention| mention.sentence + 1 == sentence)
    }

    /// Bounds on the cells of a grid of digits give its alphabet.
    fn bound_digits(&mut self, claim: &Unnamed) {
        let keeps_to = |digit, (op, limit): &(Op, Formula)| {
            limit.value(&|_| None).is_some_and(|limit| op.apply(digit, limit) == Ok(1))
        };
        let allows = |digit: &i128| claim.bounds.iter().all(|bound| keeps_to(*digit, bound));
        let digits: Vec<_> = (0..10).filter(allows).filter_map(|digit| char::from_digit(digit as u32, 10)).collect();
        for field in self.resolver.nearby(self.draft, claim.sentence).into_iter().filter(|_| !allows(&10)) {
            let is_open = self.draft.kind(field.id) == Kind::Text && self.draft.domain(field).is_none();
            if is_open && self.draft.state(Rule::Domain(field.id, Domain::Alphabet(digits.clone()))) {
                self.reading.used.insert(claim.sentence);
            }
        }
    }

    /// Puts the bounds on one field, if the samples keep to them.
    fn bound(&mut self, claim: &Unnamed, what: &Ref) -> bool {
        let term = Term::Leaf(what.clone());
        let mut rules = Vec::new();
        for &(op, ref limit) in &claim.bounds {
            let Some(limit) = self.resolver.expr(self.draft, limit, what.field()).filter(|limit| *limit != term) else {
                continue;
            };
            let is_late = limit.leaves().iter().any(|leaf| leaf.field() >= what.field());
            match claim.measure {
                _ if is_late || op == Op::Eq && matches!(what, Ref::Value(_)) => return false,
                Measure::Total => return false,
                Measure::TotalLength => {
                    let condition = Term::binary(op, Term::Call(Function::Sum, vec![term.clone()]), limit);
                    rules.push(Rule::Require { condition, depth: 0 });
                }
                Measure::Magnitude => {
                    rules.push(Rule::Compare(limit.clone().negated(), op, term.clone()));
                    rules.push(Rule::Compare(term.clone(), op, limit));
                }
                Measure::Value | Measure::Count | Measure::Length => rules.push(Rule::Compare(term.clone(), op, limit)),
            }
        }
        let is_kept = self.draft.try_all(rules, Source::Statement);
        self.reading.used.extend(is_kept.then_some(claim.sentence));
        is_kept
    }
}
