//! What a description was guessed from, and what is in doubt about it.

use std::fmt::{self, Display, Formatter};

use gavel_generator::{AnswerRule, AnswerRuleKind, Doubt};

use super::events::some_of;
use crate::base::files::shown;
use crate::base::text::{clip, count};
use crate::model::{Guessed, StatementSource};

impl Display for StatementSource {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&shown(path)),
            Self::Pasted => f.write_str("the pasted text"),
        }
    }
}

impl Guessed {
    /// Such as "statement.md and 2 samples".
    pub fn sources(&self) -> String {
        let samples = match self.guess.samples() {
            0 => "the failing input".to_owned(),
            samples => count(samples, "sample"),
        };
        self.statement.as_ref().map_or(samples.clone(), |statement| format!("{statement} and {samples}"))
    }
}

/// What a statement says of its answers, and what a search does about it.
pub fn answer_rule(AnswerRule { kind, quote, .. }: &AnswerRule) -> String {
    let consequence = match kind {
        AnswerRuleKind::Tolerance(bound) => format!("numbers may differ by {bound:e}"),
        AnswerRuleKind::AnyCase => "the case of letters is ignored".to_owned(),
        AnswerRuleKind::AnyAnswer => {
            "a right answer may differ from the reference's; that takes a --checker".to_owned()
        }
    };
    format!("the statement says \"{}\", so {consequence}", clip(quote, 160))
}

/// The same for a description, which cannot say how answers are compared.
pub fn answer_rule_in_a_file(AnswerRule { kind, quote, .. }: &AnswerRule) -> String {
    let flag = match kind {
        AnswerRuleKind::Tolerance(bound) => format!("--tolerance {bound:e}"),
        AnswerRuleKind::AnyCase => "--ignore-case".to_owned(),
        AnswerRuleKind::AnyAnswer => "a --checker".to_owned(),
    };
    format!("answers need {flag}: \"{}\"", clip(quote, 160))
}

/// What to check before a counterexample from a guessed description is believed.
pub(super) fn check_input(departures: &[String], doubts: &[Doubt], from_samples: &[String]) -> String {
    const MOST_DOUBTS: usize = 3;
    let list = |items: &[String]| some_of(items.iter().cloned(), 4);
    let mut points = Vec::new();
    points.extend((!departures.is_empty()).then(|| format!("in every sample, but not here: {}", list(departures))));
    points.extend(doubts.iter().take(MOST_DOUBTS).map(Doubt::to_string));
    points.extend((doubts.len() > MOST_DOUBTS).then(|| "`judge spec` lists the other doubts".to_owned()));
    points.extend((!from_samples.is_empty()).then(|| format!("taken from the samples: {}", list(from_samples))));
    if points.is_empty() {
        return "the input keeps to every bound that was read from the statement; check that it promises nothing more"
            .to_owned();
    }
    let opening = "the description is a guess, so check that the statement allows this input:".to_owned();
    points.iter().fold(opening, |text, point| format!("{text}\n  {point}"))
}
