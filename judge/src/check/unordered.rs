//! Comparing lines that may come in any order.

use std::cmp::Ordering;
use std::io;

use super::compare::{is_space, number, words_match};
use crate::base::blob::Blob;
use crate::base::text::{clip, escaped};
use crate::model::{Comparison, Excerpt, Excerpts, Mismatch};

/// Under a tolerance, sorting can part lines that match. Up to this many are then tried against each other.
const MOST_TRIED_IN_PAIRS: usize = 2000;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a [u8],
}

impl<'a> Line<'a> {
    fn words(self) -> impl Iterator<Item = &'a [u8]> {
        self.text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
    }

    fn matches(self, other: Self, comparison: Comparison) -> bool {
        self.words().count() == other.words().count()
            && self.words().zip(other.words()).all(|(own, other)| words_match(own, other, comparison, true))
    }

    /// An order in which lines that match are neighbours.
    fn order(self, other: Self, comparison: Comparison) -> Ordering {
        let as_number = |word| comparison.tolerance.and_then(|_| number(word));
        let letters = |word: &'a [u8]| {
            word.iter().map(move |byte| if comparison.ignore_case { byte.to_ascii_lowercase() } else { *byte })
        };
        let mut orders = self.words().zip(other.words()).map(|(a, b)| match (as_number(a), as_number(b)) {
            (Some(a), Some(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (None, None) => letters(a).cmp(letters(b)),
            (a, b) => a.is_some().cmp(&b.is_some()),
        });
        orders.find(|order| order.is_ne()).unwrap_or_else(|| self.words().count().cmp(&other.words().count()))
    }
}

/// `None` if each line of the answer can be paired with one of the output, and none is left.
pub(super) fn mismatch(
    answer: &Blob,
    output: &Blob,
    comparison: Comparison,
) -> io::Result<Option<(Mismatch, Excerpts)>> {
    let (answer, output) = (answer.to_vec()?, output.to_vec()?);
    let (mut wanted, mut printed) = (sorted(&answer, comparison), sorted(&output, comparison));
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    while let (Some(&want), Some(&got)) = (wanted.last(), printed.last()) {
        if want.matches(got, comparison) {
            wanted.pop();
            printed.pop();
        } else if want.order(got, comparison).is_gt() {
            missing.extend(wanted.pop());
        } else {
            extra.extend(printed.pop());
        }
    }
    missing.append(&mut wanted);
    extra.append(&mut printed);
    if comparison.tolerance.is_some() && missing.len().max(extra.len()) <= MOST_TRIED_IN_PAIRS {
        missing.retain(|want| {
            extra.iter().position(|got| want.matches(*got, comparison)).map(|at| extra.swap_remove(at)).is_none()
        });
    }

    let [missing, extra] = [missing, extra].map(|lines| lines.into_iter().min_by_key(|line| line.number));
    if missing.is_none() && extra.is_none() {
        return Ok(None);
    }
    let text = |line: Option<Line<'_>>| line.map(|line| line.text.trim_ascii().to_vec());
    let excerpt = |line: Option<Line<'_>>| Excerpt {
        first_line: line.map_or(1, |line| line.number),
        lines: text(line).iter().map(|text| clip(&escaped(text), 100)).collect(),
        more: false,
    };
    let mismatch = if output.is_empty() {
        Mismatch::NoOutput
    } else {
        Mismatch::Unpaired { missing: text(missing), extra: text(extra) }
    };
    Ok(Some((mismatch, Excerpts { expected: excerpt(missing), actual: excerpt(extra) })))
}

fn sorted(text: &[u8], comparison: Comparison) -> Vec<Line<'_>> {
    let lines = text.split(|&byte| byte == b'\n').zip(1..).map(|(text, number)| Line { number, text });
    let mut lines: Vec<Line<'_>> = lines.filter(|line| line.words().next().is_some()).collect();
    lines.sort_by(|a, b| a.order(*b, comparison));
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::Tolerance;

    fn matches(answer: &str, output: &str, comparison: Comparison) -> bool {
        mismatch(&answer.into(), &output.into(), comparison).unwrap().is_none()
    }

    fn bag(text: &str) -> Vec<Vec<&str>> {
        let mut lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
        lines.retain(|words| !words.is_empty());
        lines.sort();
        lines
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_sorting_the_lines(a in "[abA \n]{0,6}", b in "[abA \n]{0,6}") {
            prop_assert_eq!(matches(&a, &b, Comparison::default()), bag(&a) == bag(&b));
            let any_case = Comparison { ignore_case: true, ..Comparison::default() };
            prop_assert_eq!(matches(&a, &b, any_case), bag(&a.to_lowercase()) == bag(&b.to_lowercase()));
        }
    }

    #[test]
    fn a_tolerance_pairs_lines_that_sort_apart() {
        let comparison =
            Comparison { tolerance: Some(Tolerance { absolute: 0.01, relative: 0.0 }), ..Comparison::default() };
        assert!(matches("1 5\n1 7\n10 0\n", "9.999 -0\n0.999 7\n1.001 5\n", comparison));
        assert!(!matches("1 5\n1 7\n", "1 5\n1 5\n", comparison));
    }
}
