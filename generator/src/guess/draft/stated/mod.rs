//! Adds the claims of a statement to a draft, the surest first, and keeps track of those that it could not use.

mod formulas;
mod idioms;
mod lengths;
mod promises;
mod reading;
mod relations;
mod resolve;
mod spelling;
mod unnamed;

use formulas::Weight;
use reading::Reading;
use resolve::{Reach, Resolver};

use super::bounds::Side;
use super::rule::{Rule, Source};
use super::{Draft, USUAL_TESTS};
use crate::guess::claims::topics::{self, Topic};
use crate::guess::claims::{Claims, Measure, Says};
use crate::guess::layout::{FieldId, Ref};
use crate::guess::naming::Naming;
use crate::guess::statement::Section;
use crate::guess::term::Term;
use crate::syntax::Op;

struct Reader<'r, 'a> {
    draft: &'r mut Draft<'a>,
    resolver: Resolver<'r>,
    reading: Reading,
}

impl Draft<'_> {
    pub(in crate::guess) fn read(&mut self, claims: &Claims, naming: &Naming) -> Reading {
        let resolver = Resolver { claims, naming, lengths: Vec::new() };
        let mut reader = Reader { draft: self, resolver, reading: Reading::default() };
        let (legend, own): (Vec<_>, Vec<_>) = claims
            .claims
            .iter()
            .partition(|claim| claims.section(claim) == Section::Legend && !claims.is_a_promise(claim.sentence));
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
        reader.idioms();
        reader.demand_forms();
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

    /// Where it is not clear which kind of query has to occur, an input with all kinds is safe.
    fn demand_forms(&mut self) {
        let forms = &self.draft.layout.forms;
        for (number, sentence) in self.resolver.claims.sentences.iter().enumerate() {
            let is_read = self.reading.topics.contains(&(number, Topic::Amount));
            if !forms.is_empty() && !is_read && topics::demands_a_query(sentence) {
                self.reading.guard(number, forms.iter().map(|(line, tag)| Rule::HasForm(*line, tag.clone())).collect());
                self.reading.keep(number, Topic::Amount);
            }
        }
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
