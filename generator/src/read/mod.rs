//! Reads an input's text into values, checking it against its description.

mod scanner;

pub(crate) use scanner::Layout;

use self::scanner::{Gap, Scanner};
use crate::InputError;
use crate::lang::{Description, Expr, Field, MAX_VALUES, OneOf, Range, Repeat, Span, clip};
use crate::walk::{self, Bounds, Data, Env, Fault, Request, Supplier, Walked, element_name};

pub(crate) fn parse(
    description: &Description,
    text: &str,
    layout: Layout,
) -> Result<Data, InputError> {
    watch(description, text, layout, |_, _| {})
}

/// Reads `text`, and shows `watcher` each field's request and values.
pub(crate) fn watch(
    description: &Description,
    text: &str,
    layout: Layout,
    watcher: impl FnMut(&Request, &[i64]),
) -> Result<Data, InputError> {
    let scanner = Scanner::new(text, layout);
    let mut reader = Reader {
        scanner,
        watcher,
        line_ended: false,
        choice: None,
    };
    // Enough for any `require` that is linear in the input, and an end to those that are not.
    let mut env = Env::new(description, 50_000_000 + 100 * text.len() as u64);
    let walked = walk::walk(&mut env, &mut reader)
        .and_then(|()| reader.scanner.end_input().map_err(complaint));
    let Err(fault) = walked else {
        return Ok(env.into_data());
    };
    let before = &text.as_bytes()[..fault.position.unwrap_or(reader.scanner.position)];
    Err(InputError {
        line: 1 + memchr::memchr_iter(b'\n', before).count(),
        message: fault.message,
    })
}

fn complaint(message: String) -> Fault {
    Fault::new(Span::default(), message)
}

struct Reader<'t, W> {
    scanner: Scanner<'t>,
    watcher: W,
    /// Whether the field just read was a grid, which ends its own lines.
    line_ended: bool,
    choice: Option<Choice<'t>>,
}

/// A `oneof` being read.
struct Choice<'t> {
    start: Scanner<'t>,
    tried: usize,
}

impl<W: FnMut(&Request, &[i64])> Supplier for Reader<'_, W> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        let field = &env.description.fields[request.id];
        let column = env.column_mut(request.id);
        let start = column.values.len();
        let mut row = Row {
            field,
            request,
            values: &mut column.values,
            start,
        };
        for _ in 0..request.dims[0] * request.dims[1] {
            if field.is_text() {
                row.read_text(&mut self.scanner)
            } else {
                row.read_numbers(&mut self.scanner)
            }?;
            if field.dims.len() > 1 {
                self.scanner.end_line().map_err(complaint)?;
            }
        }
        self.line_ended = field.dims.len() > 1;
        if field.is_array() {
            let dims = if self.line_ended {
                request.dims
            } else {
                request.dims_with_length(column.values.len() - start)
            };
            column.shapes.push(walk::Shape { start, dims });
        }
        (self.watcher)(request, &column.values[start..]);
        Ok(())
    }

    fn another_row(&mut self, _repeat: &Repeat, done: i64, count: Bounds, _env: &Env) -> bool {
        done < count.lo || done < count.hi && !self.scanner.at_end()
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, _env: &Env) -> Option<usize> {
        let choice = match &mut self.choice {
            Some(choice) if failures > 0 => choice,
            choice => choice.insert(Choice {
                start: self.scanner,
                tried: 0,
            }),
        };
        self.scanner = choice.start;
        let (first, count) = (self.scanner.peek(), one_of.alternatives.len());
        let rounds = if self.scanner.layout == Layout::Strict {
            1
        } else {
            2
        };
        let could_match = |turn: &usize| {
            one_of.alternatives[turn % count]
                .first_word()
                .is_none_or(|word| Some(word) == first)
        };
        let Some(turn) = (choice.tried..rounds * count).find(could_match) else {
            // Moves to the line that no alternative matches, which the error then names.
            _ = self.scanner.token();
            return None;
        };
        // A lenient reader first looks for an alternative that fills its line, to tell `"1", x`
        // from `"1", x, y`, and only then for one that is laid out in any way.
        (choice.tried, self.scanner.keeps_to_line) = (turn + 1, turn < count);
        Some(turn % count)
    }

    fn word(&mut self, word: &str) -> Walked {
        let found = token(&mut self.scanner, || format!("`{word}`"))?;
        if found == word {
            Ok(())
        } else {
            Err(complaint(format!(
                "expected `{word}`, found `{}`",
                clip(found)
            )))
        }
    }

    fn end_line(&mut self) -> Walked {
        if std::mem::take(&mut self.line_ended) {
            return Ok(());
        }
        self.scanner.end_line().map_err(complaint)
    }

    fn position(&self) -> usize {
        self.scanner.position
    }
}

fn token<'t>(scanner: &mut Scanner<'t>, expected: impl FnOnce() -> String) -> Walked<&'t str> {
    scanner.token().map_err(|gap| match gap {
        Gap::Missing(cause) => complaint(format!("expected {}, but {cause}", expected())),
        Gap::Spacing(message) => complaint(message),
    })
}

/// One line's worth of a field.
struct Row<'r> {
    field: &'r Field,
    request: &'r Request,
    values: &'r mut Vec<i64>,
    /// Where in `values` the array began.
    start: usize,
}

impl Row<'_> {
    fn read_numbers(&mut self, scanner: &mut Scanner) -> Walked {
        let Bounds {
            lo: least,
            hi: most,
        } = self.request.length;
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
        let verdict = match text.parse::<i64>() {
            Ok(value) if layout == Layout::Strict && !is_canonical => {
                format!("is written `{}`; write {value}", clip(text))
            }
            Ok(value) if self.request.range.contains(value) => return Ok(value),
            _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("is `{}`, which is not an integer", clip(text))
            }
            _ => format!(
                "is {}, outside {}",
                clip(text),
                explained(&self.field.range, self.request.range)
            ),
        };
        Err(complaint(format!("{} {verdict}", self.next_name())))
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
            return Err(complaint(format!(
                "the length of {} is {count}, {wanted}",
                self.row_name()
            )));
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
            return Err(complaint(format!(
                "the length of {name} is {count}, not {}",
                self.request.length.lo
            )));
        }
        letters
            .chars()
            .try_for_each(|letter| self.push_letter(letter))
    }

    fn push_letter(&mut self, letter: char) -> Walked {
        let Some(held) = self
            .field
            .alphabet
            .iter()
            .position(|&known| known == letter)
        else {
            let alphabet: String = self.field.alphabet.iter().collect();
            let (found, alphabet) = (clip(&letter.to_string()), clip(&alphabet));
            return Err(complaint(format!(
                "{} is `{found}`, which is not in \"{alphabet}\"",
                self.next_name()
            )));
        };
        self.values.push(held as i64);
        Ok(())
    }

    fn next_name(&self) -> String {
        element_name(
            self.field,
            self.request.dims,
            self.values.len() - self.start,
        )
    }

    fn row_name(&self) -> String {
        let name = self.next_name();
        name.rsplit_once('[')
            .map_or(name.as_str(), |(row, _)| row)
            .to_owned()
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
