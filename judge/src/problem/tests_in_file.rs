//! A file of many tests: whether a problem has such, and what is left of one that a judge shows cut off.

use gavel_generator::{Guess, Rows, Spec};

use crate::base::blob::Blob;
use crate::model::{Case, Cut, Problem};

/// What sites put in place of the rest.
const ELLIPSIS: &str = "...";
/// They show a few hundred bytes, and no shorter input is taken to be cut off unless its tests say so.
const SHOWN_BYTES: std::ops::RangeInclusive<u64> = 100..=64 << 10;

impl Problem {
    /// Its description, or else a guess. The bounds of that mean nothing.
    pub(crate) fn layout(&self) -> Option<&Spec> {
        let guess = || {
            let statement = self.stated.as_ref().map(|own| &own.statement);
            let mut samples = self.small_inputs().ok().filter(|_| self.interactor.is_none())?;
            samples.retain(|sample| !sample.trim_end().ends_with(ELLIPSIS));
            let samples = statement.filter(|_| samples.is_empty()).map_or(&samples[..], |own| own.samples());
            Guess::new(samples, statement).ok().map(|guess| guess.spec().clone())
        };
        self.description.as_ref().or_else(|| self.layout.get_or_init(guess).as_ref())
    }

    /// The rows that an input consists of, if the statement says that they are tests. With none, their number has to be called T.
    pub(crate) fn tests_for_certain(&self) -> Option<Rows> {
        self.rows().filter(|rows| self.has_statement() || rows.name().eq_ignore_ascii_case("t"))
    }

    /// The same, or else rows that the samples answer one by one.
    pub(crate) fn tests(&self) -> Option<Rows> {
        self.tests_for_certain().or_else(|| self.rows().filter(|rows| self.has_a_line_for_each(rows)))
    }

    fn has_statement(&self) -> bool {
        self.stated.as_ref().is_some_and(|own| !own.statement.is_only_a_title())
    }

    /// Those that may be tests.
    fn rows(&self) -> Option<Rows> {
        let may_have_tests = !self.has_statement() || self.stated.as_ref().is_some_and(|own| own.statement.has_tests());
        may_have_tests.then(|| self.layout()?.last_rows().filter(Rows::are_all))?
    }

    /// Whether every sample's answer has a line for each of its rows, of which some have several.
    fn has_a_line_for_each(&self, rows: &Rows) -> bool {
        let lines_and_rows = |case: &Case| {
            let [input, answer] = [&case.input, &case.answer].map(|path| self.read_file(path).ok()?.to_vec().ok());
            let input = String::from_utf8(input?).ok().filter(|own| !own.trim_end().ends_with(ELLIPSIS))?;
            Some((String::from_utf8(answer?).ok()?.trim_end().lines().count(), rows.split(&input).count))
        };
        let counts: Vec<_> = self.small_cases().unwrap_or_default().iter().filter_map(lines_and_rows).collect();
        self.guesses_layout() && counts.iter().all(|(lines, rows)| lines == rows) && counts.iter().any(|own| own.1 > 1)
    }

    fn guesses_layout(&self) -> bool {
        self.description.is_none() || self.guessed.is_some()
    }

    /// The whole tests of an input that is cut off, if it is. They may be none.
    pub(crate) fn whole_tests(&self, input: &Blob) -> Option<(Blob, Cut)> {
        let bytes = (input.len() <= *SHOWN_BYTES.end() && self.has_typed_cases()).then(|| input.to_vec().ok());
        let bytes = bytes.flatten().unwrap_or_default();
        let text = str::from_utf8(&bytes).unwrap_or_default();
        let shown = text.trim_end().strip_suffix(ELLIPSIS)?;
        // A grid may end in dots too.
        if self.layout()?.has_layout(text) {
            return None;
        }
        let has_other_dots = shown.contains('.');
        let tests = self.tests().map(|rows| rows.split(whole_lines(shown))).filter(|tests| tests.is_short);
        match tests.filter(|tests| !has_other_dots || tests.texts.len() + 1 < tests.count) {
            Some(tests) => {
                let cut = Cut { whole: tests.texts.len(), count: tests.count };
                Some((tests.input(0..cut.whole).as_str().into(), cut))
            }
            None if !has_other_dots && SHOWN_BYTES.contains(&input.len()) => {
                Some((Blob::default(), Cut { whole: 0, count: 1 }))
            }
            None => None,
        }
    }
}

/// The answer to an input that is cut off, less its last line if it is cut off too.
pub(super) fn whole_part(answer: &Blob) -> Blob {
    let bytes = answer.to_vec().unwrap_or_default();
    let shown = str::from_utf8(&bytes).ok().and_then(|text| text.trim_end().strip_suffix(ELLIPSIS));
    shown.map_or_else(|| answer.clone(), |shown| whole_lines(shown).into())
}

fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}
