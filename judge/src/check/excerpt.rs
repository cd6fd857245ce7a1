//! The few lines around a difference, however large the texts, and the sentence that names it.

use std::io::{self, BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};

use super::compare::{Finding, Place, compare};
use super::{Judgement, Verdict};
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

/// The verdict that a comparison gives.
pub(super) fn judgement(finding: Finding, expected: &Blob, actual: &Blob) -> io::Result<Judgement> {
    let quoted = |word: &[u8], other: &[u8]| {
        let common = word.iter().zip(other).take_while(|(a, b)| a == b).count();
        let skipped = if word.len().max(other.len()) > 40 { common.saturating_sub(10) } else { 0 };
        format!("`{}{}`", if skipped > 0 { "..." } else { "" }, clip(&escaped(&word[skipped..]), 40))
    };
    let (at, what) = match &finding {
        Finding::Same => return Ok(Judgement::default()),
        Finding::SameWords(at) => {
            let line = line_at(actual, at.actual)?;
            let note = format!(
                "the words are right, but the lines break differently from line {line} on; some judges mind that"
            );
            return Ok(Judgement { notes: vec![note], ..Judgement::default() });
        }
        Finding::Spacing(at) => (*at, "only the white space differs".to_owned()),
        Finding::Words { at, expected, actual } => (
            *at,
            match (expected.is_empty(), actual.is_empty()) {
                (true, _) => format!("expected nothing more, got {}", quoted(actual, expected)),
                (_, true) => format!("expected {}, got nothing more", quoted(expected, actual)),
                _ => format!("expected {}, got {}", quoted(expected, actual), quoted(actual, expected)),
            },
        ),
    };
    let Place { expected: expected_at, actual: actual_at } = at;
    let line = line_at(actual, actual_at)?;
    let expected_line =
        if expected_at == actual_at && expected_at > REACH { line } else { line_at(expected, expected_at)? };
    let show_spaces = matches!(finding, Finding::Spacing(_));
    let excerpts = Excerpts {
        expected: Excerpt::around(expected, expected_at, expected_line, show_spaces)?,
        actual: Excerpt::around(actual, actual_at, line, show_spaces)?,
    };
    let message = if actual.is_empty() { "printed nothing".to_owned() } else { format!("line {line}: {what}") };
    Ok(Judgement { excerpts: Some(excerpts), ..Judgement::new(Verdict::WrongAnswer, message) })
}

/// The number of the line that holds `offset`.
fn line_at(text: &Blob, offset: u64) -> io::Result<u64> {
    let mut reader = BufReader::with_capacity(offset.clamp(1, 2 * REACH) as usize, text.reader_at(0).take(offset));
    let mut line = 1;
    while let piece @ [_, ..] = reader.fill_buf()? {
        let length = piece.len();
        line += memchr::memchr_iter(b'\n', piece).count() as u64;
        reader.consume(length);
    }
    Ok(line)
}

impl Excerpts {
    /// Around the first difference of any kind, if there is one.
    pub(crate) fn between(expected: &Blob, actual: &Blob) -> io::Result<Option<Self>> {
        let finding = compare(expected, actual, Comparison { mode: Mode::Exact, ..Comparison::default() })?;
        Ok(judgement(finding, expected, actual)?.excerpts)
    }
}

impl Excerpt {
    /// The beginning of a text.
    pub(crate) fn start_of(text: &Blob) -> io::Result<Self> {
        Self::around(text, 0, 1, false)
    }

    fn around(text: &Blob, offset: u64, line: u64, show_spaces: bool) -> io::Result<Self> {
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
