//! What the runs of a survey bear out.

use gavel_generator::Condition;

use super::draw::Origin;
use super::survey::Run;
use crate::search::FreshInput;

/// Fewer random inputs say nothing of the rest.
const FEWEST_RANDOM: usize = 25;
/// With this share failing, it is no corner case.
const MANY: f64 = 0.35;
/// Of several parts of the inputs, one is likelier than all of them to have more than half fail by chance.
const CLEARLY_MOST: f64 = 0.7;
/// A condition that more of the passing inputs meet is not worth reading.
const MOST_PASSING: f64 = 0.5;
/// The share of failing inputs that may lie outside it.
const MOST_EXCEPTIONS: f64 = 0.02;
/// So many of the inputs outside it have to pass that would fail if it made no difference.
const EVIDENCE: f64 = 8.0;

/// So many inputs, of which so many fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub tried: usize,
    pub failing: usize,
}

/// A condition that has withstood fresh inputs.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub words: String,
    /// There is none for one on the answer.
    pub on_input: Option<Condition>,
    /// Of all inputs that were run, those that meet it and those that do not.
    pub inside: Tally,
    pub outside: Tally,
}

impl Shared {
    pub(crate) fn needs_large_number(&self) -> bool {
        self.on_input.as_ref().is_some_and(Condition::needs_large_number)
    }
}

impl Tally {
    fn of<'r>(runs: impl Iterator<Item = &'r Run>) -> Self {
        runs.fold(Self::default(), |own, run| Self {
            tried: own.tried + 1,
            failing: own.failing + usize::from(run.fails),
        })
    }

    fn passing(self) -> usize {
        self.tried - self.failing
    }

    pub(crate) fn share(self) -> f64 {
        self.failing as f64 / self.tried.max(1) as f64
    }

    /// Whether too many fail for a corner case.
    pub(crate) fn is_many(self) -> bool {
        self.tried >= FEWEST_RANDOM && self.share() >= MANY
    }

    /// Whether more than half fail, by more than chance would explain.
    pub(crate) fn is_most(self) -> bool {
        self.tried >= FEWEST_RANDOM && self.share() - 0.5 >= (1.0 / (self.tried as f64).sqrt()).max(0.05)
    }
}

/// The longer half of the random inputs, or else a smaller part, if most of those fail.
pub(super) fn larger_ones(runs: &[Run]) -> Option<(Tally, FreshInput)> {
    let mut random: Vec<&Run> =
        runs.iter().filter(|run| matches!(run.origin, Origin::Random | Origin::Larger)).collect();
    random.sort_by_key(|run| run.fresh.input.len());
    let from = |part: usize| {
        let least = random.get(random.len() - random.len() / part)?.fresh.input.len();
        let longer = &random[random.partition_point(|run| run.fresh.input.len() < least)..];
        Some((Tally::of(longer.iter().copied()), longer[0].fresh.clone()))
            .filter(|(tally, _)| tally.is_most() && tally.share() >= CLEARLY_MOST)
    };
    [2, 3, 4, 6, 9].into_iter().find_map(from)
}

pub(super) fn random_ones(runs: &[Run]) -> Tally {
    Tally::of(runs.iter().filter(|run| run.origin == Origin::Random))
}

/// It was proposed from the first `known` runs.
pub(super) fn on_input(condition: &Condition, runs: &[Run], known: usize) -> Option<Shared> {
    // Shrinking leaves no large number by chance.
    let is_no_chance = condition.is_single() && condition.needs_large_number();
    let meets = |run: &Run| Some(condition.broken_by(run.measured.as_ref()?) == 0);
    let [inside, outside] = upheld(&meets, runs, known, is_no_chance)?;
    Some(Shared { words: condition.words(), on_input: Some(condition.clone()), inside, outside })
}

/// That the right answer is the same as for the counterexample, which is the first of `runs`.
pub(super) fn on_answer(runs: &[Run]) -> Option<Shared> {
    let answer = runs[0].short_answer.as_ref()?;
    let [inside, outside] = upheld(&|run| Some(run.short_answer.as_ref() == Some(answer)), runs, 1, false)?;
    Some(Shared { words: format!("the answer is {answer}"), on_input: None, inside, outside })
}

/// The inputs that meet a condition and those that do not, if the runs after the first `known` bear it out.
fn upheld(meets: &dyn Fn(&Run) -> Option<bool>, runs: &[Run], known: usize, is_no_chance: bool) -> Option<[Tally; 2]> {
    let sides = |runs: &[Run], counts: fn(&Run) -> bool| {
        [true, false].map(|side| Tally::of(runs.iter().filter(|run| meets(run) == Some(side) && counts(run))))
    };
    let has_few_exceptions = |[inside, outside]: [Tally; 2]| {
        outside.failing as f64 <= MOST_EXCEPTIONS * (inside.failing + outside.failing) as f64
    };
    let (all, fresh) = (sides(runs, |run| !run.is_repeat), sides(&runs[known..], |_| true));
    // Inputs that descend from the counterexample share much with it by chance, so only the others speak for it.
    let random @ [inside, outside] = sides(runs, |run| run.origin == Origin::Random);
    let [unrelated, _] = sides(runs, |run| run.origin != Origin::Picked);
    let is_worth_reading = inside.passing() as f64 <= MOST_PASSING * (inside.passing() + outside.passing()) as f64;
    let is_shown = is_no_chance || unrelated.failing >= 3 && outside.passing() as f64 * unrelated.share() >= EVIDENCE;
    let fewest = if is_no_chance { FEWEST_RANDOM / 2 } else { FEWEST_RANDOM };
    let holds = fresh[1].tried >= fewest && [fresh, random, all].into_iter().all(has_few_exceptions);
    (is_worth_reading && is_shown && holds).then_some(all)
}
