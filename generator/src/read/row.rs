//! Reads the numbers or characters that one field has on one line.

use super::scanner::{Layout, Scanner};
use super::{token, violation};
use crate::forms::decimal::{self, Misread};
use crate::model::{Expr, Field, Form, MAX_VALUES, Range};
use crate::syntax::clip;
use crate::walk::{Allowed, Bounds, Request, Walked, element_name};

/// One line's worth of a field.
pub(super) struct Row<'r> {
    pub(super) field: &'r Field,
    pub(super) request: &'r Request,
    pub(super) values: &'r mut Vec<i64>,
    /// Where in `values` the array began.
    pub(super) start: usize,
    /// Its place, if it is one element of an array that is read as rows.
    pub(super) place: Option<usize>,
    /// If not, any number and any word will do.
    pub(super) is_bounded: bool,
}

impl Row<'_> {
    pub(super) fn read(&mut self, scanner: &mut Scanner) -> Walked {
        if self.field.is_text() { self.read_text(scanner) } else { self.read_numbers(scanner) }
    }

    fn read_numbers(&mut self, scanner: &mut Scanner) -> Walked {
        let Bounds { lo: least, hi: most } = self.request.length;
        let mut count = 0;
        while count < least || count < most.min(MAX_VALUES as i64 + 1) && !scanner.at_line_end() {
            let text = token(scanner, || self.next_name())?;
            let value = match self.field.is_integer() {
                true => self.integer(text, scanner.layout),
                false if self.field.words.is_empty() => self.real(text, scanner.layout),
                false => self.word(text),
            };
            let value = value.map_err(|problem| violation(format!("{} {problem}", self.next_name())))?;
            self.values.push(value);
            count += 1;
        }
        Ok(())
    }

    fn integer(&self, text: &str, layout: Layout) -> Result<i64, String> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let is_canonical = !text.starts_with('+') && (text == "0" || !digits.starts_with('0'));
        match text.parse::<i64>() {
            Ok(value) if layout == Layout::Strict && !is_canonical => Err(self.miswritten(text, value)),
            Ok(value) if self.may_be(value) => Ok(value),
            _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(format!("is `{}`, which is not an integer", clip(text)))
            }
            _ => Err(self.outside(text)),
        }
    }

    fn real(&self, text: &str, layout: Layout) -> Result<i64, String> {
        match decimal::read(text, self.field.decimals) {
            Ok((value, false)) if layout == Layout::Strict => Err(self.miswritten(text, value)),
            Ok((value, _)) if self.may_be(value) => Ok(value),
            Ok(_) | Err(Misread::TooLarge) => Err(self.outside(text)),
            Err(Misread::TooFine) => {
                Err(format!("is {}, with more than {} decimals", clip(text), self.field.decimals.most))
            }
            Err(Misread::NoNumber) => Err(format!("is `{}`, which is not a number", clip(text))),
        }
    }

    fn word(&self, text: &str) -> Result<i64, String> {
        let allowed = (0..).zip(&self.field.words).filter(|&(place, _)| self.request.range.contains(place));
        let place = allowed.clone().find(|(_, word)| *word == text).map(|(place, _)| place);
        place.or((!self.is_bounded).then_some(0)).ok_or_else(|| {
            let words: Vec<_> = allowed.map(|(_, word)| word.as_str()).collect();
            format!("is `{}`, which is not one of {}", clip(text), clip(&words.join(", ")))
        })
    }

    /// The rules on a field say better why a value is not in a set.
    fn may_be(&self, value: i64) -> bool {
        !self.is_bounded
            || self.request.range.contains(value)
            || matches!(self.request.allowed, Allowed::Parts(_) | Allowed::Members)
    }

    fn miswritten(&self, text: &str, value: i64) -> String {
        format!("is written `{}`; write {}", clip(text), self.field.show(value))
    }

    fn outside(&self, text: &str) -> String {
        let Bounds { lo, hi } = self.request.range;
        format!("is {}, outside {}", clip(text), explained(&self.field.range, [lo, hi].map(|end| self.field.show(end))))
    }

    fn read_text(&mut self, scanner: &mut Scanner) -> Walked {
        let mut length = self.request.length;
        if !self.is_bounded && self.field.free_length().is_some() {
            length = Bounds { lo: length.lo.min(1), hi: i64::MAX };
        }
        let single_spaced: String;
        let text = match self.field.has_spaces() {
            true if scanner.layout == Layout::Strict => scanner.rest_of_line(),
            true => {
                single_spaced = Vec::from_iter(scanner.rest_of_line().split_whitespace()).join(" ");
                &single_spaced
            }
            false if length.hi == 0 || length.lo == 0 && scanner.at_line_end() => return Ok(()),
            false => token(scanner, || self.row_name())?,
        };
        let count = text.chars().count() as i64;
        if scanner.layout == Layout::Lenient && count == 1 && length.lo > 1 {
            return self.read_spaced(text, scanner);
        }
        if !length.contains(count) && matches!(self.field.form, Form::Big(_)) {
            let range = self.field.range.written.join("..");
            return Err(violation(format!("{} has {count} characters, and so is outside {range}", self.row_name())));
        }
        if !length.contains(count) {
            let wanted = match self.field.free_length() {
                Some(range) => {
                    format!("outside {}", explained(range, [length.lo, length.hi].map(|end| end.to_string())))
                }
                None => format!("not {}", length.lo),
            };
            return Err(violation(format!("the length of {} is {count}, {wanted}", self.row_name())));
        }
        text.chars().try_for_each(|letter| self.push_letter(letter))
    }

    /// Reads characters that were typed with spaces between them.
    fn read_spaced(&mut self, first: &str, scanner: &mut Scanner) -> Walked {
        let name = self.row_name();
        let mut letters = first.to_owned();
        let mut count = 1;
        while count < self.request.length.lo && !scanner.at_line_end() {
            let text = token(scanner, String::new)?;
            count += text.chars().count() as i64;
            letters.push_str(text);
        }
        if !self.request.length.contains(count) {
            return Err(violation(format!("the length of {name} is {count}, not {}", self.request.length.lo)));
        }
        letters.chars().try_for_each(|letter| self.push_letter(letter))
    }

    fn push_letter(&mut self, letter: char) -> Walked {
        let Some(held) = self.field.held(u32::from(letter).into()).or((!self.is_bounded).then_some(0)) else {
            let alphabet: String = self.field.alphabet.iter().collect();
            let (found, alphabet) = (clip(&letter.to_string()), clip(&alphabet));
            return Err(violation(format!("{} is `{found}`, which is not in \"{alphabet}\"", self.next_name())));
        };
        self.values.push(held);
        Ok(())
    }

    fn next_name(&self) -> String {
        let name = element_name(self.field, self.request.dims, self.values.len() - self.start);
        self.place.map_or(name.clone(), |place| format!("{name}[{place}]"))
    }

    fn row_name(&self) -> String {
        let name = self.next_name();
        name.rsplit_once('[').map_or(name.as_str(), |(row, _)| row).to_owned()
    }
}

/// `1..5`, or `1..N (here 1..5)` where the bounds depend on other fields.
fn explained(range: &Range, [lo, hi]: [String; 2]) -> String {
    let [lo_text, hi_text] = &range.written;
    if lo_text.is_empty() || matches!((&range.lo, &range.hi), (Expr::Int(_), Expr::Int(_))) {
        format!("{lo}..{hi}")
    } else {
        format!("{lo_text}..{hi_text} (here {lo}..{hi})")
    }
}
