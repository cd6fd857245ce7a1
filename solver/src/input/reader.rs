//! Hands out the lines of a case one by one, and checks their values against bounds.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;

use crate::Error;
use crate::words::{counted, quoted};

/// The lines of a case that are still unread. Blank lines are passed over.
pub(crate) struct Reader<'a> {
    lines: std::str::Lines<'a>,
    lines_read: usize,
}

/// One line that is not blank, split into its values.
pub(crate) struct Line<'a> {
    number: usize,
    values: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    /// Reads one whole case from `text` with `read`, and refuses anything that follows it.
    pub(crate) fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let mut reader = Self { lines: text.lines(), lines_read: 0 };
        let case = read(&mut reader)?;
        match reader.next_line() {
            None => Ok(case),
            Some(line) => Err(line.error(format!(
                "the case is complete, but {} follows it; give one case at a time",
                quoted(&line.values.join(" "))
            ))),
        }
    }

    /// The next line, which must hold `count` values; `what` names them in errors.
    pub(crate) fn line(&mut self, count: usize, what: &str) -> Result<Line<'a>, Error> {
        let Some(line) = self.next_line() else {
            return Err(Error::Input {
                line: self.lines_read + 1,
                cause: format!("expected {what}, but the input ends"),
            });
        };
        if line.values.len() != count {
            return Err(line.error(format!(
                "expected {} ({what}), found {}",
                counted(count, "value"),
                line.values.len()
            )));
        }
        Ok(line)
    }

    fn next_line(&mut self) -> Option<Line<'a>> {
        self.lines.find_map(|text| {
            self.lines_read += 1;
            let values: Vec<_> = text.split(is_space).filter(|value| !value.is_empty()).collect();
            (!values.is_empty()).then_some(Line { number: self.lines_read, values })
        })
    }
}

impl Line<'_> {
    /// The value at `index`, as it was written.
    pub(crate) fn text(&self, index: usize) -> &str {
        self.values[index]
    }

    /// The value at `index`, which must be a whole number within `bounds`.
    pub(crate) fn number(
        &self,
        index: usize,
        name: impl std::fmt::Display,
        bounds: RangeInclusive<u16>,
    ) -> Result<u16, Error> {
        let text = self.text(index);
        let kind = match text.parse::<i64>() {
            Ok(value) => match u16::try_from(value) {
                Ok(value) if bounds.contains(&value) => return Ok(value),
                _ => "",
            },
            Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => "",
            Err(_) => "a whole number ",
        };
        let (least, greatest) = bounds.into_inner();
        Err(self.error(format!("{name} is {}, but must be {kind}from {least} to {greatest}", quoted(text))))
    }

    /// An error that points at this line.
    pub(crate) fn error(&self, cause: String) -> Error {
        Error::Input { line: self.number, cause }
    }
}

/// White space, and the invisible characters that come along with text from a web page
/// (zero-width space, word joiner, a stray byte order mark) or end a DOS file.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}
