//! Turns the bytes of a saved file into text with LF line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Error;

/// The greatest size of an input, in bytes. The largest valid case takes about 2 KiB.
pub const INPUT_LIMIT: usize = 1 << 20;

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > INPUT_LIMIT {
        return Err(Error::Refused(format!(
            "the input is larger than the limit of {} MiB; give one case at a time",
            INPUT_LIMIT >> 20
        )));
    }
    // A byte order mark overrides the guess.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Every case opens with an ASCII character, which in UTF-16 has a zero byte beside it.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // Older Windows editors save a non-breaking space as the single byte A0.
        _ => WINDOWS_1252,
    }
}
