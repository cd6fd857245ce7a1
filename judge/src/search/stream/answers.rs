//! Sorting answers into kinds, so that an input with a rare one stands out.

use std::collections::BTreeSet;

use crate::base::blob::Blob;

/// The first few words, like `Yes` and `No`, are each a class of their own.
const MOST_WORDS: usize = 12;
const BYTES_READ: usize = 512;

/// The classes of the tokens that an answer has.
pub(in crate::search) type Kind = BTreeSet<Class>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Class {
    /// From -1 to 3.
    Exactly(i8),
    /// How many bytes its magnitude takes, with its sign.
    Bytes(i8),
    Real,
    Word(usize),
    OtherWord,
}

#[derive(Default)]
pub(in crate::search) struct Classifier {
    words: Vec<String>,
}

impl Classifier {
    pub(in crate::search) fn kind(&mut self, answer: &Blob) -> Kind {
        let beginning = answer.slice(0, BYTES_READ).unwrap_or_default();
        String::from_utf8_lossy(&beginning).split_whitespace().map(|token| self.class(token)).collect()
    }

    fn class(&mut self, token: &str) -> Class {
        match token.parse::<i128>() {
            Ok(number @ -1..=3) => Class::Exactly(number as i8),
            Ok(number) => Class::Bytes((1 + number.unsigned_abs().ilog2() / 8) as i8 * number.signum() as i8),
            Err(_) if token.parse::<f64>().is_ok() => Class::Real,
            Err(_) => {
                if self.words.len() < MOST_WORDS && !self.words.iter().any(|word| word == token) {
                    self.words.push(token.to_owned());
                }
                self.words.iter().position(|word| word == token).map_or(Class::OtherWord, Class::Word)
            }
        }
    }
}

pub(in crate::search) fn first_number(answer: &Blob) -> Option<i64> {
    String::from_utf8_lossy(&answer.slice(0, BYTES_READ).ok()?).split_whitespace().find_map(|token| token.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_differ_in_kind_by_their_words_and_their_special_numbers() {
        let mut classifier = Classifier::default();
        let mut kinds =
            |answers: &[&str]| BTreeSet::from_iter(answers.iter().map(|&text| classifier.kind(&text.into()))).len();
        assert_eq!(kinds(&["Yes", "No", "Yes No", "-1", "0", "77", "-77", "1000000007", "0.5", ""]), 10);
        assert_eq!([kinds(&["No", "No\nNo"]), kinds(&["17", "200 9"]), kinds(&["0.5", "1e-9"])], [1; 3]);
    }
}
