//! Draws a string that has a form: a pattern, brackets, a big integer, or one of some earlier words.

use std::collections::HashSet;

use super::Sampler;
use crate::draw::distribution::{Distribution, DistributionKind};
use crate::draw::picker::Picker;
use crate::forms::brackets;
use crate::model::{Direction, FieldId, Form, Range, Source};
use crate::walk::{Bag, Bounds, Env, Request, Violation, Walked};

const TRIES: usize = 6;

impl Sampler<'_> {
    /// The string has about `length` characters, as its form allows.
    pub(super) fn word(&mut self, request: &Request, length: usize, env: &mut Env) -> Walked {
        let (id, field) = (request.id, &self.description.fields[request.id]);
        env.column_mut(id).push_array(request.dims_with_length(0), []);
        for tries in 0..TRIES {
            if tries > 0 {
                self.new_picker(id);
            }
            let word = self.draw_word(request, length, env).filter(|word| request.length.contains(word.len() as i64));
            let word =
                word.ok_or_else(|| Violation::new(field.span, format!("{} had no value of a fit length", field.name)))?;
            env.column_mut(id).replace_latest(word);
            if self.is_settled(id, env) || env.spend(length as u64).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// The whole of a sorted column of words, if nothing in its rows has a say in them.
    pub(super) fn sorted_words(&mut self, id: FieldId, count: usize, env: &Env) -> Option<Vec<Vec<i64>>> {
        let (fields, field) = (&self.description.fields, &self.description.fields[id]);
        let (direction, rows) = (field.word_order?, field.rows(fields)?);
        let is_free = field
            .dims
            .iter()
            .chain([&field.range])
            .flat_map(Range::reads)
            .all(|other| other < rows && !fields[other].is_state());
        let request = Request::new(env, id).ok().filter(|_| is_free && !field.distinct && field.order.is_none())?;
        let (mut words, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
        while words.len() < count && env.spend(1).is_ok() && misses < 20 * count + 1_000 {
            let length = if misses == 0 { self.size(id, request.length) } else { self.rng.within(request.length) };
            let word = self
                .draw_word(&request, length as usize, env)
                .filter(|word| request.length.contains(word.len() as i64))?;
            if self.plan.fields[id].key.is_none() || seen.insert(word.clone()) {
                words.push(word);
            } else {
                self.habits[id].picker = Some(Picker::plain(Distribution::plain(DistributionKind::Uniform)));
                misses += 1;
            }
        }
        words.sort_unstable_by(|a, b| {
            if direction == Direction::Up { field.compare_words(a, b) } else { field.compare_words(b, a) }
        });
        Some(words)
    }

    fn draw_word(&mut self, request: &Request, length: usize, env: &Env) -> Option<Vec<i64>> {
        let (field, Bounds { lo, hi }) = (&self.description.fields[request.id], request.length);
        match &field.form {
            Form::Pattern(pattern) => {
                let mut letters = self.letters(request, pattern.length_near(length, lo as usize, hi as usize)?, env);
                pattern.mend(&mut letters);
                Some(letters)
            }
            Form::Big(range) => {
                let digits = self.letters(&Request { range: Bounds { lo: 0, hi: 9 }, ..request.clone() }, length, env);
                Some(range.draw(self.rng, &digits, lo < length as i64))
            }
            Form::From(source) => self.earlier_word(request, source, env),
            Form::Brackets => {
                let (form, pairs) = (self.profile.tree(self.rng), (length / 2).max((lo as usize).div_ceil(2)));
                Some(brackets::draw(self.rng, form, pairs, field.alphabet.len() / 2))
            }
            Form::Any | Form::Set(_) | Form::Prime | Form::Parents(_) => Some(self.letters(request, length, env)),
        }
    }

    fn letters(&mut self, request: &Request, length: usize, env: &Env) -> Vec<i64> {
        let picker = self.picker(request.id);
        self.values(request, picker, request.dims_with_length(length), env)
    }

    fn earlier_word(&mut self, request: &Request, source: &Source, env: &Env) -> Option<Vec<i64>> {
        let (field, distribution) = (&self.description.fields[request.id], self.picker(request.id).distribution);
        let is_anywhere = self.has_collided(request.id);
        let pick = |bag: &Bag| {
            let places = Bounds { lo: 0, hi: bag.different().checked_sub(1)? as i64 };
            let place = if is_anywhere { self.rng.within(places) } else { distribution.draw(self.rng, places) };
            bag.member(place as usize)?.iter().map(|&letter| field.held(letter)).collect()
        };
        env.look_in(source, pick).ok()?
    }
}
