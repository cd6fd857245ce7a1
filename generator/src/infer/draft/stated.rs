//! Adds the claims of a statement to a draft, the surest first, and keeps track of those that it could not use.

use std::collections::BTreeSet;

use super::bounds::Side;
use super::promises::shape;
use super::relations::{Comparison, Context, comparisons, one_of};
use super::resolve::{Reach, Resolver};
use super::rule::{Domain, Rule, Source};
use super::{Draft, Kind, USUAL_TESTS};
use crate::infer::claims::{self, Claim, Claims, Measure, Promise, Says, is_running};
use crate::infer::layout::{Count, Counted, Expr, Field, FieldId, Ref};
use crate::infer::naming::Naming;
use crate::infer::statement::{Chain, Formula, Section, Symbol};
use crate::infer::term::{Function, Term};
use crate::syntax::Op;

/// How the sentences of a statement fared, by their numbers.
#[derive(Default)]
pub(in crate::infer) struct Reading {
    used: BTreeSet<usize>,
    /// Those with a formula that could not be used.
    unknown: BTreeSet<usize>,
    /// Those with a bound that a sample breaks.
    pub(in crate::infer) broken: BTreeSet<usize>,
}

impl Reading {
    /// The sentences that constrain the input in a way that the description lacks.
    pub(in crate::infer) fn not_understood(&self, claims: &Claims) -> Vec<usize> {
        let is_missed = |&number: &usize| {
            let sentence = &claims.sentences[number];
            let is_constraint = match sentence.section {
                Section::Constraints => !claims::is_only_about_types(sentence),
                Section::Input => claims::is_a_guarantee(sentence),
                _ => false,
            };
            !self.broken.contains(&number)
                && (self.unknown.contains(&number) || is_constraint && !self.used.contains(&number))
        };
        (0..claims.sentences.len()).filter(is_missed).collect()
    }
}

/// Whether a claim may tighten a bound that a surer one gave.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Sure,
    FillsGaps,
}

struct Reader<'r, 'a> {
    draft: &'r mut Draft<'a>,
    resolver: Resolver<'r>,
    reading: Reading,
}

impl Draft<'_> {
    pub(in crate::infer) fn read(&mut self, claims: &Claims, naming: &Naming) -> Reading {
        let resolver = Resolver { claims, naming, lengths: Vec::new() };
        let mut reader = Reader { draft: self, resolver, reading: Reading::default() };
        let (legend, own): (Vec<_>, Vec<_>) =
            claims.claims.iter().partition(|claim| claims.section(claim) == Section::Legend);
        reader.name_lengths();
        own.iter().for_each(|claim| reader.formula(claim, Reach::Nearest, Weight::Sure));
        own.iter().for_each(|claim| reader.words(claim));
        claims.claims.iter().for_each(|claim| reader.formula(claim, Reach::All, Weight::FillsGaps));
        reader.unnamed(&own);
        legend.iter().for_each(|claim| reader.words(claim));
        // A story has many numbers, and only a whole range is likely to be about the input.
        let is_range = |claim: &&Claim| matches!(&claim.says, Says::Unnamed(measure, bounds) if bounds.len() > 1 && bounds.iter().all(|(_, limit)| limit.is_constant()) || matches!(measure, Measure::Length | Measure::Magnitude));
        reader.unnamed(&legend.iter().copied().filter(is_range).collect::<Vec<_>>());
        let spelled = reader.draft.spell(&reader.resolver);
        reader.reading.used.extend(spelled);
        reader.draft.add_lengths(&reader.resolver);
        reader.promises();
        let tests = reader.draft.layout.fields.first().filter(|first| reader.counts_tests(first)).map(|first| first.id);
        if let Some(id) = tests.filter(|id| !reader.draft.is_stated(&Ref::Value(*id), Side::High)) {
            let rules = [
                Rule::Compare(Term::Int(1), Op::Le, id.value()),
                Rule::Compare(id.value(), Op::Le, Term::Int(USUAL_TESTS)),
            ];
            reader.draft.try_all(rules, Source::Limits);
        }
        reader.reading
    }
}

impl Reader<'_, '_> {
    /// A bounded name that no field has, as in "a string of length n", is the length of a string.
    fn name_lengths(&mut self) {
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

    fn formula(&mut self, claim: &Claim, reach: Reach, weight: Weight) {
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
                if chain.sides.iter().flatten().any(is_index) && !has_values {
                    return;
                }
                for comparison in comparisons(chain) {
                    let is_defined =
                        comparison.1 == Op::Eq && self.resolver.claims.section(claim) != Section::Constraints;
                    let outcome = self.compare(claim.sentence, &comparison, reach, weight);
                    let noted = match outcome {
                        Some(true) => &mut self.reading.used,
                        _ if weight == Weight::FillsGaps || is_defined => continue,
                        Some(false) if comparison.0.is_constant() || comparison.2.is_constant() => {
                            &mut self.reading.broken
                        }
                        _ => &mut self.reading.unknown,
                    };
                    noted.insert(claim.sentence);
                }
            }
            Says::Either(first, second) if weight == Weight::Sure => {
                self.whole(claim, first, |context, draft| context.either(draft, first, second));
            }
            Says::Provided(condition, chain) if weight == Weight::Sure => {
                // Where the condition cannot be read, it is safe to demand the rest always.
                if !self.whole(claim, chain, |context, draft| context.provided(draft, condition, chain)) {
                    self.reading.unknown.remove(&claim.sentence);
                    self.formula(&Claim { says: Says::Chain(chain.clone()), ..*claim }, reach, weight);
                    self.reading.unknown.extend(self.reading.broken.take(&claim.sentence));
                }
            }
            Says::ForSome(chain, op) if weight == Weight::Sure => {
                self.whole(claim, chain, |context, draft| context.for_some(draft, chain, *op));
            }
            _ => {}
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
                outcome = Some(is_kept || outcome == Some(true));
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

    fn words(&mut self, claim: &Claim) {
        let sentence = &self.resolver.claims.sentences[claim.sentence];
        let is_used = match &claim.says {
            Says::InWords(what, op, limit) => {
                let is_sure = sentence.section == Section::Constraints
                    || sentence.section == Section::Input
                        && (claims::is_a_guarantee(sentence) || what.calls(Function::Sum) || *op == Op::Eq);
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
            Says::HasForm(number) => {
                let layout = self.draft.layout;
                let form = layout.forms.iter().find(|(_, tag)| *tag == number.to_string());
                let rule = form.map(|(line, tag)| Rule::HasForm(*line, tag.clone()));
                let first = layout
                    .fields
                    .iter()
                    .rfind(|field| field.rows().is_some() && field.id.place == 0 && field.is_integer());
                let by_value = first.filter(|_| layout.forms.is_empty()).and_then(|first| {
                    let count = Term::Call(
                        Function::Count,
                        vec![Term::binary(Op::Eq, first.id.value(), Term::Int(*number as i128))],
                    );
                    Rule::on_whole(layout, Term::binary(Op::Ge, count, Term::Int(1)))
                });
                self.draft.state(rule.or(by_value))
            }
            Says::Decimals(most) => {
                let reals: Vec<_> = self
                    .draft
                    .kinds
                    .iter()
                    .filter(|(_, kind)| **kind == Kind::Real)
                    .map(|(id, _)| Rule::Decimals(*id, *most))
                    .collect();
                reals.into_iter().filter(|rule| self.draft.state(rule.clone())).count() > 0
            }
            _ => false,
        };
        self.reading.used.extend(is_used.then_some(claim.sentence));
    }

    fn counts_tests(&self, field: &Field) -> bool {
        let mention = self.resolver.naming.mention(field.id).filter(|_| self.draft.layout.fields[0].id == field.id);
        let sentence = mention.map(|mention| &self.resolver.claims.sentences[mention.sentence]);
        self.draft.layout.is_count(field.id) && sentence.is_some_and(claims::is_about_all_tests)
    }

    /// The values, or the lengths, that a sentence without names may bound: those with no bound on that side yet.
    fn open_fields(&self, sentence: usize, measure: Measure, side: Side) -> Vec<Ref> {
        let what = |field: &Field| match (measure, self.draft.kind(field.id)) {
            (Measure::Length | Measure::TotalLength, Kind::Text) => Some(Ref::Length(field.id)),
            (Measure::Length, _) if field.list == Some(Count::Rest) => Some(Ref::Length(field.id)),
            (Measure::TotalLength, _) | (_, Kind::Text) => None,
            (Measure::Count, _) if !self.draft.layout.is_count(field.id) => None,
            (Measure::Value | Measure::Magnitude, _) if self.counts_tests(field) => None,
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

    /// Bounds on what has no name go to the fields that lack them: one to each if their numbers agree, and else each to all.
    fn unnamed(&mut self, claims: &[&Claim]) {
        let unnamed = claims.iter().filter_map(|claim| match &claim.says {
            Says::Unnamed(measure, bounds) => Some((claim.sentence, *measure, bounds)),
            _ => None,
        });
        let has_upper = |bounds: &[(Op, Formula)]| bounds.iter().any(|(op, _)| matches!(op, Op::Le | Op::Lt));
        let (upper, lower): (Vec<_>, Vec<_>) = unnamed.partition(|(.., bounds)| has_upper(bounds));
        let open: Vec<_> =
            upper.iter().map(|&(sentence, measure, _)| self.open_fields(sentence, measure, Side::High)).collect();
        let before = self.draft.facts.len();
        let all = open.last().filter(|all| upper.len() > 1 && all.len() == upper.len());
        let mut pairs = all.into_iter().flatten().zip(&upper);
        if all.is_none()
            || !pairs.all(|(what, &(sentence, measure, bounds))| self.bound_unnamed(sentence, measure, bounds, what))
        {
            self.draft.facts.truncate(before);
            let mut settled = Vec::new();
            for (&(sentence, measure, bounds), fields) in upper.iter().zip(&open) {
                // "Both are at most 50" is about the names just before it, and later bounds are not.
                let is_just_named = |what: &&Ref| {
                    let mention = what.field().and_then(|id| self.resolver.naming.mention(id));
                    let is_scalar = what.field().is_some_and(|id| !self.draft.layout.field(id).is_many());
                    is_scalar && mention.is_some_and(|mention| mention.sentence + 1 == sentence)
                };
                let named: Vec<_> = fields.iter().filter(is_just_named).cloned().collect();
                let is_all = claims::is_about_all_values(&self.resolver.claims.sentences[sentence]);
                let fields: Vec<_> = if named.is_empty() || is_all { fields } else { &named }
                    .iter()
                    .filter(|what| !settled.contains(*what))
                    .cloned()
                    .collect();
                settled.extend(named);
                // Constants only narrow each other, but "from 1 to N" and "from 1 to K" are about different things.
                let is_constant = bounds.iter().all(|(_, limit)| limit.is_constant());
                let has_size =
                    |what: &Ref| self.draft.stated(what, Side::High).iter().any(|bound| !bound.term.is_constant());
                let fields: Vec<_> = fields.iter().filter(|what| is_constant || !has_size(what)).collect();
                let kept: Vec<_> =
                    fields.iter().copied().filter(|what| self.bound_unnamed(sentence, measure, bounds, what)).collect();
                if kept.is_empty() {
                    // "Positive, or 0 where there is no road."
                    let upper: Vec<_> =
                        bounds.iter().filter(|(op, _)| matches!(op, Op::Le | Op::Lt)).cloned().collect();
                    let has_zero = self.resolver.claims.sentences[sentence].has_number(0);
                    for what in fields.iter().filter(|_| has_zero) {
                        self.bound_unnamed(sentence, measure, &upper, what);
                    }
                }
                if kept.len() > 1 && is_constant {
                    self.draft.loosely_bounded.extend(kept.into_iter().filter_map(Ref::field));
                }
            }
        }
        for &(sentence, _, bounds) in upper.iter().filter(|(_, measure, _)| *measure == Measure::Value) {
            self.bound_digits(sentence, bounds);
        }
        for (sentence, measure, bounds) in lower {
            for what in self.open_fields(sentence, measure, Side::Low) {
                self.bound_unnamed(sentence, measure, bounds, &what);
            }
        }
    }

    /// Bounds on the cells of a grid of digits give its alphabet.
    fn bound_digits(&mut self, sentence: usize, bounds: &[(Op, Formula)]) {
        let allows = |digit: &i128| {
            bounds
                .iter()
                .all(|(op, limit)| limit.value(&|_| None).is_some_and(|limit| op.apply(*digit, limit) == Ok(1)))
        };
        let digits: Vec<_> = (0..10).filter(allows).filter_map(|digit| char::from_digit(digit as u32, 10)).collect();
        for field in self.resolver.nearby(self.draft, sentence).into_iter().filter(|_| !allows(&10)) {
            let is_open = self.draft.kind(field.id) == Kind::Text && self.draft.domain(field).is_none();
            if is_open && self.draft.state(Rule::Domain(field.id, Domain::Alphabet(digits.clone()))) {
                self.reading.used.insert(sentence);
            }
        }
    }

    fn bound_unnamed(&mut self, sentence: usize, measure: Measure, bounds: &[(Op, Formula)], what: &Ref) -> bool {
        let term = Term::Leaf(what.clone());
        let mut rules = Vec::new();
        for (op, limit) in bounds {
            let Some(limit) = self.resolver.expr(self.draft, limit, what.field()).filter(|limit| *limit != term) else {
                continue;
            };
            let is_late = limit.leaves().iter().any(|leaf| leaf.field() >= what.field());
            match measure {
                _ if is_late || *op == Op::Eq && matches!(what, Ref::Value(_)) => return false,
                Measure::Total => return false,
                Measure::TotalLength => {
                    let condition = Term::binary(*op, Term::Call(Function::Sum, vec![term.clone()]), limit);
                    rules.push(Rule::Require { condition, depth: 0 });
                }
                Measure::Magnitude => {
                    rules.extend([
                        Rule::Compare(limit.clone().negated(), *op, term.clone()),
                        Rule::Compare(term.clone(), *op, limit),
                    ]);
                }
                Measure::Value | Measure::Count | Measure::Length => {
                    rules.push(Rule::Compare(term.clone(), *op, limit))
                }
            }
        }
        let is_kept = self.draft.try_all(rules, Source::Statement);
        self.reading.used.extend(is_kept.then_some(sentence));
        is_kept
    }

    fn promises(&mut self) {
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
            if !is_repeated && self.draft.promise(&self.resolver, sentence, promise, names) {
                self.reading.used.insert(sentence);
                kept.extend(
                    (shape(promise).is_some() && promise != Promise::Directed || promise == Promise::DistinctPairs)
                        .then_some(sentence),
                );
            }
        }
        for claim in claims {
            if let Says::Occurs(letter, op, count) = &claim.says
                && (self.resolver.claims.section(claim) != Section::Legend
                    || self.draft.layout.fields.iter().any(Field::is_many))
                && self.draft.occurs(*letter, *op, count)
            {
                self.reading.used.insert(claim.sentence);
            }
        }
    }
}

impl Draft<'_> {
    fn occurs(&mut self, letter: char, op: Op, count: &Formula) -> bool {
        let Some(count) = count.replace(&mut |_| None) else { return false };
        let layout = self.layout;
        let has_it = |field: &&Field| field.words().any(|word| word.text.contains(letter)) && !field.is_number();
        layout
            .fields
            .iter()
            .filter(has_it)
            .any(|field| self.state(Rule::occurs(layout, field.id, letter, op, count.clone())))
    }

    /// Gives each string the length that a field, or a count of the statement, has in every sample.
    pub(super) fn add_lengths(&mut self, resolver: &Resolver) {
        let layout = self.layout;
        for field in layout.fields.iter().filter(|field| field.list.is_none()) {
            let what = Ref::Length(field.id);
            let is_tied = self
                .rules()
                .any(|rule| matches!(rule, Rule::Compare(a, Op::Eq, b) if [a, b].contains(&&field.id.length())));
            if self.kind(field.id) != Kind::Text || is_tied {
                continue;
            }
            let drawn = resolver.naming.mention(field.id).and_then(|mention| {
                let last = resolver.expr(self, mention.extents.last()?, Some(field.id))?;
                let counts_rows =
                    mention.extents.len() == 1 && field.rows().is_some_and(|rows| rows.count.given() == Some(&last));
                (!counts_rows).then_some(last)
            });
            if drawn.is_some_and(|length| self.state(Rule::Compare(field.id.length(), Op::Eq, length))) {
                continue;
            }
            let varies = self.seen(&what, Side::Low) != self.seen(&what, Side::High);
            let is_character = self.seen(&what, Side::High) == Some(Term::Int(1));
            if is_character || self.is_stated(&what, Side::High) && (!varies || field.words().count() < 3) {
                continue;
            }
            let mut earlier: Vec<_> = layout.fields.iter().filter(|other| field.sees(other)).collect();
            earlier.sort_by_key(|other| {
                (self.is_length(other.id) || layout.is_count(other.id), self.kind(other.id) == Kind::Text)
            });
            let plain = earlier
                .iter()
                .map(|other| if self.kind(other.id) == Kind::Text { other.id.length() } else { other.id.value() });
            let plain: Vec<_> = plain.collect();
            let derived = plain
                .iter()
                .flat_map(|size| [size.plus(-1), Term::binary(Op::Mul, Term::Int(2), size.clone()), size.plus(1)]);
            let mut lengths = plain.iter().cloned().chain(derived.filter(|_| varies || field.rows().is_some()));
            if let Some(length) = lengths.find(|length| field.has_length(length)) {
                let is_said = resolver.claims.counts.iter().any(|(count, of)| {
                    *of == Counted::Values && resolver.expr(self, count, Some(field.id)).as_ref() == Some(&length)
                });
                self.try_all(
                    [Rule::Compare(field.id.length(), Op::Eq, length)],
                    if is_said { Source::Statement } else { Source::Samples },
                );
            }
        }
    }

    fn is_length(&self, id: FieldId) -> bool {
        self.rules().any(
            |rule| matches!(rule, Rule::Compare(Term::Leaf(Ref::Length(_)), Op::Eq, length) if *length == id.value()),
        )
    }
}
