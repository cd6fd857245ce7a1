//! The few lines around a difference, however large the texts, and the sentence that names it.

use std::io;

use serde::{Deserialize, Serialize};

use super::compare::{Finding, Position, compare};
use crate::base::blob::Blob;
use crate::base::text::{clip, escaped, one_line};
use crate::problem::{Comparison, Mode};

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 5;
const WIDTH: u64 = 100;
/// How far to look for the lines around a place.
const REACH: u64 = 64 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Excerpts {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    pub first_line: u64,
    /// Escaped and clipped.
    pub lines: Vec<String>,
    /// Whether the text goes on after these lines.
    pub more: bool,
}

/// Why two texts do not match.
pub(super) struct Mismatch {
    pub message: String,
    pub excerpts: Excerpts,
}

impl Mismatch {
    /// `None` for a finding that is a match.
    pub(super) fn of(finding: &Finding, expected: &Blob, actual: &Blob) -> io::Result<Option<Self>> {
        let (at, what) = match finding {
            Finding::Same | Finding::SameWords(_) => return Ok(None),
            Finding::Spacing(at) => (at, "only the white space differs".to_owned()),
            Finding::Words { at, expected, actual } if actual.is_empty() => {
                (at, format!("expected {}, got nothing more", quoted(expected, actual)))
            }
            Finding::Words { at, expected, actual } if expected.is_empty() => {
                (at, format!("expected nothing more, got {}", quoted(actual, expected)))
            }
            Finding::Words { at, expected, actual } => {
                (at, format!("expected {}, got {}", quoted(expected, actual), quoted(actual, expected)))
            }
        };
        let show_spaces = matches!(finding, Finding::Spacing(_));
        let excerpts = Excerpts {
            expected: Excerpt::around(expected, at.expected, show_spaces)?,
            actual: Excerpt::around(actual, at.actual, show_spaces)?,
        };
        let message =
            if actual.is_empty() { "printed nothing".to_owned() } else { format!("line {}: {what}", at.actual.line) };
        Ok(Some(Self { message, excerpts }))
    }
}

/// A word, or of a long one the part in which it differs from `other`.
fn quoted(word: &[u8], other: &[u8]) -> String {
    let common = word.iter().zip(other).take_while(|(a, b)| a == b).count();
    let skipped = if word.len().max(other.len()) > 40 { common.saturating_sub(10) } else { 0 };
    format!("`{}{}`", if skipped > 0 { "..." } else { "" }, clip(&escaped(&word[skipped..]), 40))
}

impl Excerpts {
    /// Around the first difference of any kind, if there is one.
    pub(crate) fn between(expected: &Blob, actual: &Blob) -> io::Result<Option<Self>> {
        let finding = compare(expected, actual, Comparison { mode: Mode::Exact, ..Comparison::default() })?;
        Ok(Mismatch::of(&finding, expected, actual)?.map(|mismatch| mismatch.excerpts))
    }
}

impl Excerpt {
    /// The beginning of a text.
    pub(crate) fn start_of(text: &Blob) -> io::Result<Self> {
        Self::around(text, Position::START, false)
    }

    fn around(text: &Blob, Position { offset, line }: Position, show_spaces: bool) -> io::Result<Self> {
        let start = offset.saturating_sub(REACH);
        let window = text.slice(start, 2 * REACH as usize)?;
        let here = (offset - start) as usize;
        let line_starts =
            memchr::memrchr_iter(b'\n', &window[..here]).map(|at| at + 1).chain((start == 0).then_some(0));
        let line_starts: Vec<usize> = line_starts.take(LINES_BEFORE + 1).collect();
        let own_start = line_starts.first().copied().unwrap_or(0);
        let lines_before = line_starts.len().saturating_sub(1);

        let mut rest = window[line_starts.last().copied().unwrap_or(0)..].split_inclusive(|&byte| byte == b'\n');
        let shown = rest.by_ref().take(lines_before + 1 + LINES_AFTER).enumerate().map(|(index, line)| {
            let column = if index == lines_before { here - own_start } else { 0 };
            let skipped = if column as u64 > WIDTH * 2 / 3 { column - WIDTH as usize / 3 } else { 0 };
            let ellipsis = if skipped > 0 { "..." } else { "" };
            format!("{ellipsis}{}", clip(&visible(&line[skipped..], show_spaces), WIDTH as usize))
        });
        let lines = shown.collect();
        Ok(Self { first_line: line - lines_before as u64, lines, more: rest.next().is_some() })
    }
}

fn visible(line: &[u8], show_spaces: bool) -> String {
    if show_spaces { one_line(&escaped(line)).replace(' ', "·") } else { escaped(line.trim_ascii_end()) }
}
