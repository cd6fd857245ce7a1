//! Reads the numbers or characters that one field has on one line.

use super::scanner::{Layout, Scanner};
use super::{token, violation};
use crate::model::{Expr, Field, MAX_VALUES, Range};
use crate::syntax::clip;
use crate::walk::{Bounds, Request, Walked, element_name};

/// One line's worth of a field.
pub(super) struct Row<'r> {
    pub(super) field: &'r Field,
    pub(super) request: &'r Request,
    pub(super) values: &'r mut Vec<i64>,
    /// Where in `values` the array began.
    pub(super) start: usize,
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
            let value = self.number(text, scanner.layout)?;
            self.values.push(value);
            count += 1;
        }
        Ok(())
    }

    fn number(&self, text: &str, layout: Layout) -> Walked<i64> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let is_canonical = !text.starts_with('+') && (text == "0" || !digits.starts_with('0'));
        let problem = match text.parse::<i64>() {
            Ok(value) if layout == Layout::Strict && !is_canonical => {
                format!("is written `{}`; write {value}", clip(text))
            }
            Ok(value) if self.request.range.contains(value) => return Ok(value),
            _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("is `{}`, which is not an integer", clip(text))
            }
            _ => format!("is {}, outside {}", clip(text), explained(&self.field.range, self.request.range)),
        };
        Err(violation(format!("{} {problem}", self.next_name())))
    }

    fn read_text(&mut self, scanner: &mut Scanner) -> Walked {
        let length = self.request.length;
        if length.hi == 0 || length.lo == 0 && scanner.at_line_end() {
            return Ok(());
        }
        let text = token(scanner, || self.row_name())?;
        let count = text.chars().count() as i64;
        if scanner.layout == Layout::Lenient && count == 1 && length.lo > 1 {
            return self.read_spaced(text, scanner);
        }
        if !length.contains(count) {
            let wanted = match self.field.free_length() {
                Some(range) => format!("outside {}", explained(range, length)),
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
        let Some(held) = self.field.alphabet.iter().position(|&known| known == letter) else {
            let alphabet: String = self.field.alphabet.iter().collect();
            let (found, alphabet) = (clip(&letter.to_string()), clip(&alphabet));
            return Err(violation(format!("{} is `{found}`, which is not in \"{alphabet}\"", self.next_name())));
        };
        self.values.push(held as i64);
        Ok(())
    }

    fn next_name(&self) -> String {
        element_name(self.field, self.request.dims, self.values.len() - self.start)
    }

    fn row_name(&self) -> String {
        let name = self.next_name();
        name.rsplit_once('[').map_or(name.as_str(), |(row, _)| row).to_owned()
    }
}

/// `1..5`, or `1..N (here 1..5)` where the bounds depend on other fields.
fn explained(range: &Range, Bounds { lo, hi }: Bounds) -> String {
    let [lo_text, hi_text] = &range.written;
    if lo_text.is_empty() || matches!((&range.lo, &range.hi), (Expr::Int(_), Expr::Int(_))) {
        format!("{lo}..{hi}")
    } else {
        format!("{lo_text}..{hi_text} (here {lo}..{hi})")
    }
}
