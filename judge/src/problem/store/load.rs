//! Reading case files as text that people saved.

use std::path::Path;
use std::sync::Arc;

use gavel_generator::{Input, InputError, Spec};

use crate::base::blob::Blob;
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files;
use crate::base::units::ByteSize;
use crate::model::{Case, CaseData, CaseOptions, CaseSource, Cut, InvalidInput, Mode, Objection, Problem};
use crate::problem::tests_in_file::whole_part;

const LARGEST_CASE_FILE: ByteSize = ByteSize::mib(1024);

/// Larger inputs are passed on as they are, without being held against the description.
const LARGEST_PARSED: ByteSize = ByteSize::mib(32);

/// An input as programs get it.
pub struct LoadedInput {
    pub input: Blob,
    /// How it breaks the problem's description, if it does.
    pub invalid: Option<InvalidInput>,
    /// Set where the file is cut off, and this is only its whole tests.
    pub cut: Option<Cut>,
}

/// What a problem's description makes of an input.
pub(crate) enum Reading {
    Undescribed,
    Valid(Input),
    Invalid(InputError),
}

impl Problem {
    /// Holds `input` against the description, however it is spaced.
    pub(crate) fn read_input(&self, input: &Blob) -> Result<Reading> {
        self.parse_input(input, Spec::read)
    }

    /// Holds `input` against the description, down to its spaces and line breaks.
    pub(crate) fn validate_input(&self, input: &Blob) -> Result<Reading> {
        self.parse_input(input, Spec::validate)
    }

    fn parse_input(
        &self,
        input: &Blob,
        parse: fn(&Spec, &str) -> std::result::Result<Input, InputError>,
    ) -> Result<Reading> {
        let Some(description) = &self.description else { return Ok(Reading::Undescribed) };
        let bytes = input.to_vec().context("read an input")?;
        Ok(parse(description, &String::from_utf8_lossy(&bytes)).map_or_else(Reading::Invalid, Reading::Valid))
    }

    /// Whether its cases are text as people type it. A package's are to be used as they are.
    pub(crate) fn has_typed_cases(&self) -> bool {
        !self.raw && !matches!(self.case_source, CaseSource::Listed { .. })
    }

    /// One of its case files. Of a package that was made on Windows, only the line breaks are changed.
    pub fn read_file(&self, path: &Path) -> Result<Blob> {
        if self.raw || self.has_typed_cases() {
            return read_case_file(path, self.raw);
        }
        let saved = read_raw(path)?;
        if is_plain(&saved).cannot("read", path)? {
            return Ok(saved);
        }
        let bytes = saved.to_vec().cannot("read", path)?;
        let kept = bytes.iter().enumerate().filter(|&(at, &byte)| byte != b'\r' || bytes.get(at + 1) != Some(&b'\n'));
        Ok(kept.map(|(_, &byte)| byte).collect::<Vec<u8>>().into())
    }

    /// Reads an input's file. A description says where the spaces and line breaks belong, so with
    /// one, the input is laid out afresh.
    pub fn load_input(&self, path: &Path) -> Result<LoadedInput> {
        let saved = self.read_file(path)?;
        let (input, cut) = self.whole_tests(&saved).map_or((saved, None), |(input, cut)| (input, Some(cut)));
        if cut.is_some_and(|cut| cut.whole == 0) {
            refuse!("{} is cut off with `...` before the end of any test, so it cannot be run", files::shown(path));
        }
        let is_parsed = self.has_typed_cases() && self.guessed.is_none() && input.len() <= LARGEST_PARSED.bytes();
        Ok(match if is_parsed { self.read_input(&input)? } else { Reading::Undescribed } {
            Reading::Undescribed => LoadedInput { input, invalid: None, cut },
            Reading::Valid(read) => LoadedInput { input: read.text().into(), invalid: None, cut },
            Reading::Invalid(error) => {
                let invalid = InvalidInput { path: path.to_owned(), objection: Objection::Description(error) };
                LoadedInput { input, invalid: Some(invalid), cut }
            }
        })
    }

    /// A stored case as programs get it, and how it breaks the description, if it does.
    pub(crate) fn load_case(&self, case: &Case) -> Result<(CaseData, Option<InvalidInput>)> {
        let LoadedInput { input, invalid, cut } = self.load_input(&case.input)?;
        let (mut answer, mut options) = (self.load_answer(case)?, case.options.clone());
        if cut.is_some() {
            answer = whole_part(&answer);
            options =
                Some(Arc::new(CaseOptions { cut, ..CaseOptions::clone(options.as_ref().unwrap_or(&self.options)) }));
        }
        Ok((CaseData { input, answer: Some(answer).filter(|_| !self.takes_any_output), options }, invalid))
    }

    /// Whether `output`, stored as an answer, would match itself when it is read back.
    pub(crate) fn can_store(&self, output: &Blob) -> bool {
        let survives = |bytes: Vec<u8>| {
            gavel_generator::text::decode(&bytes)
                .is_ok_and(|text| self.comparison.mode != Mode::Exact || text.as_bytes() == bytes)
        };
        self.raw || is_plain(output).unwrap_or(false) || output.to_vec().is_ok_and(survives)
    }

    pub fn load_answer(&self, case: &Case) -> Result<Blob> {
        let answer = if case.has_answer { self.read_file(&case.answer)? } else { Blob::default() };
        // Where the system's line ends are taken out of an output, they have to go from a raw answer too.
        if self.raw { crate::sandbox::printed(answer).cannot("read", &case.answer) } else { Ok(answer) }
    }
}

/// A case file's very bytes.
pub(crate) fn read_raw(path: &Path) -> Result<Blob> {
    Blob::of_file(files::open(path, LARGEST_CASE_FILE)?).cannot("read", path)
}

/// A file's contents as UTF-8 with LF, or else `raw`.
fn read_case_file(path: &Path, raw: bool) -> Result<Blob> {
    as_text(read_raw(path)?, path, raw)
}

/// The same for contents that have been read from `path` already.
pub(crate) fn as_text(saved: Blob, path: &Path, raw: bool) -> Result<Blob> {
    if raw || is_plain(&saved).cannot("read", path)? {
        return Ok(saved);
    }
    match gavel_generator::text::decode(&saved.to_vec().cannot("read", path)?) {
        Ok(text) if text.len() as u64 == saved.len() && matches!(text, std::borrow::Cow::Borrowed(_)) => Ok(saved),
        Ok(text) => Ok(Blob::from(&*text)),
        Err(cause) => Err(Error::in_file(
            path,
            format!("{cause}. If its bytes are meant as they are, pass --raw or set raw = true."),
        )),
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlankLines {
    Keep,
    Remove,
}

/// An input without the white space that saving or pasting adds, if it has any: tabs for spaces,
/// and spaces at the ends of lines and of the file.
pub(crate) fn tidied(input: &Blob, blank_lines: BlankLines) -> Option<Blob> {
    let saved = (input.len() <= LARGEST_PARSED.bytes()).then(|| input.to_vec().ok()).flatten()?;
    let lines = str::from_utf8(&saved).ok()?.trim_end().lines().map(|line| line.trim_end().replace('\t', " "));
    let tidy: String =
        lines.filter(|line| blank_lines == BlankLines::Keep || !line.is_empty()).map(|line| line + "\n").collect();
    (tidy.as_bytes() != saved).then(|| tidy.as_str().into())
}
