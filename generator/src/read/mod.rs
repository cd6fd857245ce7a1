//! Reads an input's text into values, checking it against its description.

mod row;
mod scanner;

pub(crate) use scanner::Layout;

use self::row::Row;
use self::scanner::{Gap, Scanner};
use crate::InputError;
use crate::model::{Description, OneOf, Repeat};
use crate::syntax::{Span, clip};
use crate::value::{Data, Shape};
use crate::walk::{self, Bounds, Env, Request, Supplier, Violation, Walked};

pub(crate) fn parse(description: &Description, text: &str, layout: Layout) -> Result<Data, InputError> {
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
    let mut reader = Reader { scanner, watcher, line_ended: false, choice: None };
    let mut env = Env::new(description, walk::CHECKING_WORK_PER_VALUE);
    let walked = walk::walk(&mut env, &mut reader).and_then(|()| reader.scanner.end_input().map_err(violation));
    let Err(violation) = walked else {
        return Ok(env.into_data());
    };
    let before = &text.as_bytes()[..violation.position.unwrap_or(reader.scanner.position)];
    Err(InputError { line: 1 + memchr::memchr_iter(b'\n', before).count(), message: violation.message })
}

fn violation(message: String) -> Violation {
    Violation::new(Span::default(), message)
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
        let mut row = Row { field, request, values: &mut column.values, start };
        for _ in 0..request.dims[0] * request.dims[1] {
            row.read(&mut self.scanner)?;
            if field.dims.len() > 1 {
                self.scanner.end_line().map_err(violation)?;
            }
        }
        self.line_ended = field.dims.len() > 1;
        if field.is_array() {
            let dims =
                if self.line_ended { request.dims } else { request.dims_with_length(column.values.len() - start) };
            column.shapes.push(Shape { start, dims });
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
            choice => choice.insert(Choice { start: self.scanner, tried: 0 }),
        };
        self.scanner = choice.start;
        let (first, count) = (self.scanner.peek(), one_of.alternatives.len());
        let rounds = if self.scanner.layout == Layout::Strict { 1 } else { 2 };
        let could_match =
            |turn: &usize| one_of.alternatives[turn % count].first_word().is_none_or(|word| Some(word) == first);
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
        if found == word { Ok(()) } else { Err(violation(format!("expected `{word}`, found `{}`", clip(found)))) }
    }

    fn end_line(&mut self) -> Walked {
        if std::mem::take(&mut self.line_ended) {
            return Ok(());
        }
        self.scanner.end_line().map_err(violation)
    }

    fn position(&self) -> usize {
        self.scanner.position
    }
}

fn token<'t>(scanner: &mut Scanner<'t>, expected: impl FnOnce() -> String) -> Walked<&'t str> {
    scanner.token().map_err(|gap| match gap {
        Gap::Missing(cause) => violation(format!("expected {}, but {cause}", expected())),
        Gap::Spacing(message) => violation(message),
    })
}
