//! Adds the claims that name their fields: formulas, and bounds in words.

use super::Reader;
use super::relations::{Comparison, Context, comparisons, one_of};
use super::resolve::Reach;
use crate::guess::claims::topics::{self, Topic};
use crate::guess::claims::{Claim, Measure, Says, is_running};
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Rule, Source};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Expr, Layout, Ref};
use crate::guess::statement::{Chain, Formula, Section};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

/// Whether a claim may tighten a bound that a surer one gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Sure,
    FillsGaps,
}

impl Reader<'_, '_> {
    pub(super) fn formula(&mut self, claim: &Claim, reach: Reach, weight: Weight) {
        match &claim.says {
            Says::Chain(chain) => {
                // `1 ≤ i < j ≤ N` only says what the subscripts run over.
                let is_index = |term: &Formula| {
                    term.leaf().is_some_and(|name| {
                        name.indices.is_empty()
                            && is_running(term)
                            && self.resolver.fields(name).is_empty()
                            && !self.resolver.is_length(name)
                    })
                };
                let has_values = chain.symbols().iter().any(|symbol| !symbol.indices.is_empty());
                let runs_from_a_constant = chain.ops.len() > 1 && chain.sides[1].iter().all(is_index);
                if chain.sides.iter().flatten().any(is_index) && !has_values || runs_from_a_constant {
                    return;
                }
                for comparison in comparisons(chain) {
                    let is_defined =
                        comparison.1 == Op::Eq && self.resolver.claims.section(claim) != Section::Constraints;
                    let outcome = self.compare(claim.sentence, &comparison, reach, weight);
                    let noted = match outcome {
                        Some(true) if comparison.1 == Op::Ne || chain.has_dots && comparison.1 == Op::Lt => {
                            self.reading.keep(claim.sentence, Topic::Distinct);
                            continue;
                        }
                        Some(true) => &mut self.reading.used,
                        None if weight == Weight::Sure && self.keep_apart(claim.sentence, &comparison) => continue,
                        _ if weight == Weight::FillsGaps || is_defined => continue,
                        Some(false) if comparison.0.is_constant() || comparison.2.is_constant() => {
                            &mut self.reading.broken
                        }
                        _ => &mut self.reading.unknown,
                    };
                    noted.insert(claim.sentence);
                }
            }
            Says::Either(first, second)
                if weight == Weight::Sure
                    && self.whole(claim, first, |context, draft| context.either(draft, first, second)) =>
            {
                self.reading.keep(claim.sentence, Topic::Distinct);
            }
            Says::Provided(condition, chain) if weight == Weight::Sure => self.provided(claim, condition, chain),
            Says::ForSome(chain, op, count)
                if weight == Weight::Sure
                    && self.whole(claim, chain, |context, draft| context.for_some(draft, chain, *op, count)) =>
            {
                self.reading.keep(claim.sentence, Topic::Amount);
            }
            _ => {}
        }
    }

    /// `A_i ≠ B_j` takes too long to check on large inputs, so it is only a guard.
    fn keep_apart(&mut self, sentence: usize, comparison: &Comparison) -> bool {
        let rules = Context { resolver: &self.resolver, sentence, anchor: None }.apart(self.draft, comparison);
        let rules = rules.filter(|rules| self.draft.clone().try_all(rules.clone(), Source::Statement));
        let Some(rules) = rules else { return false };
        self.reading.guard(sentence, rules);
        self.reading.keep(sentence, Topic::Distinct);
        true
    }

    /// Where the condition cannot be read, it is safe to demand the rest always.
    fn provided(&mut self, claim: &Claim, condition: &Chain, chain: &Chain) {
        if !self.whole(claim, chain, |context, draft| context.provided(draft, condition, chain)) {
            self.reading.unknown.remove(&claim.sentence);
            self.formula(&Claim { says: Says::Chain(chain.clone()), ..*claim }, Reach::Nearest, Weight::Sure);
            self.reading.unknown.extend(self.reading.broken.take(&claim.sentence));
        }
    }

    /// Adds rules that stand or fall together, for each field that the names of `chain` may stand for.
    fn whole(&mut self, claim: &Claim, chain: &Chain, rules: impl Fn(&Context, &Draft) -> Option<Vec<Rule>>) -> bool {
        let mut is_kept = false;
        for anchor in self.resolver.anchors(&chain.symbols(), claim.sentence, Reach::Nearest) {
            let rules = rules(&Context { resolver: &self.resolver, sentence: claim.sentence, anchor }, self.draft);
            is_kept |= rules.is_some_and(|rules| self.draft.try_all(rules, Source::Statement));
        }
        if is_kept { &mut self.reading.used } else { &mut self.reading.unknown }.insert(claim.sentence);
        is_kept
    }

    /// A lower bound that only a mark such as -1 breaks holds for the other values.
    fn with_exception(&mut self, rules: &[Rule], sentence: usize) -> bool {
        let [Rule::Compare(Term::Int(_), _, Term::Leaf(what @ Ref::Value(id)))] = rules else { return false };
        let Some(Term::Int(mark @ -1..=0)) = self.draft.seen(what, Side::Low) else { return false };
        let is_named = self
            .resolver
            .claims
            .sentences
            .iter()
            .skip(sentence.saturating_sub(1))
            .take(3)
            .any(|near| near.has_number(mark));
        is_named && self.draft.try_all([Rule::Also(*id, mark), rules[0].clone()], Source::Statement)
    }

    /// Whether the samples keep to a comparison. Nothing, if it could not be read.
    fn compare(&mut self, sentence: usize, comparison: &Comparison, reach: Reach, weight: Weight) -> Option<bool> {
        let symbols = [comparison.0.leaves(), comparison.2.leaves()].concat();
        let mut outcome = None;
        for anchor in self.resolver.anchors(&symbols, sentence, reach) {
            let Some(rules) = Context { resolver: &self.resolver, sentence, anchor }.rules(self.draft, comparison)
            else {
                continue;
            };
            if weight == Weight::Sure || rules.iter().any(|rule| self.fills_a_gap(rule)) {
                let is_kept = rules.is_empty()
                    || self.draft.try_all(rules.clone(), Source::Statement)
                    || self.with_exception(&rules, sentence);
                if is_kept || self.draft.can_say(rules) {
                    outcome = Some(is_kept || outcome == Some(true));
                }
            }
        }
        outcome
    }

    fn fills_a_gap(&self, rule: &Rule) -> bool {
        let Rule::Compare(low, Op::Le | Op::Lt, high) = rule else {
            return matches!(rule, Rule::Compare(Term::Leaf(Ref::Length(_)), Op::Eq, length) if !length.is_constant());
        };
        let lacks = |term: &Expr, side| {
            term.leaf()
                .is_some_and(|what| matches!(what, Ref::Value(_) | Ref::Length(_)) && !self.draft.is_stated(what, side))
        };
        lacks(low, Side::High) || lacks(high, Side::Low)
    }

    pub(super) fn words(&mut self, claim: &Claim) {
        let sentence = &self.resolver.claims.sentences[claim.sentence];
        let is_used = match &claim.says {
            Says::InWords(what, op, limit) => {
                let is_sure = sentence.section == Section::Constraints
                    || self.resolver.claims.is_a_promise(claim.sentence) && sentence.section == Section::Legend
                    || sentence.section == Section::Input
                        && (topics::is_a_guarantee(sentence)
                            || what.calls(Function::Sum)
                            || limit.leaf().is_some() && sentence.is_korean
                            || *op == Op::Eq);
                let weight = if is_sure { Weight::Sure } else { Weight::FillsGaps };
                self.compare(claim.sentence, &(what.clone(), *op, limit.clone()), Reach::Nearest, weight) == Some(true)
            }
            Says::OneOf(names, values) => {
                let values: Vec<_> =
                    values.iter().filter_map(|value| self.resolver.expr(self.draft, value, None)).collect();
                let mut ids: Vec<_> = names.iter().flat_map(|name| self.resolver.fields(name)).collect();
                if ids.is_empty() {
                    ids.extend(
                        self.open_fields(claim.sentence, Measure::Value, Side::High).iter().filter_map(Ref::field),
                    );
                }
                ids.into_iter().filter(|id| self.draft.state(one_of(self.draft, *id, &values))).count() > 0
            }
            Says::Remainder(what, by, remainder) => {
                let divided = Term::binary(Op::Rem, what.clone(), by.clone());
                self.compare(claim.sentence, &(divided, Op::Eq, Term::Int(*remainder)), Reach::Nearest, Weight::Sure)
                    == Some(true)
            }
            Says::HasForm(number) if self.draft.state(has_form(self.draft.layout, *number)) => {
                return self.reading.keep(claim.sentence, Topic::Amount);
            }
            Says::Decimals(most) => {
                let mut reals: Vec<_> = self.draft.layout.fields.iter().map(|field| field.id).collect();
                reals.retain(|id| self.draft.kind(*id) == Kind::Real);
                reals.into_iter().filter(|id| self.draft.state(Rule::Decimals(*id, *most))).count() > 0
            }
            _ => false,
        };
        self.reading.used.extend(is_used.then_some(claim.sentence));
    }
}

/// The rule that some query is of this kind: by its tag, or else by the first value of the last rows.
fn has_form(layout: &Layout, number: usize) -> Option<Rule> {
    if !layout.forms.is_empty() {
        let (line, tag) = layout.forms.iter().find(|(_, tag)| *tag == number.to_string())?;
        return Some(Rule::HasForm(*line, tag.clone()));
    }
    let kind = layout.fields.iter().rfind(|field| field.rows().is_some() && field.id.place == 0)?;
    let count = Term::Call(Function::Count, vec![Term::binary(Op::Eq, kind.id.value(), Term::Int(number as i128))]);
    Rule::on_whole(layout, Term::binary(Op::Ge, count, Term::Int(1)))
}
