//! Regularities of strings: a fixed vocabulary or form, balanced brackets, and characters that come once.

use std::collections::BTreeSet;

use super::{ALWAYS, NOTABLE, Observer};
use crate::guess::draft::bounds::Side;
use crate::guess::draft::kinds::class;
use crate::guess::draft::rule::{Domain, Rule};
use crate::guess::draft::shapes::brackets;
use crate::guess::layout::{Count, Field, Ref, Word};
use crate::guess::term::Term;
use crate::syntax::Op;

impl Observer<'_, '_> {
    pub(super) fn text(&mut self, field: &Field) {
        let words: Vec<&Word> = field.words().collect();
        let is_string = field.list != Some(Count::Rest) && words.iter().any(|word| word.length() > 1);
        let is_counted =
            self.draft.stated(&Ref::Length(field.id), Side::High).iter().any(|bound| !bound.term.is_constant());
        let different: BTreeSet<_> = words.iter().map(|word| word.text.clone()).collect();
        if is_string && !is_counted {
            let is_vocabulary =
                different.len() <= 6 && words.len() >= 2 * different.len() && !field.is_number() && self.is_open(field);
            let vocabulary = is_vocabulary.then(|| Domain::Words(different.iter().cloned().collect()));
            let [least, most] = [Side::Low, Side::High].map(|side| self.draft.bound(&Ref::Length(field.id), side).term);
            let may_have_form = least == most || !self.draft.is_stated(&Ref::Length(field.id), Side::High);
            let domain = vocabulary.or_else(|| pattern(&words).filter(|_| may_have_form).map(Domain::Pattern));
            if self.assume(domain.map(|domain| Rule::Domain(field.id, domain))) {
                return;
            }
        }
        if is_string && is_counted {
            let form = pattern(&words).map(|pattern| Rule::Domain(field.id, Domain::Pattern(pattern)));
            let in_words = format!("{} has the form that it has in the samples", self.name(field));
            self.note(field, words.len() as f32 * NOTABLE, in_words, form.into_iter().collect());
        }
        let in_words = format!("{} is balanced", self.name(field));
        self.note(field, letters(field) as f32 / 2.0, in_words, brackets(field).into_iter().collect());
        if is_string {
            self.digits(field);
            self.markers(field);
        }
        if is_string && !is_counted && field.rows().is_some() && different.len() > 2 {
            let (in_words, rule) = (format!("no {} comes twice", self.name(field)), self.draft.all_differ(&[field.id]));
            self.note(field, (words.len() as f32 / 3.0).min(NOTABLE), in_words, rule.into_iter().collect());
        }
    }

    fn digits(&mut self, field: &Field) {
        let seen = field.letters();
        let has_all_digits = matches!(self.draft.domain(field), Some((Domain::Alphabet(all), _)) if all.len() == 10);
        // Long strings of two digits are not written by chance.
        if has_all_digits && seen.len() == 2 && letters(field) >= 10 {
            self.assume([Rule::Domain(field.id, Domain::Alphabet(seen.iter().copied().collect()))]);
        }
        if field.is_number() && seen.contains(&'0') && field.rows().is_none() {
            let weight = (field.words().count() as f32).min(NOTABLE);
            self.note_rule(field, weight, Rule::no_leading_zero(self.draft.layout, field.id));
        }
    }

    /// A start and a goal are marked once in every maze.
    fn markers(&mut self, field: &Field) {
        let seen = field.letters();
        let wholes = if field.rows().is_some() { field.groups().len() } else { field.words().count() };
        let is_maze = field.rows().is_some() && seen.iter().any(|letter| !letter.is_alphanumeric());
        for &letter in seen.iter().filter(|_| seen.len() <= 6 && letters(field) >= 6 * wholes) {
            let times = field.words().map(|word| word.text.matches(letter).count()).sum::<usize>();
            if times == wholes || times == 2 * wholes && wholes > 1 && letter.is_alphabetic() {
                let weight = if is_maze && !"#.".contains(letter) && (wholes > 1 || letter.is_uppercase()) {
                    ALWAYS
                } else {
                    2.0 * (wholes - 1) as f32
                };
                let each = Term::Int((times / wholes) as i128);
                self.note_rule(field, weight, Rule::occurs(self.draft.layout, field.id, letter, Op::Eq, each));
            }
        }
    }
}

/// How many characters the samples have for it.
fn letters(field: &Field) -> usize {
    field.words().map(Word::length).sum()
}

/// A pattern for words such as `12:30` or `e4`, which have the same kind of character in each place.
fn pattern(words: &[&Word]) -> Option<String> {
    let shape = |word: &Word| word.text.chars().map(class).collect::<Vec<_>>();
    let common = shape(words.first()?);
    let is_mixed = common.contains(&'0') && common.iter().any(|&class| class != '0');
    if !is_mixed
        || common.len() > 20
        || words.iter().any(|word| shape(word) != common)
        || words.len() < 2 && common.len() > 10
    {
        return None;
    }
    let place = |at: usize| {
        let letters = || words.iter().filter_map(|word| word.text.chars().nth(at));
        Some(match (letters().min()?, letters().max()?) {
            (least, most) if least < most => format!("[{least}-{most}]"),
            (only, _) if only.is_ascii_punctuation() && !":,<>".contains(only) => format!("\\{only}"),
            (only, _) => only.to_string(),
        })
    };
    (0..common.len()).map(place).collect()
}
