//! Reading case files as text that people saved.

use std::path::Path;

use super::{Case, Mode, Problem};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;

const LARGEST_CASE_FILE: ByteSize = ByteSize::mib(1024);

/// Larger inputs are passed on as they are, without being held against the description.
const LARGEST_PARSED: ByteSize = ByteSize::mib(32);

/// An input as programs get it.
pub(crate) struct Loaded {
    pub input: Blob,
    /// How it breaks the problem's description, if it does.
    pub flaw: Option<String>,
}

impl Problem {
    /// Reads an input. A description says where the spaces and line breaks belong, so with one,
    /// the input is laid out afresh.
    pub(crate) fn load_input(&self, path: &Path) -> Result<Loaded> {
        let input = read_case_file(path, self.raw)?;
        let Some(spec) = self.spec.as_ref().filter(|_| !self.raw && input.len() <= LARGEST_PARSED.bytes()) else {
            return Ok(Loaded { input, flaw: None });
        };
        Ok(match spec.read(&String::from_utf8_lossy(&input.to_vec().cannot("read", path)?)) {
            Ok(read) => Loaded { input: read.text().into(), flaw: None },
            Err(cause) => {
                Loaded { input, flaw: Some(format!("{} breaks the problem's description: {cause}", shown(path))) }
            }
        })
    }

    /// Whether `output`, stored as an answer, would match itself when it is read back.
    pub(crate) fn can_store(&self, output: &Blob) -> bool {
        let survives = |bytes: Vec<u8>| {
            gavel_generator::text::decode(&bytes)
                .is_ok_and(|text| self.comparison.mode != Mode::Exact || text.as_bytes() == bytes)
        };
        self.raw || is_plain(output).unwrap_or(false) || output.to_vec().is_ok_and(survives)
    }

    pub(crate) fn load_answer(&self, case: &Case) -> Result<Blob> {
        if case.has_answer { read_case_file(&case.answer, self.raw) } else { Ok(Blob::default()) }
    }
}

/// A file's contents as UTF-8 with LF, or else `raw`.
pub(crate) fn read_case_file(path: &Path, raw: bool) -> Result<Blob> {
    let saved = Blob::of_file(files::open(path, LARGEST_CASE_FILE)?).cannot("read", path)?;
    if raw || is_plain(&saved).cannot("read", path)? {
        return Ok(saved);
    }
    match gavel_generator::text::decode(&saved.to_vec().cannot("read", path)?) {
        Ok(text) if text.len() as u64 == saved.len() && matches!(text, std::borrow::Cow::Borrowed(_)) => Ok(saved),
        Ok(text) => Ok(Blob::from(&*text)),
        Err(cause) => {
            refuse!("{}: {cause}. If its bytes are meant as they are, pass --raw or set raw = true.", shown(path))
        }
    }
}

/// ASCII with LF needs no decoding, and so need never be in memory all at once.
fn is_plain(saved: &Blob) -> std::io::Result<bool> {
    let (mut plain, mut ends_line) = (true, true);
    saved.for_each_piece(|piece| {
        plain = plain && piece.is_ascii() && memchr::memchr2(b'\r', 0, piece).is_none();
        ends_line = piece.last().is_none_or(|&last| last == b'\n');
        Ok(())
    })?;
    Ok(plain && ends_line)
}

/// An input without the white space that saving or pasting adds, if it has any: tabs for spaces,
/// and spaces at the ends of lines and of the file. With `blank_lines`, without those as well.
pub(crate) fn tidied(input: &Blob, blank_lines: bool) -> Option<Blob> {
    let saved = (input.len() <= LARGEST_PARSED.bytes()).then(|| input.to_vec().ok()).flatten()?;
    let lines = str::from_utf8(&saved).ok()?.trim_end().lines().map(|line| line.trim_end().replace('\t', " "));
    let tidy: String = lines.filter(|line| !(blank_lines && line.is_empty())).map(|line| line + "\n").collect();
    (tidy.as_bytes() != saved).then(|| tidy.as_str().into())
}
