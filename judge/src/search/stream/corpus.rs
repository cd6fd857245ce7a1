//! The inputs that are worth changing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gavel_generator::Input;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::answers::{Classifier, Kind, first_number};
use crate::search::FreshInput;
use crate::search::attempt::Attempt;

/// A change to one value of a longer input seldom matters.
pub(crate) const LONGEST_PARENT: u64 = 1500;
const MOST_KINDS: usize = 200;
const MOST_OF_A_KIND: usize = 32;
const MOST_NOVEL: usize = 500;
const MOST_SLOW: usize = 3;

/// An input to mutate.
#[derive(Clone)]
pub(crate) struct Parent {
    pub input: Arc<Input>,
    /// The first number of its answer. As an input, that often lies just where the answer changes.
    pub answer: Option<i64>,
    /// The numbers that the programs compared on it.
    pub pairs: Arc<[[i64; 2]]>,
}

pub(crate) struct Corpus {
    rng: ChaCha8Rng,
    /// Whether there is a description to change inputs by.
    can_change: bool,
    classifier: Classifier,
    by_answer: BTreeMap<Kind, Vec<Parent>>,
    /// Those that reached something new, the latest last.
    novel: Vec<Parent>,
    /// The least time that a pass has taken.
    quickest: Option<Duration>,
    /// The slowest first.
    slow: Vec<(Duration, FreshInput)>,
    /// Those that have shown a fault.
    marked: Vec<Arc<Input>>,
}

impl Corpus {
    pub(crate) fn new(seed: u64, can_change: bool) -> Self {
        let (classifier, by_answer, novel, quickest, slow, marked) = Default::default();
        Self { rng: ChaCha8Rng::seed_from_u64(seed), can_change, classifier, by_answer, novel, quickest, slow, marked }
    }

    /// Takes an input that has passed, and says whether it is the first of its kind. If it reached something new,
    /// `news` has the numbers that the programs compared.
    pub(in crate::search) fn add(&mut self, attempt: &Attempt, news: Option<Vec<[i64; 2]>>) -> bool {
        let Attempt { fresh, answer, time, .. } = attempt;
        self.quickest = Some(self.quickest.map_or(*time, |quickest| quickest.min(*time)));
        let place = self.slow.partition_point(|(other, _)| other >= time);
        if place < MOST_SLOW && self.slow.iter().all(|(_, other)| other.digest != fresh.digest) {
            self.slow.insert(place, (*time, fresh.clone()));
            self.slow.truncate(MOST_SLOW);
        }
        let Some(input) = fresh.typed.clone().filter(|_| fresh.input.len() <= LONGEST_PARENT) else { return false };
        let parent = Parent { input, answer: answer.as_ref().ok().and_then(first_number), pairs: Arc::default() };
        let kind = answer.as_ref().map(|answer| self.classifier.kind(answer)).ok();
        let is_new_kind =
            kind.as_ref().is_some_and(|kind| !self.by_answer.contains_key(kind)) && self.by_answer.len() < MOST_KINDS;
        let is_novel = is_new_kind || news.is_some();
        if let Some(pairs) = news {
            self.novel.drain(..self.novel.len().saturating_sub(MOST_NOVEL));
            self.novel.push(Parent { pairs: pairs.into(), ..parent.clone() });
        }
        if let Some(kind) = kind.filter(|kind| is_new_kind || self.by_answer.contains_key(kind)) {
            let alike = self.by_answer.entry(kind).or_default();
            match alike.len() {
                ..MOST_OF_A_KIND => alike.push(parent),
                _ => alike[self.rng.random_range(..MOST_OF_A_KIND)] = parent,
            }
        }
        is_novel
    }

    pub(crate) fn has_parents(&self) -> bool {
        self.can_change && !self.by_answer.is_empty()
    }

    /// Each kind of answer is as likely as any other, however rare it is.
    pub(crate) fn by_answer(&mut self) -> Option<Parent> {
        self.by_answer.values().choose(&mut self.rng)?.choose(&mut self.rng).cloned()
    }

    /// One that reached something new, in so many of a hundred calls; the later, the likelier. Else one by its answer.
    pub(crate) fn novel(&mut self, percent: u32) -> Option<Parent> {
        let wants_novel = self.rng.random_ratio(percent, 100) && !self.novel.is_empty();
        if !wants_novel {
            return self.by_answer();
        }
        let back = self.rng.random::<f64>().powi(3) * self.novel.len() as f64;
        self.novel.iter().nth_back(back as usize).cloned()
    }

    pub(crate) fn quickest(&self) -> Option<Duration> {
        self.quickest
    }

    pub(crate) fn slowest(&self) -> Option<&FreshInput> {
        self.slow.first().map(|(_, fresh)| fresh)
    }

    pub(crate) fn slow(&mut self) -> Option<Parent> {
        let place = (*[0, 0, 0, 1, 2].choose(&mut self.rng)?).min(self.slow.len().checked_sub(1)?);
        Some(Parent { input: self.slow[place].1.typed.clone()?, answer: None, pairs: Arc::default() })
    }

    pub(crate) fn mark(&mut self, inputs: Vec<Input>) {
        self.marked = inputs.into_iter().map(Arc::new).collect();
    }

    pub(crate) fn has_marked(&self) -> bool {
        self.can_change && !self.marked.is_empty()
    }

    pub(crate) fn marked(&mut self) -> Option<Arc<Input>> {
        self.marked.choose(&mut self.rng).cloned()
    }
}
