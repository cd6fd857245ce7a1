//! Turns a file, as people save it, into clean text.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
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

/// Decodes UTF-8 or UTF-16, drops a BOM, turns CRLF and CR into LF and non-breaking spaces into
/// spaces, and ends the last line. Tabs, trailing spaces and blank lines are kept.
///
/// Text that is already clean is borrowed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let bytes = &bytes[bom..];
    let text = if encoding == UTF_8 {
        let invalid = |error: std::str::Utf8Error| {
            DecodeError::after(&bytes[..error.valid_up_to()], "these bytes are not UTF-8 or UTF-16")
        };
        Cow::Borrowed(str::from_utf8(bytes).map_err(invalid)?)
    } else {
        Cow::Owned(decode_utf16(encoding, bytes)?)
    };
    if let Some(at) = memchr(0, text.as_bytes()) {
        return Err(DecodeError::after(&text.as_bytes()[..at], "a zero byte is not text"));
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

/// Without a BOM, UTF-16 shows as zero bytes in every other place.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |parity| memchr_iter(0, start).filter(|at| at % 2 == parity).count();
    let (even, odd) = (zeros(0), zeros(1));
    if !bytes.len().is_multiple_of(2) || even.max(odd) * 8 <= start.len() {
        UTF_8
    } else if odd > even {
        UTF_16LE
    } else {
        UTF_16BE
    }
}

fn decode_utf16(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, DecodeError> {
    // Two bytes of UTF-16 make at most three of UTF-8; the decoder wants room for one more letter.
    let mut text = String::with_capacity(bytes.len() / 2 * 3 + 8);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
        DecoderResult::InputEmpty => Ok(text),
        _ => Err(DecodeError::after(text.as_bytes(), "this UTF-16 is damaged or cut short")),
    }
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
