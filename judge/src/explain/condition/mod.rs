//! When a program fails: the condition that its failing inputs share, or that it fails on most, and the nearest input that it passes.
//!
//! A condition is proposed from the inputs so far, and then meets a round of fresh ones that are meant to refute it.
//! No source is read, so this is the same for every language and oracle.

mod draw;
mod evidence;
mod nearest;
mod survey;

use std::time::Duration;

use gavel_generator::Condition;

use self::draw::{Drawer, Origin};
pub(crate) use self::evidence::Shared;
pub use self::evidence::Tally;
use self::evidence::{larger_ones, on_answer, on_input, random_ones};
use self::survey::{Run, Survey};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::Verdict;
use crate::search::{Counterexample, FreshInput, InputSource, Printed, Search};

/// A survey has this long from the end of its first run, or this part of a search's time if that is more.
const TIME: (Duration, u32) = (Duration::from_millis(1200), 8);
const LONGEST_TIME: Duration = Duration::from_secs(30);
const MOST_ROUNDS: usize = 6;
/// So many failing inputs, of at most so many bytes, are kept to try edits on.
const MOST_KEPT: usize = 16;
const LONGEST_KEPT: u64 = 2048;

#[derive(Clone, Default)]
pub(crate) struct When {
    /// Those that were drawn with no regard to the counterexample.
    pub random: Tally,
    /// Where only the larger of them fail mostly: those, and the smallest of them.
    pub larger: Option<(Tally, FreshInput)>,
    /// Some inputs that fail, besides the counterexample.
    pub failing: Vec<Blob>,
    pub shared: Option<Shared>,
    /// Whether each input was one test of a file.
    pub is_of_one_test: bool,
    pub nearest_pass: Option<Printed>,
}

impl When {
    pub(crate) fn needs_large_number(&self) -> bool {
        self.shared.as_ref().is_some_and(Shared::needs_large_number)
    }
}

/// Proposes a condition and tests it, until the proposal stays the same.
fn shared_by_inputs(survey: &mut Survey<'_>, drawer: &mut Drawer<'_>) -> Result<Option<Shared>> {
    // Each with the number of runs that it was proposed from.
    let mut proposals: Vec<(Condition, usize)> = Vec::new();
    let mut latest = None;
    let upheld = |(condition, known): &(Condition, usize), runs: &[Run]| on_input(condition, runs, *known);
    for round in 0..MOST_ROUNDS {
        survey.run(drawer.round(&survey.runs, latest.as_ref(), round))?;
        let is_upheld = proposals.last().is_some_and(|own| upheld(own, &survey.runs).is_some());
        let (next, random) = (drawer.propose(&survey.runs), random_ones(&survey.runs));
        let is_settled = match &next {
            Some(_) => next == latest && (is_upheld || round > 2),
            None => is_upheld || (round > 0 && (random.share() <= 0.5 || random.is_most())),
        };
        if is_settled || survey.is_over() {
            break;
        }
        proposals.extend(next.clone().filter(|_| next != latest).map(|own| (own, survey.runs.len())));
        latest = next;
    }
    // Time may run out on a better one, while an earlier one still stands.
    Ok(proposals.iter().rev().find_map(|own| upheld(own, &survey.runs)))
}

/// `search` is the one under whose oracle `found` fails, and it was given `time`.
pub(crate) fn when(
    search: &Search<'_>,
    source: &InputSource,
    found: &Counterexample,
    time: Option<Duration>,
) -> Result<When> {
    let time = (time.unwrap_or_default() / TIME.1).clamp(TIME.0, LONGEST_TIME);
    let mut drawer = Drawer::new(search, source, found)?;
    let Some(mut survey) = Survey::starting_with(search, &drawer, found, time)? else { return Ok(When::default()) };
    let nearest_pass = nearest::pass(&mut survey, &mut drawer)?;
    let shared = shared_by_inputs(&mut survey, &mut drawer)?;
    let shared = shared.or_else(|| on_answer(&survey.runs).filter(|_| !search.has_rule()));
    // Under a short limit a slow run is taken for a time-out, and a file of many tests fails if any of them does.
    let is_telling = found.judgement.verdict != Verdict::TimeLimit
        && (drawer.tests.is_some() || search.tools.problem.tests().is_none());
    let random = if is_telling { random_ones(&survey.runs) } else { Tally::default() };
    let mut larger = None;
    if is_telling && !random.is_most() && shared.is_none() {
        survey.run(drawer.larger())?;
        larger = larger_ones(&survey.runs);
    }
    let mut failing: Vec<&Run> = survey.runs[1..].iter().filter(|run| run.fails && !run.is_repeat).collect();
    failing.sort_by_key(|run| run.origin == Origin::Picked);
    let failing =
        failing.iter().map(|run| run.fresh.input.clone()).filter(|input| input.len() <= LONGEST_KEPT).take(MOST_KEPT);
    Ok(When {
        random,
        larger,
        failing: failing.collect(),
        shared,
        is_of_one_test: drawer.tests.is_some(),
        nearest_pass,
    })
}
