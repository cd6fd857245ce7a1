//! The few lines around a difference, however large the texts.

use std::io;

use super::compare::{CompareResult, Position, compare};
use crate::base::blob::Blob;
use crate::base::text::{clip, escaped, one_line};
use crate::model::{Comparison, Excerpt, Excerpts, Mismatch, Mode};

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 5;
const WIDTH: u64 = 100;
/// How far to look for the lines around a place.
const REACH: u64 = 64 * 1024;

/// How an output differs, and the lines around that. `None` for a match.
pub(super) fn mismatch(
    result: CompareResult,
    answer: &Blob,
    output: &Blob,
) -> io::Result<Option<(Mismatch, Excerpts)>> {
    let (at, spaces, mismatch) = match result {
        CompareResult::Same | CompareResult::SameWords(_) | CompareResult::CloseIntegers(_) => return Ok(None),
        CompareResult::Spacing(at) => (at, Spaces::Marked, Mismatch::Spacing { line: at.actual.line }),
        CompareResult::Words { at, expected, actual } => {
            (at, Spaces::Plain, Mismatch::Words { line: at.actual.line, expected, actual })
        }
    };
    let excerpts =
        Excerpts { expected: around(answer, at.expected, spaces)?, actual: around(output, at.actual, spaces)? };
    Ok(Some((if output.is_empty() { Mismatch::NoOutput } else { mismatch }, excerpts)))
}

/// Around the first difference of any kind, if there is one.
pub(crate) fn between(expected: &Blob, actual: &Blob) -> io::Result<Option<Excerpts>> {
    let result = compare(expected, actual, Comparison { mode: Mode::Exact, ..Comparison::default() })?;
    Ok(mismatch(result, expected, actual)?.map(|(_, excerpts)| excerpts))
}

/// The beginnings of both texts.
pub(super) fn beginnings(expected: &Blob, actual: &Blob) -> io::Result<Excerpts> {
    let start = |text| around(text, Position::START, Spaces::Plain);
    Ok(Excerpts { expected: start(expected)?, actual: start(actual)? })
}

#[derive(Clone, Copy)]
enum Spaces {
    Plain,
    Marked,
}

fn around(text: &Blob, Position { offset, line }: Position, spaces: Spaces) -> io::Result<Excerpt> {
    let start = offset.saturating_sub(REACH);
    let window = text.slice(start, 2 * REACH as usize)?;
    let here = (offset - start) as usize;
    let line_starts = memchr::memrchr_iter(b'\n', &window[..here]).map(|at| at + 1).chain((start == 0).then_some(0));
    let line_starts: Vec<usize> = line_starts.take(LINES_BEFORE + 1).collect();
    let own_start = line_starts.first().copied().unwrap_or(0);
    let lines_before = line_starts.len().saturating_sub(1);

    let mut rest = window[line_starts.last().copied().unwrap_or(0)..].split_inclusive(|&byte| byte == b'\n');
    let shown = rest.by_ref().take(lines_before + 1 + LINES_AFTER).enumerate().map(|(index, line)| {
        let column = if index == lines_before { here - own_start } else { 0 };
        let skipped = if column as u64 > WIDTH * 2 / 3 { column - WIDTH as usize / 3 } else { 0 };
        let ellipsis = if skipped > 0 { "..." } else { "" };
        format!("{ellipsis}{}", clip(&visible(&line[skipped..], spaces), WIDTH as usize))
    });
    let lines = shown.collect();
    Ok(Excerpt { first_line: line - lines_before as u64, lines, more: rest.next().is_some() })
}

fn visible(line: &[u8], spaces: Spaces) -> String {
    match spaces {
        Spaces::Plain => escaped(line.trim_ascii_end()),
        Spaces::Marked => one_line(&escaped(line)).replace(' ', "·"),
    }
}
