//! Ways of saying one thing, in English and in Korean, as patterns over the text of a [`Sentence`].
//!
//! A pattern has these shorthands:
//!
//! | | |
//! |---|---|
//! | `<name>`, `<number>`, `<chain>`, `<literal>` | one such piece |
//! | `<formula>` | a term that is more than a name or a number |
//! | `<term>` | a number in digits or in words, a name, or a formula without a comparison |

use crate::guess::pattern::{Captures, Pattern};
use crate::guess::statement::{Placeholder, Sentence};

pub(super) struct Phrase(Pattern);

impl Phrase {
    pub(super) const fn new(english: &'static str, korean: &'static str) -> Phrase {
        Phrase(Pattern::either([english, korean], expand))
    }

    /// Its matches in a part of the sentence's text.
    pub(super) fn matches<'t>(&self, sentence: &Sentence, part: &'t str) -> Vec<Captures<'t>> {
        let regex = self.0.regex(usize::from(sentence.is_korean));
        regex.map(|regex| regex.captures_iter(part).collect()).unwrap_or_default()
    }

    pub(super) fn is_in_part(&self, sentence: &Sentence, part: &str) -> bool {
        self.0.regex(usize::from(sentence.is_korean)).is_some_and(|regex| regex.is_match(part))
    }

    pub(super) fn is_in(&self, sentence: &Sentence) -> bool {
        self.is_in_part(sentence, &sentence.text)
    }
}

fn expand(source: &str) -> String {
    let [name, number, term, chain, literal] =
        [Placeholder::Name, Placeholder::Number, Placeholder::Term, Placeholder::Chain, Placeholder::Literal]
            .map(Placeholder::class);
    let in_words = r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b";
    source
        .replace("<name>", &format!("[{name}]"))
        .replace("<number>", &format!("[{number}]"))
        .replace("<formula>", &format!("[{term}]"))
        .replace("<chain>", &format!("[{chain}]"))
        .replace("<literal>", &format!("[{literal}]"))
        .replace("<term>", &format!("(?:[{name}{number}{term}]|{in_words})"))
}

/// Where a match lies in the text that was searched.
pub(super) fn span(found: &Captures) -> std::ops::Range<usize> {
    found.get(0).map_or(0..0, |whole| whole.range())
}
