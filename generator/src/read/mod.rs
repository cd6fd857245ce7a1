//! Reads an input's text into values, checking it against its description.

mod row;
mod scanner;
mod split;

pub(crate) use scanner::Layout;
pub use split::Tests;
pub(crate) use split::tests;

use self::row::Row;
use self::scanner::{Gap, Scanner};
use self::split::Marks;
use crate::Input;
use crate::InputError;
use crate::model::{Description, FieldId, Kind, OneOf, Repeat};
use crate::syntax::{Span, clip};
use crate::value::{Data, Shape};
use crate::walk::{self, Bounds, Env, Request, Supplier, Violation, Walked};
use std::borrow::Cow;
use std::sync::Arc;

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
    let mut reader = Reader::new(text, layout, watcher);
    let mut env = Env::new(description, walk::CHECKING_WORK_PER_VALUE);
    let walked = walk::walk(&mut env, &mut reader).and_then(|()| reader.scanner.end_input().map_err(violation));
    let Err(violation) = walked else {
        return Ok(env.into_data());
    };
    let line_at = |position: usize| 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..position]).count();
    let position = violation.element.and_then(|element| reader.position_of(element)).or(violation.position);
    let line = line_at(position.unwrap_or(reader.scanner.position));
    let earlier = violation.repeats.map(|(_, earlier)| line_at(earlier)).filter(|&earlier| earlier != line);
    Err(InputError {
        line,
        message: violation.message + &earlier.map(|line| format!(", on line {line}")).unwrap_or_default(),
    })
}

fn violation(message: String) -> Violation {
    Violation::new(Span::default(), message)
}

struct Reader<'t, W> {
    scanner: Scanner<'t>,
    watcher: W,
    /// Whether the field just read was a grid, which ends its own lines.
    line_ended: bool,
    /// By depth.
    choices: Vec<Choice<'t>>,
    /// The latest grid, and for each of its lines the number of values up to its end, and its position.
    grid: (FieldId, Vec<(usize, usize)>),
    /// Set where only the layout counts.
    marks: Option<Marks>,
}

impl<'t, W> Reader<'t, W> {
    fn new(text: &'t str, layout: Layout, watcher: W) -> Self {
        let scanner = Scanner::new(text, layout);
        Self { scanner, watcher, line_ended: false, choices: Vec::new(), grid: (0, Vec::new()), marks: None }
    }

    fn position_of(&self, (id, element): (FieldId, usize)) -> Option<usize> {
        let (grid, lines) = &self.grid;
        lines.iter().find(|&&(end, _)| id == *grid && element < end).map(|&(_, position)| position)
    }
}

/// A `oneof` being read.
#[derive(Clone, Copy)]
struct Choice<'t> {
    start: Scanner<'t>,
    tried: usize,
}

impl<W: FnMut(&Request, &[i64])> Supplier for Reader<'_, W> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        let field = &env.description.fields[request.id];
        // The rows that `P[N] as i` stands for have the field's own span.
        let is_element = field.within.last().is_some_and(|&rows| env.description.fields[rows].span == field.span);
        let place = (is_element && !field.is_array()).then(|| env.column_so_far(request.id).len() + 1);
        // The bounds of its first value may be all that tells one alternative from another.
        let is_in_choice = field.within.last().is_some_and(|&own| env.description.fields[own].kind == Kind::Choice);
        let is_bounded = self.is_checked() || (is_in_choice && !self.scanner.has_begun_line());
        let column = env.column_mut(request.id);
        let start = column.values.len();
        let mut row = Row { field, request, values: &mut column.values, start, place, is_bounded };
        if field.dims.len() > 1 {
            self.grid = (request.id, Vec::new());
        }
        for _ in 0..request.dims[0] * request.dims[1] {
            row.read(&mut self.scanner)?;
            if field.dims.len() > 1 {
                self.grid.1.push((row.values.len() - start, self.scanner.position));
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

    fn another_row(&mut self, repeat: &Repeat, done: i64, count: Bounds, _env: &Env) -> bool {
        if let Some(marks) = self.marks.as_mut().filter(|marks| marks.rows == Some(repeat.row_count)) {
            marks.count = (count.lo == count.hi).then_some(count.lo as usize);
            marks.offsets.push(self.scanner.next);
        }
        let is_over = || match repeat.is_inline {
            _ if !repeat.until.is_empty() => {
                self.scanner.is_at(&repeat.until, repeat.is_inline) || self.scanner.at_end()
            }
            true => self.scanner.at_line_end(),
            false => self.scanner.at_end(),
        };
        done < count.lo || done < count.hi && !is_over()
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, _env: &Env) -> Option<usize> {
        let depth = one_of.alternatives[0].depth;
        if failures == 0 {
            let fresh = Choice { start: self.scanner, tried: 0 };
            self.choices.truncate(depth);
            self.choices.resize(depth + 1, fresh);
        }
        let choice = &mut self.choices[depth];
        self.line_ended = false;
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

    fn is_checked(&self) -> bool {
        self.marks.is_none()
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

/// The values of an input that may come from another description, such as a narrowed one, if it is valid in this one.
pub(crate) fn data_of<'i>(description: &Arc<Description>, input: &'i Input) -> Option<Cow<'i, Data>> {
    if input.is_of(description) {
        return Some(Cow::Borrowed(input.data()));
    }
    parse(description, input.text(), Layout::Strict).ok().map(Cow::Owned)
}
