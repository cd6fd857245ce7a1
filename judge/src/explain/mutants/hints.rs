//! What a problem and a failure tell about which edits are likely.

use gavel_generator::Condition;

use crate::base::blob::Blob;
use crate::explain::condition::When;
use crate::explain::edit::{Hints, Symptom};
use crate::model::{Judgement, Problem, Verdict};
use crate::search::Probe;

const MOST_WORDS: usize = 50;

fn first_words(text: &Blob) -> Vec<String> {
    let start = text.slice(0, 2048).unwrap_or_default();
    String::from_utf8_lossy(&start).split_whitespace().take(MOST_WORDS).map(str::to_owned).collect()
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < most && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// With a `failure`, it is how the program did on the first probe, and what is known of when it fails. Nothing is taken
/// from the reference's source.
pub(crate) fn hints(problem: &Problem, probes: &[Probe], failure: Option<(&Judgement, &When)>) -> Hints {
    let is_word = |word: &String| word.parse::<f64>().is_err();
    let answers = probes.iter().filter_map(|probe| probe.data.answer.as_ref()).flat_map(first_words).filter(is_word);
    let inputs = probes.iter().take(8).flat_map(|probe| first_words(&probe.data.input)).filter(is_word);

    let description = problem.description.as_ref().map(ToString::to_string).unwrap_or_default();
    let numbers =
        description.split(|letter: char| !letter.is_alphanumeric()).filter_map(|word| word.parse::<f64>().ok());
    let mut bounds: Vec<i128> =
        numbers.filter(|bound| (3.0..1e19).contains(bound)).map(|bound| bound as i128).collect();
    bounds.sort_unstable();

    let letters: Vec<char> = distinct(inputs.flat_map(|word| word.chars().collect::<Vec<_>>()), 8);
    // Programs often change the case before they compare.
    let other_case = letters.first().filter(|first| first.is_ascii_uppercase()).map(char::to_ascii_lowercase);

    let known = Hints {
        words: distinct(answers, 5),
        letters: other_case.into_iter().chain(letters).collect(),
        bounds: distinct(bounds.into_iter(), 6),
        ..Hints::default()
    };
    let Some((failure, when)) = failure else { return known };
    let condition = when.shared.as_ref().and_then(|shared| shared.on_input.as_ref());
    Hints {
        names: condition.map(|own| own.fields().to_vec()).unwrap_or_default(),
        thresholds: condition.map(Condition::thresholds).unwrap_or_default(),
        symptom: match failure.verdict {
            Verdict::WrongAnswer => Symptom::WrongOutput,
            Verdict::RuntimeError => Symptom::Crash,
            _ => Symptom::Hang,
        },
        overflows: failure
            .crash()
            .and_then(|crash| crash.cause.as_ref())
            .is_some_and(|cause| cause.contains("integer overflow"))
            || when.needs_large_number(),
        expected: probes.first().and_then(|probe| probe.data.answer.as_ref()).map(first_words).unwrap_or_default(),
        printed: first_words(&failure.output),
        ..known
    }
}
