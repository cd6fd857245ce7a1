//! What has to be settled before an input is taken for valid.

use super::claims::topics::{self, Ceiling};
use super::statement::Sentence;
use crate::Spec;

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub(super) text: String,
    pub(super) unless: Unless,
}

/// The inputs of which a question need not be asked.
#[derive(Clone, Debug)]
pub(super) enum Unless {
    Never,
    Fits(Spec),
    /// Those that are too small to reach it.
    Below(Ceiling),
}

impl Question {
    pub(super) fn always(text: &str) -> Question {
        Question { text: text.to_owned(), unless: Unless::Never }
    }

    pub(super) fn keeps_to(promise: &str, unless: Unless) -> Question {
        Question { text: format!("does this input keep to \"{}\"?", promise.trim_end_matches(['.', ';', ','])), unless }
    }

    /// The question about a sentence that was not understood.
    pub(super) fn about(sentence: &Sentence, quote: &str) -> Question {
        Question::keeps_to(quote, topics::ceiling(sentence).map_or(Unless::Never, Unless::Below))
    }

    pub(super) fn applies_to(&self, input: &str) -> bool {
        // A word stands for its length, and a number for its size.
        let sizes = input.split_whitespace().map(|word| {
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
            (number.map_or(0.0, f64::abs), word.len() as f64)
        });
        match self.unless {
            Unless::Never => true,
            Unless::Fits(ref spec) => spec.read(input).is_err(),
            Unless::Below(Ceiling::Count(most)) => input.len() as f64 > most,
            Unless::Below(Ceiling::Sum(most)) => sizes.map(|(value, length)| value + length).sum::<f64>() > most,
            Unless::Below(Ceiling::Result(most)) => {
                sizes.map(|(value, length)| (value + 2.0).log2().max(length)).sum::<f64>() > most.log2()
            }
        }
    }
}
