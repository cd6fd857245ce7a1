//! Turns the bytes of a saved file into text with LF line ends.

use crate::Error;

/// The greatest size of an input, in bytes. The largest valid case takes about 2 KiB.
pub const INPUT_LIMIT: usize = 1 << 20;

/// Decodes UTF-8, or what a byte order mark names.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > INPUT_LIMIT {
        return Err(Error::Refused(format!(
            "the input is larger than the limit of {} MiB; give one case at a time",
            INPUT_LIMIT >> 20
        )));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(Error::Refused("the input is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8".into())),
    }
}
