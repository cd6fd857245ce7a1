//! Where nothing can judge an answer: a few tiny inputs for the user to judge, of which one is likely to be wrong.
//!
//! Each is the one that does most, for its length, of what neither a stored case nor an earlier choice does.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::stream::{Class, Classifier};
use super::trace::{Step, steps};
use super::warm::WarmRunner;
use super::{FreshInput, Search};
use crate::base::blob::Blob;
use crate::model::Case;
use crate::sandbox::Limits;

pub(crate) const MOST_SHOWN: usize = 8;
/// In bytes, for an input and for its output.
const LONGEST: u64 = 60;
const MOST_OF_A_KIND: usize = 40;
const MOST_TRACED: usize = 400;
const MOST_STORED: usize = 40;
const TRACING_TIME: Duration = Duration::from_millis(600);
/// What is left of a feature's weight each time that a known or chosen input has it.
const FADING: f64 = 0.2;
/// In bytes: what any input costs to check, and each digit of its longest number after the second.
const LEAST_COST: u64 = 8;
const DIGIT_COST: u64 = 4;

/// An input, and what the program printed.
#[derive(Clone, Debug)]
pub(crate) struct Printed {
    pub input: Blob,
    pub output: Blob,
}

impl Printed {
    pub(crate) fn is_tiny(&self) -> bool {
        self.input.len().max(self.output.len()) <= LONGEST
    }

    fn cost(&self) -> u64 {
        let input = self.input.to_vec().unwrap_or_default();
        let digits = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0) as u64;
        LEAST_COST + self.input.len() + self.output.len() + DIGIT_COST * digits.saturating_sub(2)
    }
}

/// The tiny inputs that have run.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    /// By the length of the input and the start of the output, and then by digest, which makes a fair sample.
    kinds: BTreeMap<(u64, Vec<u8>), BTreeMap<u64, Printed>>,
}

impl Candidates {
    pub(super) fn add(&mut self, fresh: &FreshInput, output: &Blob) {
        let printed = Printed { input: fresh.input.clone(), output: output.clone() };
        if printed.is_tiny() {
            let kind = self.kinds.entry((fresh.input.len() / 2, output.slice(0, 1).unwrap_or_default())).or_default();
            kind.insert(fresh.digest, printed);
            if kind.len() > MOST_OF_A_KIND {
                kind.pop_last();
            }
        }
    }

    /// One of each kind, the shortest first; then a second of each, and so on.
    fn in_turns(&self) -> impl Iterator<Item = &Printed> {
        (0..MOST_OF_A_KIND).flat_map(|turn| self.kinds.values().filter_map(move |kind| kind.values().nth(turn)))
    }
}

/// Something that a run does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Traced(Step),
    Prints(Class),
    /// The length of its input in words. With no trace, little else tells runs apart.
    Reads(usize),
}

impl Feature {
    fn weight(self) -> f64 {
        match self {
            Self::Prints(_) => 2.0,
            Self::Traced(Step::Taken { .. } | Step::Compared { .. }) => 1.0,
            Self::Traced(Step::Repeated { .. }) => 0.5,
            Self::Reads(_) => 0.2,
        }
    }
}

impl Search<'_> {
    pub(crate) fn to_check_by_hand(&self, candidates: &Candidates) -> Vec<Printed> {
        if candidates.kinds.is_empty() {
            return Vec::new();
        }
        let (context, stored) = (self.tools.context, self.tiny_stored_cases());
        let is_new = |own: &&Printed| !stored.iter().any(|known| known.input.is_same_as(&own.input));
        let fresh = candidates.in_turns().filter(is_new).take(2 * MOST_TRACED);
        let (sure, in_doubt): (Vec<_>, Vec<_>) = fresh.partition(|own| self.question_about(&own.input).is_none());
        let fresh = if sure.is_empty() { in_doubt } else { sure };

        let traced = self.builds.and_then(|builds| builds.traced_submission(self));
        let (mut tracer, mut classifier) =
            (WarmRunner::new(context, traced, Limits::HELPER, None), Classifier::default());
        let mut features = |own: &Printed| -> BTreeSet<Feature> {
            let trace = tracer.ask(&own.input, TRACING_TIME).ok().flatten().map(|_| steps(tracer.trace()));
            let words = String::from_utf8_lossy(&own.input.to_vec().unwrap_or_default()).split_whitespace().count();
            let prints = classifier.kind(&own.output).into_iter().map(Feature::Prints);
            trace.into_iter().flatten().map(Feature::Traced).chain(prints).chain([Feature::Reads(words)]).collect()
        };
        let known: Vec<_> = stored.iter().map(&mut features).collect();
        let started = context.clock.now();
        let in_time = |(at, _): &(usize, _)| *at < 2 * MOST_SHOWN || context.clock.since(started) < TRACING_TIME;
        let fresh = fresh.into_iter().take(MOST_TRACED).enumerate().take_while(in_time);
        choose(fresh.map(|(_, own)| (own, features(own))).collect(), &known)
    }

    fn tiny_stored_cases(&self) -> Vec<Printed> {
        let problem = self.tools.problem;
        let is_small = |case: &&Case| case.input.metadata().is_ok_and(|file| file.len() <= 10 * LONGEST);
        let cases = problem.stored_inputs().unwrap_or_default();
        let loaded = cases.iter().filter(is_small).take(MOST_STORED).filter_map(|case| problem.load_case(case).ok());
        loaded.filter_map(|(data, _)| Some(Printed { input: data.input, output: data.answer? })).collect()
    }
}

/// The shortest come first.
fn choose(mut all: Vec<(&Printed, BTreeSet<Feature>)>, known: &[BTreeSet<Feature>]) -> Vec<Printed> {
    let mut weights: BTreeMap<Feature, f64> =
        all.iter().flat_map(|(_, own)| own).map(|&own| (own, own.weight())).collect();
    weights.retain(|feature, _| !all.iter().all(|(_, own)| own.contains(feature)));
    let fade = |weights: &mut BTreeMap<Feature, f64>, features: &BTreeSet<Feature>| {
        weights.iter_mut().filter(|(feature, _)| features.contains(feature)).for_each(|(_, weight)| *weight *= FADING);
    };
    known.iter().for_each(|features| fade(&mut weights, features));
    let mut chosen = Vec::new();
    while chosen.len() < MOST_SHOWN {
        let worth = all.iter().map(|(printed, features)| {
            let weights = features.iter().filter_map(|feature| weights.get(feature));
            weights.fold(1e-6, |sum, weight| sum + weight) / printed.cost() as f64
        });
        let Some((best, _)) = worth.enumerate().max_by(|one, other| one.1.total_cmp(&other.1)) else { break };
        let (printed, features) = all.swap_remove(best);
        fade(&mut weights, &features);
        chosen.push(printed.clone());
    }
    chosen.sort_by_cached_key(|own| (own.input.len(), own.input.to_vec().ok()));
    chosen
}
