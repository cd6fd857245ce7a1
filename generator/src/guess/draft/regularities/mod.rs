//! What all the samples have in common, although nothing was read that demands it.
//!
//! A regularity has a weight: about how many tosses of a coin it would take to hit on it by chance. One that is heavy
//! enough goes into the description. A lighter one is only remembered, to tell a safe counterexample from a
//! doubtful one.

mod numbers;
mod shapes;
mod text;

use std::collections::BTreeSet;

use super::bounds::Side;
use super::rule::{Domain, Mark, Rule, Source};
use super::{Draft, Kind};
use crate::Spec;
use crate::guess::layout::{Field, FieldId, Ref};
use crate::guess::term::Term;

/// Something that all the samples keep to, and the description does not demand.
#[derive(Clone, Debug)]
pub(in crate::guess) struct Regularity {
    pub(in crate::guess) in_words: String,
    /// The description with the regularity.
    pub(in crate::guess) spec: Spec,
    rules: Vec<Rule>,
}

/// A regularity while the description may still change.
pub(in crate::guess) struct Candidate {
    in_words: String,
    rules: Vec<Rule>,
}

/// From this weight on, a regularity is assumed where there is no statement.
const WITHOUT_STATEMENT: f32 = 1.0;
/// And from this, of a field that the statement does not bound. Of one that it does, the statement has the last word.
const WITHOUT_BOUNDS: f32 = 12.0;
/// A lighter regularity of a bounded field is forgotten, unless the statement was not wholly understood.
/// Under a formal list of constraints that was, so is any other.
const NOTABLE: f32 = 5.0;
const ALWAYS: f32 = f32::INFINITY;

struct Observer<'d, 'a> {
    draft: &'d mut Draft<'a>,
    /// The fields that the statement does not bound.
    open: BTreeSet<FieldId>,
    notable: f32,
    candidates: Vec<Candidate>,
}

impl<'a> Draft<'a> {
    /// Adds the regularities that are assumed, and returns the others.
    pub(in crate::guess) fn observe(&mut self, is_in_doubt: bool, is_formal: bool) -> Vec<Candidate> {
        let layout = self.layout;
        let is_open = |field: &&Field| match self.kind(field.id) {
            Kind::Text => self.domain(field).is_none(),
            _ => self.domain(field).is_none() && !self.is_stated(&Ref::Value(field.id), Side::High),
        };
        let open = layout.fields.iter().filter(is_open).map(|field| field.id).collect();
        let notable = match (is_in_doubt, is_formal) {
            (true, _) => WITHOUT_STATEMENT,
            (false, true) => ALWAYS,
            (false, false) => NOTABLE,
        };
        let mut observer = Observer { draft: self, open, notable, candidates: Vec::new() };
        observer.graphs();
        for field in layout.fields.iter().take(24) {
            let is_vertex = field
                .rows()
                .and_then(|rows| observer.draft.graph(rows.id))
                .is_some_and(|edges| edges.ends.contains(&field.id));
            match observer.draft.kind(field.id) {
                Kind::Text => observer.text(field),
                _ if is_vertex || observer.draft.domain(field).is_some() => {}
                _ => observer.numbers(field),
            }
            observer.grid(field);
            observer.border(field);
            observer.single_cell(field);
            observer.taken_from_earlier(field);
        }
        observer.candidates
    }

    /// Those of the regularities that the finished description can have and lacks.
    pub(in crate::guess) fn regularities(&self, candidates: Vec<Candidate>) -> Vec<Regularity> {
        let own = self.spec().map(|spec| spec.to_string());
        let regularity = |Candidate { in_words, rules }| {
            let mut with = self.clone();
            let spec = with.try_all(rules.clone(), Source::Samples).then(|| with.spec())??;
            (Some(spec.to_string()) != own).then_some(Regularity { in_words, spec, rules })
        };
        candidates.into_iter().filter_map(regularity).take(12).collect()
    }

    /// The description with rules under which a sentence is sure to hold. The samples need not keep to them.
    pub(in crate::guess) fn guarded(&self, in_words: String, rules: Vec<Rule>) -> Option<Regularity> {
        let mut with = Draft { samples: &[], ..self.clone() };
        let spec = with.try_all(rules.clone(), Source::Samples).then(|| with.spec())??;
        Some(Regularity { in_words, spec, rules })
    }

    /// The description with as many of these regularities as leave it able to generate.
    pub(in crate::guess) fn with_regularities<'r>(
        &self,
        regularities: impl IntoIterator<Item = &'r Regularity>,
    ) -> Option<Spec> {
        let mut cautious = Draft { samples: &[], ..self.clone() };
        for regularity in regularities {
            let mut more = cautious.clone();
            if more.try_all(regularity.rules.clone(), Source::Samples) && more.generates() {
                cautious = more;
            }
        }
        cautious.spec().filter(|_| cautious.facts.len() > self.facts.len())
    }
}

impl Observer<'_, '_> {
    fn name(&self, field: &Field) -> String {
        self.draft.names[&field.id].clone()
    }

    fn is_open(&self, field: &Field) -> bool {
        self.open.contains(&field.id)
    }

    /// Adds rules whatever their weight, if the samples keep to them.
    fn assume(&mut self, rules: impl IntoIterator<Item = Rule>) -> bool {
        self.draft.try_all(rules, Source::Samples)
    }

    /// Tells whether the samples have the regularity.
    fn note(&mut self, field: &Field, weight: f32, in_words: String, rules: Vec<Rule>) -> bool {
        let needed = match self.is_open(field) {
            _ if !self.draft.has_statement() => WITHOUT_STATEMENT,
            true => WITHOUT_BOUNDS,
            false => ALWAYS,
        };
        let notable = if self.is_open(field) { WITHOUT_STATEMENT } else { self.notable };
        if weight >= needed {
            return self.assume(rules);
        }
        let holds = weight >= notable && self.draft.clone().try_all(rules.clone(), Source::Samples);
        self.candidates.extend(holds.then_some(Candidate { in_words, rules }));
        holds
    }

    /// Names that were listed before, and a second order of the same values.
    fn taken_from_earlier(&mut self, field: &Field) {
        let layout = self.draft.layout;
        let values = |field: &Field| field.words().map(|word| word.text.clone()).collect::<BTreeSet<_>>();
        let is_name = self.draft.kind(field.id) == Kind::Text && field.words().all(|word| word.length() > 2);
        let is_source = |source: &&Field| {
            let is_alike = self.draft.kind(source.id) == self.draft.kind(field.id)
                && source.is_many()
                && source.id.line < field.id.line;
            let is_spread = self.draft.marks(source).contains(&Mark::Distinct)
                && source.words().any(|word| word.integer > Some(99));
            is_alike
                && values(field).len() > 2
                && values(field).is_subset(&values(source))
                && (is_name || is_spread && source.extent() == field.extent())
        };
        if let Some(source) = layout.fields.iter().find(is_source).filter(|_| field.is_many()) {
            let is_taken = self.assume([Rule::Domain(field.id, Domain::From(source.id))]);
            self.assume((is_taken && !is_name).then_some(Rule::Marked(field.id, Mark::Distinct)));
        }
    }

    fn note_rule(&mut self, field: &Field, weight: f32, rule: Option<Rule>) -> bool {
        let words = |rule: &Rule| match rule {
            Rule::Compare(a, op, b) => Some(self.draft.show(&Term::binary(*op, a.clone(), b.clone()))),
            Rule::Require { condition, .. } => Some(self.draft.show(condition)),
            Rule::Marked(id, mark) => Some(format!("{} is {}", self.draft.names[id], mark.word())),
            _ => None,
        };
        let in_words = rule.as_ref().and_then(words);
        rule.zip(in_words).is_some_and(|(rule, in_words)| self.note(field, weight, in_words, vec![rule]))
    }
}
