//! Draws a string that has a form: a pattern, brackets, a big integer, or one of some earlier words.

use super::Sampler;
use crate::editions::v2::tree;
use crate::forms::big::{self, BigRange};
use crate::model::{Form, Source};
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

    fn draw_word(&mut self, request: &Request, length: usize, env: &Env) -> Option<Vec<i64>> {
        let (field, Bounds { lo, hi }) = (&self.description.fields[request.id], request.length);
        match &field.form {
            Form::Pattern(pattern) => {
                let mut letters = self.letters(request, pattern.length_near(length, lo as usize, hi as usize)?, env);
                pattern.mend(&mut letters);
                Some(letters)
            }
            Form::Big(range) => Some(self.big_integer(request, range, length, env)),
            Form::From(source) => self.earlier_word(request, source, env),
            _ => {
                let (form, pairs) = (self.profile.form(self.rng), (length / 2).max((lo as usize).div_ceil(2)));
                Some(tree::brackets(self.rng, form, pairs, field.alphabet.len() / 2))
            }
        }
    }

    fn letters(&mut self, request: &Request, length: usize, env: &Env) -> Vec<i64> {
        let picker = self.picker(request.id);
        self.values(request, picker, request.dims_with_length(length), env)
    }

    fn big_integer(&mut self, request: &Request, range: &BigRange, length: usize, env: &Env) -> Vec<i64> {
        let mut number =
            big::spelled(&self.letters(&Request { range: Bounds { lo: 0, hi: 9 }, ..request.clone() }, length, env));
        let is_negative = length > 1 && range.lo[0] == b'-' && (range.hi[0] == b'-' || self.rng.percent(50));
        if is_negative {
            number[0] = b'-';
        }
        if let Some(first @ b'0') = number.get_mut(usize::from(is_negative)).filter(|_| length > 1) {
            *first = b'1';
        }
        // Of the numbers that are as long as 10^k, only that one is not above it.
        if !range.contains(&number) && request.length.lo < length as i64 && self.rng.percent(70) {
            number.pop();
        }
        range.nearest(&number)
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
