//! Comparing an output with an answer in one pass, in constant memory.
//!
//! The common beginning is skipped at the speed of `memcmp`. From there, both are read as white
//! space and words in turn: words must match, and the mode says what matters about the gaps.

use std::io::{self, BufRead, BufReader, Read};

use crate::base::blob::{Blob, Reader};
use crate::model::{Comparison, Mode, Tolerance};

/// A longer word is compared in pieces, as text.
const LONGEST_NUMBER: usize = 4096;
const PIECE: u64 = 128 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub offset: u64,
    /// From 1.
    pub line: u64,
}

impl Position {
    pub(super) const START: Self = Self { offset: 0, line: 1 };
}

/// The same point in the answer and in the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub expected: Position,
    pub actual: Position,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum CompareResult {
    Same,
    /// They match, although their lines break differently here.
    SameWords(Place),
    /// They match, although two integers differ here, within the tolerance.
    CloseIntegers(Place),
    /// All words match, but the white space does not, and that counts.
    Spacing(Place),
    /// These words differ. An empty one is the end.
    Words {
        at: Place,
        expected: Vec<u8>,
        actual: Vec<u8>,
    },
}

impl CompareResult {
    pub(crate) fn is_match(&self) -> bool {
        matches!(self, Self::Same | Self::SameWords(_) | Self::CloseIntegers(_))
    }
}

/// Lines are taken in their order, even where the mode would allow any.
pub(crate) fn compare(expected: &Blob, actual: &Blob, comparison: Comparison) -> io::Result<CompareResult> {
    let Some(start) = last_common_word_end(expected, actual)? else { return Ok(CompareResult::Same) };
    let (mut expected, mut actual) = (Lexer::new(expected, start), Lexer::new(actual, start));
    let (mut result, mut close_integers) = (CompareResult::Same, None);
    loop {
        let before_gap = Place { expected: expected.position, actual: actual.position };
        let gaps = (expected.gap()?, actual.gap()?);
        let at = Place { expected: expected.position, actual: actual.position };
        let mut first_piece = true;
        while first_piece || expected.word.len() == LONGEST_NUMBER {
            let at = Place { expected: expected.position, actual: actual.position };
            let (want, got) = (expected.word()?, actual.word()?);
            let may_be_number = first_piece && want.len().max(got.len()) < LONGEST_NUMBER;
            if !words_match(want, got, comparison, may_be_number) {
                return Ok(CompareResult::Words { at, expected: want.to_vec(), actual: got.to_vec() });
            }
            if want != got && are_different_integers(want, got) {
                close_integers.get_or_insert(at);
            }
            first_piece = false;
        }
        let at_end = expected.position == at.expected;
        if result == CompareResult::Same {
            result = match comparison.mode {
                Mode::Exact if gaps.0 != gaps.1 => CompareResult::Spacing(before_gap),
                Mode::Lines if !at_end && !gaps.0.starts_line_like(&gaps.1) => CompareResult::Spacing(before_gap),
                Mode::WholeLines if gaps.0.before_first_break != gaps.1.before_first_break => {
                    CompareResult::Spacing(before_gap)
                }
                Mode::WholeLines if !at_end && gaps.0.without_returns != gaps.1.without_returns => {
                    CompareResult::Spacing(before_gap)
                }
                Mode::Unordered | Mode::LineWords if !at_end && gaps.0.line_breaks != gaps.1.line_breaks => {
                    CompareResult::Spacing(before_gap)
                }
                Mode::Tokens if !at_end && gaps.0.line_breaks != gaps.1.line_breaks => {
                    CompareResult::SameWords(before_gap)
                }
                _ => CompareResult::Same,
            };
        }
        if at_end {
            return Ok(close_integers.filter(|_| result.is_match()).map_or(result, CompareResult::CloseIntegers));
        }
    }
}

/// `None` if the two are identical; else where the last word ends that they surely share.
fn last_common_word_end(expected: &Blob, actual: &Blob) -> io::Result<Option<Position>> {
    let common = expected.len().min(actual.len());
    let size = common.min(PIECE) as usize;
    let (mut want, mut got) = (vec![0; size], vec![0; size]);
    let (mut offset, mut line, mut word_end) = (0, 1, Position::START);
    while offset < common {
        let count = (common - offset).min(PIECE) as usize;
        let (want, got) = (&mut want[..count], &mut got[..count]);
        expected.reader_at(offset).read_exact(want)?;
        actual.reader_at(offset).read_exact(got)?;
        let equal = if want == got { count } else { want.iter().zip(&*got).take_while(|(a, b)| a == b).count() };
        if let Some(last) = want[..equal].windows(2).rposition(|pair| !is_space(pair[0]) && is_space(pair[1])) {
            line += line_breaks(&want[..=last]);
            word_end = Position { offset: offset + last as u64 + 1, line };
            line += line_breaks(&want[last + 1..]);
        } else {
            line += line_breaks(want);
        }
        if equal < count {
            return Ok(Some(word_end));
        }
        offset += count as u64;
    }
    Ok((expected.len() != actual.len()).then_some(word_end))
}

fn line_breaks(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

pub(super) fn words_match(expected: &[u8], actual: &[u8], comparison: Comparison, may_be_number: bool) -> bool {
    let close = |Tolerance { absolute, relative }| {
        let (expected, actual) = (number(expected)?, number(actual)?);
        // The slack keeps a difference of exactly the tolerance from failing by its own rounding.
        Some((expected - actual).abs() <= absolute.max(relative * expected.abs()) * (1.0 + 1e-9))
    };
    expected == actual
        || (comparison.ignore_case && expected.eq_ignore_ascii_case(actual))
        || (may_be_number
            && comparison.tolerance.and_then(close) == Some(true)
            && !(comparison.exact_integers && are_different_integers(expected, actual)))
}

fn are_different_integers(a: &[u8], b: &[u8]) -> bool {
    /// Whether it is negative, and its digits without leading zeros.
    fn integer(word: &[u8]) -> Option<(bool, &[u8])> {
        let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let significant = &digits[digits.iter().take_while(|digit| **digit == b'0').count()..];
        digits
            .iter()
            .all(u8::is_ascii_digit)
            .then_some((word.starts_with(b"-") && !significant.is_empty(), significant))
    }
    integer(a).zip(integer(b)).is_some_and(|(a, b)| a != b)
}

/// A finite decimal number. `nan`, `inf` and hexadecimal are only text.
pub(super) fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// As C's `isspace`.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A run of white space of any length, summed up.
#[derive(Default, PartialEq, Eq)]
struct Gap {
    line_breaks: u64,
    whole: Fingerprint,
    without_returns: Fingerprint,
    before_first_break: Fingerprint,
    after_last_break: Fingerprint,
}

impl Gap {
    /// Whether the next word stands as many lines down, and as far in.
    fn starts_line_like(&self, other: &Self) -> bool {
        self.line_breaks == other.line_breaks && self.after_last_break == other.after_last_break
    }
}

/// The bytes as digits of a number, modulo 2^128: exact for up to 24 of them, a hash beyond.
#[derive(Default, PartialEq, Eq)]
struct Fingerprint(u128);

impl Fingerprint {
    fn push(&mut self, byte: u8) {
        self.0 = self.0.wrapping_mul(37).wrapping_add(byte.into());
    }
}

struct Lexer<'a> {
    reader: BufReader<Reader<'a>>,
    position: Position,
    word: Vec<u8>,
}

impl<'a> Lexer<'a> {
    fn new(blob: &'a Blob, position: Position) -> Self {
        let capacity = (blob.len() - position.offset).clamp(1, PIECE) as usize;
        Self { reader: BufReader::with_capacity(capacity, blob.reader_at(position.offset)), position, word: Vec::new() }
    }

    fn gap(&mut self) -> io::Result<Gap> {
        let mut gap = Gap::default();
        self.position.offset += take_while(&mut self.reader, |byte| {
            if is_space(byte) {
                gap.whole.push(byte);
                gap.after_last_break.push(byte);
            }
            if is_space(byte) && byte != b'\r' {
                gap.without_returns.push(byte);
                if byte != b'\n' && gap.line_breaks == 0 {
                    gap.before_first_break.push(byte);
                }
            }
            if byte == b'\n' {
                (gap.line_breaks, gap.after_last_break) = (gap.line_breaks + 1, Fingerprint::default());
            }
            is_space(byte)
        })?;
        self.position.line += gap.line_breaks;
        Ok(gap)
    }

    /// The next word, or the next piece of a long one.
    fn word(&mut self) -> io::Result<&[u8]> {
        self.word.clear();
        self.position.offset += take_while(&mut self.reader, |byte| {
            let belongs = !is_space(byte) && self.word.len() < LONGEST_NUMBER;
            if belongs {
                self.word.push(byte);
            }
            belongs
        })?;
        Ok(&self.word)
    }
}

/// Consumes bytes for as long as `take` wants them, and counts them.
fn take_while(reader: &mut impl BufRead, mut take: impl FnMut(u8) -> bool) -> io::Result<u64> {
    let mut taken = 0;
    loop {
        let buffer = reader.fill_buf()?;
        let count = buffer.iter().take_while(|&&byte| take(byte)).count();
        let is_over = count < buffer.len() || buffer.is_empty();
        reader.consume(count);
        taken += count as u64;
        if is_over {
            return Ok(taken);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn matches(expected: &str, actual: &str, mode: Mode, tolerance: Option<f64>) -> bool {
        let tolerance = tolerance.map(|bound| Tolerance { absolute: bound, relative: bound });
        compare(&expected.into(), &actual.into(), Comparison { mode, tolerance, ..Comparison::default() })
            .unwrap()
            .is_match()
    }

    fn trimmed_lines(text: &str) -> Vec<&str> {
        text.trim_end().split('\n').map(str::trim_end).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn each_mode_agrees_with_its_plain_definition(common in "[ab \n]{0,6}", a in "[ab \r\t\n]{0,4}", b in "[ab \r\t\n]{0,4}", end in "[a\n]{0,2}") {
            let (a, b) = (format!("{common}{a}{end}"), format!("{common}{b}{end}"));
            prop_assert_eq!(matches(&a, &b, Mode::Exact, None), a == b);
            prop_assert_eq!(matches(&a, &b, Mode::Tokens, None), a.split_whitespace().eq(b.split_whitespace()));
            prop_assert_eq!(matches(&a, &b, Mode::Lines, None), trimmed_lines(&a) == trimmed_lines(&b));
            let words = |text| trimmed_lines(text).into_iter().map(|line| line.split_whitespace().collect()).collect::<Vec<Vec<_>>>();
            prop_assert_eq!(matches(&a, &b, Mode::LineWords, None), words(&a) == words(&b));
            let whole = |text: &str| text.replace('\r', "").split('\n').take(trimmed_lines(text).len()).collect::<Vec<_>>().join("\n");
            // A lone CR within a line parts two words.
            let are_same = whole(&a) == whole(&b) && words(&a) == words(&b);
            prop_assert_eq!(matches(&a, &b, Mode::WholeLines, None), are_same);
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_decimal_numbers() {
        for (expected, actual, close) in [
            ("1.0", "1.000001", true),
            ("1.0", "1.0000011", false),
            ("1000000", "1000000.9", true),
            ("0", "-1e-7", true),
            ("1.0", "nan", false),
            ("nan", "nan", true),
            ("nan", "NaN", false),
            ("inf", "1e999", false),
            ("16", "0x10", false),
            ("1e308", "inf", false),
        ] {
            assert_eq!(matches(expected, actual, Mode::Tokens, Some(1e-6)), close, "{expected} {actual}");
        }
    }

    #[test]
    fn a_difference_far_in_is_placed_on_its_line() {
        let start = "12 345\n".repeat(100_000);
        let result = compare(
            &format!("{start}6\n7").as_str().into(),
            &format!("{start}6\n\n8").as_str().into(),
            Comparison::default(),
        );
        let CompareResult::Words { at, .. } = result.unwrap() else { panic!("7 is not 8") };
        assert_eq!((at.expected.line, at.actual.line, at.actual.offset), (100_002, 100_003, 700_003));
    }

    #[test]
    fn words_longer_than_any_buffer_are_compared_whole() {
        for length in [LONGEST_NUMBER - 1, LONGEST_NUMBER, LONGEST_NUMBER + 1, PIECE as usize, 3 * PIECE as usize + 7] {
            let word = "7".repeat(length);
            assert!(matches(&format!("{word}\n"), &format!(" {word}"), Mode::Tokens, None));
            assert!(!matches(&format!("{word} 1"), &format!(" {word}1"), Mode::Tokens, None));
            assert!(!matches(&format!("{word}1"), &format!("{word}2"), Mode::Tokens, None));
            assert!(!matches(&word, &format!("{word}7"), Mode::Tokens, None));
        }
    }
}
