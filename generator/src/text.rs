//! Turns a file, as people save it, into clean text, and points into that.

use std::borrow::Cow;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use memchr::{memchr, memchr_iter};
use thiserror::Error;

const BOM: char = '\u{feff}';
const NON_BREAKING_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// Bytes that are neither UTF-8 nor UTF-16 text.
#[derive(Clone, Debug, Error)]
#[error("line {line}: {cause}; save the file as UTF-8 text")]
pub struct DecodeError {
    line: usize,
    cause: &'static str,
}

impl DecodeError {
    fn after(readable: &[u8], cause: &'static str) -> Self {
        let lone_returns = memchr_iter(b'\r', readable).filter(|&at| readable.get(at + 1) != Some(&b'\n'));
        let line = 1 + memchr_iter(b'\n', readable).count() + lone_returns.count();
        Self { line, cause }
    }
}

/// Decodes UTF-8 or what a BOM names, drops the BOM, turns CRLF and CR into LF and non-breaking spaces into
/// spaces, and ends the last line. Tabs, trailing spaces and blank lines are kept.
///
/// Text that is already clean is borrowed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        return Err(DecodeError::after(&text.as_bytes()[..at], "these bytes are not UTF-8 or UTF-16"));
    }
    if let Some(at) = memchr(0, text.as_bytes()) {
        let cause = "a zero byte is not text, or this is UTF-16 with no byte order mark";
        return Err(DecodeError::after(&text.as_bytes()[..at], cause));
    }
    Ok(if is_clean(&text) { text } else { Cow::Owned(clean(&text)) })
}

/// Whether what was typed for a description is meant as the path of one, though no such file exists.
///
/// Every description has a colon or a quote, and no useful one is a single word that ends in `.spec`.
pub fn looks_like_path(typed: &str) -> bool {
    let (is_one_word, has_extension) = (!typed.contains(char::is_whitespace), typed.to_lowercase().ends_with(".spec"));
    if typed.contains([':', '"']) { is_one_word && has_extension } else { is_one_word || has_extension }
}

/// The line and the column at which `span` begins, both from 1, and that line with carets under the span.
pub fn point(text: &str, span: Range<usize>) -> (usize, usize, String) {
    let (before, after) = text.split_at_checked(span.start).unwrap_or((text, ""));
    let lead = before.rsplit('\n').next().unwrap_or_default().trim_start_matches(BOM);
    let rest = after.lines().next().unwrap_or_default();
    let line = 1 + before.matches('\n').count();
    let marked = lead.len()..lead.len() + rest.floor_char_boundary(span.len());
    let snippet = Snippet::source(format!("{lead}{rest} ")).line_start(line);
    let group = Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(marked)));
    let quoted = Renderer::plain().render(&[group]);
    (line, 1 + lead.chars().count(), quoted.lines().skip(1).map(str::trim_end).collect::<Vec<_>>().join("\n"))
}

fn is_clean(text: &str) -> bool {
    let ended = text.is_empty() || text.ends_with('\n');
    let odd_letters = || text.contains(NON_BREAKING_SPACES) || text.starts_with(BOM);
    ended && memchr(b'\r', text.as_bytes()).is_none() && (text.is_ascii() || !odd_letters())
}

fn clean(text: &str) -> String {
    let mut text = text.trim_start_matches(BOM).replace("\r\n", "\n").replace('\r', "\n");
    if !text.is_ascii() {
        text = text.replace(NON_BREAKING_SPACES, " ");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
