//! Choosing the inputs that tell known mistakes apart, and dropping those that differ from the submission.

use std::time::Duration;

use crate::base::blob::Blob;
use crate::base::clock::Clock;
use crate::base::error::Result;
use crate::check::compare::compare;
use crate::model::{Comparison, Judgement, KnownMistake, Verdict};

/// Each step of a diagnosis gets this long, so that slow programs cost evidence and not minutes.
pub(super) const STEP: Duration = Duration::from_millis(1200);
pub(super) const LEAST_COMPARED: usize = 20;
const MOST_COMPARED: usize = 120;

/// What a program does with an input.
#[derive(Clone)]
pub(super) enum Behaviour {
    Right,
    Wrong(Blob),
    /// It crashes, or breaks a limit.
    NoAnswer,
}

impl Behaviour {
    pub(super) fn of(judgement: &Judgement) -> Self {
        match judgement.verdict {
            Verdict::Accepted => Self::Right,
            Verdict::WrongAnswer => Self::Wrong(judgement.output.clone()),
            _ => Self::NoAnswer,
        }
    }

    fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }

    pub(super) fn is_like(&self, other: &Self, comparison: Comparison) -> bool {
        match (self, other) {
            (Self::Right, Self::Right) | (Self::NoAnswer, Self::NoAnswer) => true,
            (Self::Wrong(a), Self::Wrong(b)) => compare(a, b, comparison).is_ok_and(|result| result.is_match()),
            _ => false,
        }
    }
}

/// A known mistake that has matched so far, and what it does with each input of the pool.
pub(super) struct Candidate {
    pub mistake: KnownMistake,
    pub behaviours: Vec<Behaviour>,
}

/// Asks `submission` about inputs of the pool, and drops each candidate at its first difference.
/// Returns those that are left, and how many inputs that took.
pub(super) fn eliminate(
    mut candidates: Vec<Candidate>,
    comparison: Comparison,
    clock: &dyn Clock,
    mut submission: impl FnMut(usize) -> Result<Behaviour>,
) -> Result<(Vec<KnownMistake>, usize)> {
    let known_to_all = candidates.iter().map(|candidate| candidate.behaviours.len()).min().unwrap_or(0);
    let mut unasked: Vec<usize> = (0..known_to_all).collect();
    let (started, mut asked, mut shared_failures) = (clock.now(), 0, 0);
    while let Some(first) = candidates.first().filter(|_| !unasked.is_empty()) {
        // Inputs that tell the candidates apart come first; then their failures and passes in turn.
        let splits = |&input: &usize| {
            candidates.iter().any(|other| !other.behaviours[input].is_like(&first.behaviours[input], comparison))
        };
        let has_turn = |&input: &usize| first.behaviours[input].is_wrong() == (asked % 2 == 0);
        let next = match unasked.iter().position(splits) {
            Some(splitting) => splitting,
            None if asked >= MOST_COMPARED || (asked >= LEAST_COMPARED && clock.since(started) > STEP) => break,
            None => unasked.iter().position(has_turn).unwrap_or(0),
        };
        let input = unasked.remove(next);
        let own = submission(input)?;
        candidates.retain(|candidate| candidate.behaviours[input].is_like(&own, comparison));
        (asked, shared_failures) = (asked + 1, shared_failures + usize::from(own.is_wrong()));
    }
    // Two programs can give the same wrong answer by chance, so the counterexample alone is too little.
    candidates.retain(|_| shared_failures > 0 || asked >= MOST_COMPARED);
    Ok((candidates.into_iter().map(|candidate| candidate.mistake).collect(), asked))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::clock::ManualClock;

    /// A program, as a function of an input's place in the pool.
    type Program = fn(usize) -> Behaviour;

    fn wrong_if(is_wrong: bool, output: &str) -> Behaviour {
        if is_wrong { Behaviour::Wrong(output.into()) } else { Behaviour::Right }
    }

    const THIRDS: Program = |input| wrong_if(input % 3 == 0, "1\n");
    const FIFTHS: Program = |input| wrong_if(input % 5 == 0, "1\n");

    /// The names that are left, and on how many inputs the submission ran.
    fn diagnose(
        known: &[(&str, Program)],
        pool: usize,
        submission: Program,
        run_time: Duration,
    ) -> (Vec<String>, usize) {
        let candidate = |(name, program): &(&str, Program)| Candidate {
            mistake: KnownMistake { name: (*name).to_owned(), description: String::new() },
            behaviours: (0..pool).map(program).collect(),
        };
        let clock = ManualClock::new();
        let run = |input| {
            clock.advance(run_time);
            Ok(submission(input))
        };
        let (left, asked) =
            eliminate(known.iter().map(candidate).collect(), Comparison::default(), &clock, run).unwrap();
        (left.into_iter().map(|mistake| mistake.name).collect(), asked)
    }

    fn names(known: &[(&str, Program)], pool: usize, submission: Program) -> Vec<String> {
        diagnose(known, pool, submission, Duration::ZERO).0
    }

    #[test]
    fn the_mistake_that_matches_everywhere_is_named() {
        assert_eq!(names(&[("thirds", THIRDS), ("fifths", FIFTHS)], 300, FIFTHS), ["fifths"]);
    }

    #[test]
    fn a_program_with_a_second_mistake_gets_no_name() {
        let both: Program = |input| wrong_if(input % 3 == 0 || input % 5 == 0, "1\n");
        assert!(names(&[("thirds", THIRDS), ("fifths", FIFTHS)], 300, both).is_empty());
        assert!(names(&[("thirds", THIRDS)], 300, both).is_empty());
    }

    #[test]
    fn the_wrong_answers_have_to_be_the_same_but_for_spacing() {
        assert!(names(&[("thirds", THIRDS)], 300, |input| wrong_if(input % 3 == 0, "2\n")).is_empty());
        assert_eq!(names(&[("thirds", THIRDS)], 300, |input| wrong_if(input % 3 == 0, " 1 ")), ["thirds"]);
    }

    #[test]
    fn a_crash_is_not_like_a_wrong_answer() {
        let crashes: Program = |input| if input % 3 == 0 { Behaviour::NoAnswer } else { Behaviour::Right };
        assert!(names(&[("thirds", THIRDS)], 300, crashes).is_empty());
    }

    #[test]
    fn mistakes_that_no_input_tells_apart_are_both_named() {
        assert_eq!(names(&[("a", THIRDS), ("b", THIRDS)], 300, THIRDS), ["a", "b"]);
    }

    #[test]
    fn the_one_input_that_tells_two_apart_is_asked_however_slow_the_submission() {
        let nearly: Program = |input| wrong_if(input % 3 == 0 || input == 299, "1\n");
        let (left, asked) = diagnose(&[("thirds", THIRDS), ("nearly", nearly)], 300, nearly, Duration::from_secs(2));
        assert_eq!((left, asked), (vec!["nearly".to_owned()], LEAST_COMPARED));
    }

    #[test]
    fn a_rare_mistake_is_named_only_after_many_shared_passes() {
        let never: Program = |_| Behaviour::Right;
        assert!(names(&[("rare", never)], MOST_COMPARED - 1, never).is_empty());
        assert_eq!(diagnose(&[("rare", never)], 300, never, Duration::ZERO), (vec!["rare".to_owned()], MOST_COMPARED));
    }
}
