//! Adds the claims of a statement to a draft, the surest first, and keeps track of those that it could not use.

mod formulas;
mod lengths;
mod promises;
mod relations;
mod resolve;
mod spelling;
mod unnamed;

use std::collections::BTreeSet;

use formulas::Weight;
use resolve::{Reach, Resolver};

use super::bounds::Side;
use super::rule::{Rule, Source};
use super::{Draft, USUAL_TESTS};
use crate::infer::claims::{Claims, Measure, Says, topics};
use crate::infer::layout::{FieldId, Ref};
use crate::infer::naming::Naming;
use crate::infer::statement::Section;
use crate::infer::term::Term;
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
                Section::Constraints => {
                    sentence.quote.contains(char::is_alphanumeric) && !topics::is_only_about_types(sentence)
                }
                Section::Input => topics::is_a_promise(sentence),
                Section::Legend | Section::Output => topics::is_an_explicit_guarantee(sentence),
                _ => false,
            };
            // An alphabet whose size is in the input is wider in the description than it may be.
            let is_partial = sentence.section != Section::Legend && topics::has_variable_alphabet(sentence);
            is_partial
                || !self.broken.contains(&number)
                    && (self.unknown.contains(&number) || is_constraint && !self.used.contains(&number))
        };
        (0..claims.sentences.len()).filter(is_missed).collect()
    }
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
        reader.unnamed(&legend.into_iter().filter(|claim| is_likely_about_input(&claim.says)).collect::<Vec<_>>());
        let spelled = reader.draft.spell(&reader.resolver);
        reader.reading.used.extend(spelled);
        reader.draft.add_lengths(&reader.resolver);
        reader.promises();
        reader.bound_tests();
        reader.reading
    }
}

/// A story has many numbers, and few of those that name no field are about the input.
fn is_likely_about_input(says: &Says) -> bool {
    match says {
        Says::Unnamed(Measure::Length | Measure::Magnitude, _) => true,
        Says::Unnamed(_, bounds) => bounds.len() > 1 && bounds.iter().all(|(_, limit)| limit.is_constant()),
        _ => false,
    }
}

impl Reader<'_, '_> {
    /// The field that counts the tests, if one does.
    fn tests(&self) -> Option<FieldId> {
        let first = self.draft.layout.fields.first()?.id;
        let sentence = &self.resolver.claims.sentences[self.resolver.naming.mention(first)?.sentence];
        (self.draft.layout.is_count(first) && topics::is_about_all_tests(sentence)).then_some(first)
    }

    /// Statements often leave the number of tests open.
    fn bound_tests(&mut self) {
        if let Some(id) = self.tests().filter(|id| !self.draft.is_stated(&Ref::Value(*id), Side::High)) {
            let bounds = [(Op::Ge, 1), (Op::Le, USUAL_TESTS)];
            self.draft
                .try_all(bounds.map(|(op, limit)| Rule::Compare(id.value(), op, Term::Int(limit))), Source::Limits);
        }
    }
}
