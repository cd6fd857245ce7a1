//! Fields that the samples show to have a form of their own, which no description that is guessed could keep to.

use super::{Draft, Kind};
use crate::guess::layout::{Field, Word};

impl Draft<'_> {
    /// A question for each such field.
    pub(in crate::guess) fn unread_forms(&self) -> Vec<String> {
        let question = |field: &Field| {
            let name = &self.names[&field.id];
            let is_open_text = self.kind(field.id) == Kind::Text && self.domain(field).is_none();
            if is_open_text && field.words().all(has_parts) {
                return Some(format!(
                    "in the samples, {name} has numbers within text; is it well formed in this input?"
                ));
            }
            let counts_the_rest =
                |words: &[Word]| words.len() > 2 && words[0].number() == Some(words.len() as f64 - 1.0);
            (field.list.is_some() && field.seen().count() > 1 && field.seen().all(|(words, _)| counts_the_rest(words)))
                .then(|| {
                    format!(
                        "in every sample, the first of {name} is the number of the others; may an input break that?"
                    )
                })
        };
        self.layout.fields.iter().filter_map(question).collect()
    }
}

/// As `R23C55` and `[05:00` have.
fn has_parts(word: &Word) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    word.text.contains(is_digit) && !word.text.chars().all(is_digit)
}
