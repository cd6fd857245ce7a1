//! The inputs that are worth mutating, or running again on the checked build.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use gavel_generator::Input;

use super::answers::{Classifier, Kind, first_number};
use super::trace::News;
use crate::search::FreshInput;
use crate::search::attempt::Attempt;

/// A change to one value of a longer input seldom matters.
const LONGEST_PARENT: u64 = 1500;
const MOST_KINDS: usize = 200;
const MOST_OF_A_KIND: usize = 32;
const MOST_NOVEL: usize = 500;
const MOST_SLOW: usize = 3;
const MOST_UNCHECKED: usize = 50;

/// An input to mutate.
#[derive(Clone)]
pub(super) struct Parent {
    pub input: Arc<Input>,
    /// The first number of its answer. As an input, that often lies just where the answer changes.
    pub answer: Option<i64>,
    /// The numbers that the programs compared on it.
    pub pairs: Arc<[[i64; 2]]>,
}

pub(super) struct Corpus {
    rng: fastrand::Rng,
    classifier: Classifier,
    by_answer: BTreeMap<Kind, Vec<Parent>>,
    /// Those that reached something new, the latest last.
    novel: Vec<Parent>,
    /// The least time that a pass has taken.
    quickest: Option<Duration>,
    /// The slowest first.
    slow: Vec<(Duration, FreshInput)>,
    /// Those that were the first of their kind.
    unchecked: VecDeque<FreshInput>,
    /// The latest short input, and the latest long one.
    latest: [Option<FreshInput>; 2],
}

impl Corpus {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: fastrand::Rng::with_seed(seed),
            classifier: Classifier::default(),
            by_answer: BTreeMap::new(),
            novel: Vec::new(),
            quickest: None,
            slow: Vec::new(),
            unchecked: VecDeque::new(),
            latest: [None, None],
        }
    }

    /// Takes an input that has passed.
    pub(super) fn add(&mut self, Attempt { fresh, answer, time, .. }: &Attempt, news: News) {
        self.quickest = Some(self.quickest.map_or(*time, |quickest| quickest.min(*time)));
        let is_long = fresh.input.len() > LONGEST_PARENT;
        self.latest[usize::from(is_long)] = Some(fresh.clone());
        let place = self.slow.partition_point(|(other, _)| other >= time);
        if place < MOST_SLOW && self.slow.iter().all(|(_, other)| other.digest != fresh.digest) {
            self.slow.insert(place, (*time, fresh.clone()));
            self.slow.truncate(MOST_SLOW);
        }
        let Some(input) = fresh.typed.clone().filter(|_| !is_long) else { return };
        let parent = Parent { input, answer: answer.as_ref().ok().and_then(first_number), pairs: Arc::default() };
        let kind = answer.as_ref().map(|answer| self.classifier.kind(answer)).ok();
        let is_new_kind =
            kind.as_ref().is_some_and(|kind| !self.by_answer.contains_key(kind)) && self.by_answer.len() < MOST_KINDS;
        if (is_new_kind || news.is_any) && self.unchecked.len() < MOST_UNCHECKED {
            self.unchecked.push_back(fresh.clone());
        }
        if news.is_any {
            self.novel.drain(..self.novel.len().saturating_sub(MOST_NOVEL));
            self.novel.push(Parent { pairs: news.pairs.into(), ..parent.clone() });
        }
        if let Some(kind) = kind.filter(|kind| is_new_kind || self.by_answer.contains_key(kind)) {
            let alike = self.by_answer.entry(kind).or_default();
            match alike.len() {
                ..MOST_OF_A_KIND => alike.push(parent),
                _ => alike[self.rng.usize(..MOST_OF_A_KIND)] = parent,
            }
        }
    }

    pub(super) fn has_parents(&self) -> bool {
        !self.by_answer.is_empty()
    }

    /// Each kind of answer is as likely as any other, however rare it is.
    pub(super) fn by_answer(&mut self) -> Option<Parent> {
        let alike = self.rng.choice(self.by_answer.values())?;
        self.rng.choice(alike).cloned()
    }

    /// One that reached something new, in so many of a hundred calls; the later, the likelier. Else one by its answer.
    pub(super) fn novel(&mut self, percent: u32) -> Option<Parent> {
        let wants_novel = self.rng.u32(..100) < percent && !self.novel.is_empty();
        if !wants_novel {
            return self.by_answer();
        }
        let back = self.rng.f64().powi(3) * self.novel.len() as f64;
        self.novel.iter().nth_back(back as usize).cloned()
    }

    pub(super) fn quickest(&self) -> Option<Duration> {
        self.quickest
    }

    pub(super) fn slowest(&self) -> Option<&FreshInput> {
        self.slow.first().map(|(_, fresh)| fresh)
    }

    pub(super) fn slow(&mut self) -> Option<Parent> {
        let place = self.rng.choice([0, 0, 0, 1, 2])?.min(self.slow.len().checked_sub(1)?);
        Some(Parent { input: self.slow[place].1.typed.clone()?, answer: None, pairs: Arc::default() })
    }

    pub(super) fn has_unchecked(&self) -> bool {
        !self.unchecked.is_empty() || self.latest.iter().any(Option::is_some)
    }

    pub(super) fn take_unchecked_novel(&mut self) -> Option<FreshInput> {
        self.unchecked.pop_front()
    }

    pub(super) fn take_unchecked(&mut self) -> Option<FreshInput> {
        let first = usize::from(self.rng.u32(..8) == 0);
        let latest = |corpus: &mut Self| corpus.latest[first].take().or_else(|| corpus.latest[1 - first].take());
        if self.rng.bool() {
            self.unchecked.pop_front().or_else(|| latest(self))
        } else {
            latest(self).or_else(|| self.unchecked.pop_front())
        }
    }
}
