//! Fills in the conditions of idioms, and counts characters.

use super::Reader;
use crate::guess::claims::topics::{self, Topic};
use crate::guess::claims::{Claim, Extent, Fit, Idiom, Says};
use crate::guess::draft::Kind;
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Domain, Rule, Source, whole_depth};
use crate::guess::layout::{Field, Ref};
use crate::guess::statement::{Formula, Section};
use crate::guess::term::{Function, Term, quote};
use crate::syntax::Op;

impl<'a> Reader<'_, 'a> {
    pub(super) fn idioms(&mut self) {
        for claim in &self.resolver.claims.claims {
            match &claim.says {
                Says::Idiom(idiom) => self.idiom(claim.sentence, idiom),
                Says::Occurs(letter, op, count) if self.occurs(claim, *letter, *op, count) => {
                    self.reading.keep(claim.sentence, Topic::Amount);
                }
                _ => {}
            }
        }
    }

    fn idiom(&mut self, sentence: usize, idiom: &Idiom) {
        let rules: Vec<_> =
            self.subjects(sentence, idiom).into_iter().filter_map(|field| self.fill(sentence, idiom, field)).collect();
        let holds = |rule: &&Rule| self.draft.clone().try_all([(*rule).clone()], Source::Statement);
        let mut held: Vec<_> = rules.iter().filter(holds).cloned().collect();
        // A condition that asks more than the promise may ask more than the samples have.
        if idiom.condition.contains("{each}") && rules.len() == 1 {
            held = rules;
        }
        if held.is_empty() || idiom.fit == Fit::Exact && !self.draft.try_all(held.clone(), Source::Statement) {
            return;
        }
        if idiom.fit == Fit::Enough {
            self.reading.guard(sentence, held);
        }
        self.reading.used.insert(sentence);
        self.reading.idioms.push((sentence, idiom.span.clone()));
    }

    /// The fields that it names, or else the lists and texts that its sentence names, or else all that are nearby.
    fn subjects(&self, sentence: usize, idiom: &Idiom) -> Vec<&'a Field> {
        let (layout, said) = (self.draft.layout, &self.resolver.claims.sentences[sentence]);
        let fields = |names: &[_]| -> Vec<_> {
            names.iter().flat_map(|name| self.resolver.fields(name)).map(|id| layout.field(id)).collect()
        };
        if !idiom.subject.is_empty() {
            return fields(&idiom.subject);
        }
        let has_elements =
            |field: &&Field| field.is_many() && !layout.is_count(field.id) || self.draft.kind(field.id) == Kind::Text;
        let mut names = said.names_in(&said.text);
        names.extend(said.chains().flat_map(|chain| chain.symbols()).cloned());
        let mut named: Vec<_> = fields(&names).into_iter().filter(has_elements).collect();
        named.dedup_by_key(|field| field.id);
        let nearby = || self.resolver.nearby(self.draft, sentence).into_iter().filter(has_elements).take(8).collect();
        if named.is_empty() { nearby() } else { named }
    }

    fn fill(&self, sentence: usize, idiom: &Idiom, field: &Field) -> Option<Rule> {
        let draft = &*self.draft;
        let is_text = draft.kind(field.id) == Kind::Text;
        let other = idiom.other.as_ref().and_then(|name| self.resolver.field(name, Some(field.id)));
        let number = idiom.number.as_ref().and_then(|term| self.resolver.expr(draft, term, Some(field.id)));
        let [low, high] = [Side::Low, Side::High].map(|side| draft.bound(&Ref::Value(field.id), side).term);
        let size = |which: usize| Some(draft.show(&draft.dimensions(field)?[which]));
        let first = field.words().next()?.text.chars().next()?;
        let character = idiom.character.as_ref().filter(|text| !is_text || text.chars().count() == 1);
        let holes = [
            ("{a}", Some(draft.names[&field.id].clone())),
            ("{b}", other.map(|id| draft.names[&id].clone())),
            ("{n}", number.map(|number| draft.show(&number))),
            (
                "{c}",
                character
                    .and_then(|text| if is_text { Some(quote(text)) } else { Some(draft.show(&Term::number(text)?)) }),
            ),
            ("{i}", Some(draft.index_name(0).to_owned())),
            ("{most}", (!is_text).then(|| draft.show(&high))),
            ("{first letter}", is_text.then(|| quote(if first.is_uppercase() { "A" } else { "a" }))),
            ("{height}", size(0)),
            ("{width}", size(1)),
            ("{corner}", is_text.then(|| quote(&first.to_string()))),
        ];
        let mut text = idiom.condition.to_owned();
        for (hole, filling) in holes.into_iter().filter(|(hole, _)| idiom.condition.contains(hole)) {
            text = text.replace(hole, &filling?);
        }
        if idiom.condition.contains("{each}") {
            let values: Vec<_> = match (draft.domain(field), low, high) {
                (Some((Domain::Alphabet(letters), _)), ..) => letters.iter().map(|c| quote(&c.to_string())).collect(),
                (Some((Domain::Numbers(values), _)), ..) => values.iter().map(|value| draft.show(value)).collect(),
                (None, ..) if is_text => field.letters().iter().map(|letter| quote(&letter.to_string())).collect(),
                (None, Term::Int(0), Term::Int(1)) => vec!["0".to_owned(), "1".to_owned()],
                _ => return None,
            };
            let conditions: Vec<_> = values.iter().map(|value| text.replace("{each}", value)).collect();
            text = Some(conditions.join("; ")).filter(|_| values.len() <= 4)?;
        }
        let last = other.map(|id| draft.layout.field(id)).filter(|other| other.id > field.id).unwrap_or(field);
        (last.id.form == 0).then(|| Rule::Written {
            after: last.id,
            depth: self.depth(sentence, last, idiom.extent),
            text,
        })
    }

    /// How many repeats are around a condition on the values of a field.
    fn depth(&self, sentence: usize, field: &Field, extent: Extent) -> usize {
        let has_own_values = field.list.is_some() || self.draft.kind(field.id) == Kind::Text;
        let rows = field.rows().and_then(|rows| rows.count.given());
        let is_a_test = self.tests().is_some_and(|tests| rows == Some(&tests.value()));
        let is_of_each_row =
            extent == Extent::Row || is_a_test || topics::is_about_each_row(&self.resolver.claims.sentences[sentence]);
        if has_own_values && is_of_each_row { field.blocks.len() } else { whole_depth(field) }
    }

    fn occurs(&mut self, claim: &Claim, letter: char, op: Op, count: &Formula) -> bool {
        let layout = self.draft.layout;
        let is_of_story = self.resolver.claims.section(claim) == Section::Legend
            && !topics::is_an_explicit_guarantee(&self.resolver.claims.sentences[claim.sentence]);
        if is_of_story && (!count.is_constant() || op == Op::Le || !layout.fields.iter().any(Field::is_many)) {
            return false;
        }
        layout.fields.iter().filter(|field| field.letters().contains(&letter)).any(|field| {
            let Some(count) = self.resolver.expr(self.draft, count, Some(field.id)) else { return false };
            let is_it = Term::binary(Op::Eq, field.id.value(), Term::Text(letter.to_string()));
            let condition = Term::binary(op, Term::Call(Function::Count, vec![is_it]), count);
            let depth = self.depth(claim.sentence, field, Extent::Whole);
            self.draft.kind(field.id) == Kind::Text && self.draft.state(Rule::Require { condition, depth })
        })
    }
}
