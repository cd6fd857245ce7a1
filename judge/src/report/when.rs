//! When a program fails: that part of the report, and the sentences that every renderer uses.

use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::Printed;
use crate::base::blob::Blob;
use crate::base::text::count;
use crate::explain::condition::{self, Shared, Tally};
use crate::model::Verdict;
use crate::operations::stress::FailureReport;

const METHOD: &str = "\nSo this is no corner case: the method is wrong, or a line that most inputs need.";
/// A case that is forgotten fails about every time.
const FORGOTTEN: f64 = 0.85;
const SHORT: u64 = 1000;

/// These are fields of a counterexample.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct When {
    /// What the failing inputs share. It can follow `require` in the description.
    pub when: Option<String>,
    pub survey: Option<Survey>,
    pub nearest_pass: Option<Printed>,
}

/// The inputs that were run to find that.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Survey {
    pub message: String,
    pub fails_on_most: bool,
    /// Set where that holds only of the random inputs that have at least so many bytes. `random` then counts those.
    pub from_bytes: Option<u64>,
    /// Whether each was a file of just one test.
    pub of_one_test: bool,
    pub random: Tally,
    /// Those that meet the condition, and those that do not.
    pub inside: Option<Tally>,
    pub outside: Option<Tally>,
}

impl When {
    pub(super) fn of(failure: &FailureReport) -> Self {
        let own @ condition::When { random, larger, shared, nearest_pass, .. } = &failure.when;
        let random = larger.as_ref().map_or(random, |(tally, _)| tally);
        let survey = message(own, failure).map(|message| Survey {
            message,
            fails_on_most: random.is_most(),
            from_bytes: larger.as_ref().map(|(_, least)| least.input.len()),
            of_one_test: own.is_of_one_test,
            random: *random,
            inside: shared.as_ref().map(|own| own.inside),
            outside: shared.as_ref().map(|own| own.outside),
        });
        let when = shared.as_ref().and_then(|own| Some(own.on_input.as_ref()?.text_for_any_input()));
        Self { when, survey, nearest_pass: nearest_pass.as_ref().map(Into::into) }
    }
}

impl super::Counterexample {
    /// What goes before the nearest input that passes. Only an answer or a checker can call an output right.
    pub fn nearest_heading(&self) -> &'static str {
        match self.oracle.as_deref() {
            Some("reference" | "checker" | "interactor") => "The nearest input that it gets right",
            _ => "The nearest input that does not show this",
        }
    }
}

/// Whether it is short, and has no number as large as `large`.
fn has_only_small(text: &Blob, large: f64) -> bool {
    let start = text.slice(0, SHORT as usize).unwrap_or_default();
    let is_large = |word: &str| word.parse::<f64>().is_ok_and(|number| number.abs() >= large);
    text.len() <= SHORT && !String::from_utf8_lossy(&start).split_whitespace().any(is_large)
}

/// What was seen, and on a second line what that suggests.
fn message(when: &condition::When, failure: &FailureReport) -> Option<String> {
    let condition::When { random, larger, shared, is_of_one_test, .. } = when;
    let random = larger.as_ref().map_or(random, |(tally, _)| tally);
    let input = if *is_of_one_test { "test" } else { "input" };
    let is_slow = failure.counterexample.judgement.verdict == Verdict::TimeLimit;
    let most = || match (random.share() * 10.0).round() as u8 {
        _ if random.failing == random.tried => {
            format!("It fails on all {} tried", count(random.tried, &format!("random {input}")))
        }
        10 => format!("It fails on nearly every random {input}"),
        tenths => format!("It fails on {tenths} random {input}s in 10"),
    };
    // A line, a twin or a known mistake says more than a guess could.
    let is_plain = failure.cause.is_none()
        && failure.diagnosis.candidates.is_empty()
        && failure.counterexample.judgement.verdict == Verdict::WrongAnswer;
    // What fails on small numbers is no overflow.
    let data = &failure.counterexample.data;
    let is_small = has_only_small(&data.input, 1e3) && data.answer.iter().all(|answer| has_only_small(answer, 1e9));
    let method = if is_plain && is_small && random.is_most() { METHOD } else { "" };
    let Some(Shared { words, inside, outside, .. }) = shared else {
        let from = larger.as_ref().map(|(_, least)| format!(", from about {} up", least.summary)).unwrap_or_default();
        return random.is_many().then(|| format!("{}{from}.{method}", most()));
    };
    let needs_large_number = when.needs_large_number();
    let only = if outside.failing == 0 { "only" } else { "almost only" };
    let when = format!("{only} {} {words}", if *is_of_one_test { "in a test where" } else { "when" });
    if random.is_most() && !needs_large_number {
        return Some(format!("{}, and {when}.{method}", most()));
    }
    let others = if outside.failing == 0 { "none".to_owned() } else { outside.failing.to_string() };
    let seen = format!(
        "It {} {when}: on {} of {}, and {others} of {}.",
        if is_slow { "runs long" } else { "fails" },
        inside.failing,
        count(inside.tried, &format!("such {input}")),
        count(outside.tried, "other"),
    );
    Some(match () {
        () if !is_plain => seen,
        () if needs_large_number => {
            seen + "\nThat suggests a type, an array or a constant that is too small or too coarse."
        }
        () if inside.share() >= FORGOTTEN => seen + "\nThat suggests a forgotten case.",
        () => seen,
    })
}
