//! The inputs that have passed, and that an oracle has still to look at.

use std::collections::VecDeque;

use crate::search::Passed;
use crate::search::stream::LONGEST_PARENT;

const MOST_NOVEL: usize = 50;

#[derive(Default)]
pub(super) struct Backlog {
    /// Those that were the first of their kind.
    novel: VecDeque<Passed>,
    /// The latest short input, and the latest long one.
    latest: [Option<Passed>; 2],
    taken: u64,
}

impl Backlog {
    pub(super) fn add(&mut self, passed: &Passed, is_novel: bool) {
        self.latest[usize::from(passed.fresh.input.len() > LONGEST_PARENT)] = Some(passed.clone());
        if is_novel && self.novel.len() < MOST_NOVEL {
            self.novel.push_back(passed.clone());
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.novel.is_empty() && self.latest.iter().all(Option::is_none)
    }

    /// Whether its oracle was ready too late to look at more than a few.
    pub(super) fn is_untouched(&self) -> bool {
        self.taken < MOST_NOVEL as u64 && !self.is_empty()
    }

    /// The novel ones and the latest take turns. Of so many of the latest, one is long.
    pub(super) fn take(&mut self, long_every: u64) -> Option<Passed> {
        self.taken += 1;
        let first = usize::from(self.taken / 2 % long_every == 1);
        let novel = (self.taken % 2 == 1).then(|| self.novel.pop_front()).flatten();
        let latest = novel.or_else(|| self.latest[first].take()).or_else(|| self.latest[1 - first].take());
        latest.or_else(|| self.novel.pop_front())
    }
}
