//! A description in the making: a layout, and facts about its fields. A fact is added only if the description
//! still reads every sample with it.

mod bounds;
mod extremes;
mod kinds;
mod limits;
mod regularities;
mod rule;
mod shapes;
mod stated;
mod unread_forms;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use extremes::Extremes;
use kinds::Kind;
pub(super) use regularities::Regularity;
pub(super) use rule::Source;
use rule::{Domain, Fact, Mark, Rule};

use super::claims::Claims;
use super::evidence::Evidence;
use super::layout::{Field, FieldId, Layout};
use super::naming::{self, Naming};
use crate::Spec;

/// How many tests an input may have, where a statement does not say.
const USUAL_TESTS: i128 = 100;

#[derive(Clone)]
pub(super) struct Draft<'a> {
    layout: &'a Layout,
    samples: &'a [&'a str],
    names: BTreeMap<FieldId, String>,
    kinds: BTreeMap<FieldId, Kind>,
    extremes: BTreeMap<FieldId, Extremes>,
    /// False if there is only an input that is to be shrunk, whose sizes say nothing of the least that are valid.
    has_samples: bool,
    facts: Vec<Fact>,
    /// The fields whose only bounds may have been meant for another field.
    loosely_bounded: BTreeSet<FieldId>,
}

impl<'a> Draft<'a> {
    /// No draft has more facts, which bounds the time that it takes.
    const MOST_FACTS: usize = 150;

    pub(super) fn new(layout: &'a Layout, evidence: &'a Evidence, naming: &Naming, claims: &Claims) -> Draft<'a> {
        let kinds: BTreeMap<_, _> =
            layout.fields.iter().map(|field| (field.id, kinds::of(layout, field, naming, claims))).collect();
        Draft {
            layout,
            samples: evidence.texts(),
            names: naming::identifiers(layout, naming),
            extremes: layout.fields.iter().map(|field| (field.id, Extremes::of(field, kinds[&field.id]))).collect(),
            kinds,
            has_samples: evidence.samples() > 0,
            facts: Vec::new(),
            loosely_bounded: BTreeSet::new(),
        }
    }

    fn kind(&self, id: FieldId) -> Kind {
        self.kinds[&id]
    }

    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.facts.iter().map(|fact| &fact.rule)
    }

    fn domain(&self, field: &Field) -> Option<(&Domain, Source)> {
        self.facts.iter().rev().find_map(|fact| match &fact.rule {
            Rule::Domain(id, domain) if *id == field.id => Some((domain, fact.source)),
            _ => None,
        })
    }

    fn marks(&self, field: &Field) -> BTreeSet<Mark> {
        let marks = self.rules().filter_map(|rule| match *rule {
            Rule::Marked(id, mark) if id == field.id => Some(mark),
            _ => None,
        });
        marks.collect()
    }

    fn has_statement(&self) -> bool {
        self.facts.iter().any(|fact| fact.source == Source::Statement)
    }

    /// The description, if it is one and reads every sample.
    pub(super) fn spec(&self) -> Option<Spec> {
        self.parse().filter(|spec| self.samples.iter().all(|sample| spec.read(sample).is_ok()))
    }

    fn parse(&self) -> Option<Spec> {
        Spec::parse(super::ORIGIN, &self.write()).ok().filter(|_| self.rules().all(|rule| self.can_write(rule)))
    }

    /// Whether the language can say this of the fields, true or not.
    fn can_say(&self, rules: Vec<Rule>) -> bool {
        let mut with = self.clone();
        with.facts.extend(rules.into_iter().map(|rule| Fact { rule, source: Source::Statement }));
        with.parse().is_some() || with.facts.iter().skip(self.facts.len()).all(|fact| self.is_plain_bound(&fact.rule))
    }

    /// Such a bound can leave its field no value at all, which the language refuses.
    fn is_plain_bound(&self, rule: &Rule) -> bool {
        let Rule::Compare(a, op, b) = rule else { return false };
        self.is_bound(a, *op, b) && [a, b].iter().any(|side| side.constant().is_some_and(f64::is_finite))
    }

    /// Adds all the rules or none, and says which.
    fn try_all(&mut self, rules: impl IntoIterator<Item = Rule>, source: Source) -> bool {
        let before = self.facts.len();
        let mut is_any = false;
        for rule in rules {
            is_any = true;
            match self.facts.iter_mut().find(|known| known.rule == rule) {
                Some(known) if source == Source::Statement => known.source = source,
                Some(_) => {}
                None => self.facts.push(Fact { rule, source }),
            }
        }
        let fits =
            is_any && (self.facts.len() == before || self.facts.len() <= Self::MOST_FACTS && self.spec().is_some());
        if !fits {
            self.facts.truncate(before);
        }
        fits
    }

    /// Adds a rule of the statement, if the samples keep to it.
    fn state(&mut self, rule: impl Into<Option<Rule>>) -> bool {
        self.try_all(rule.into(), Source::Statement)
    }
}
