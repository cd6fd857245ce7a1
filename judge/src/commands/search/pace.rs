//! Keeping a slow reference from using up a search's time. It decides what is compared, and never
//! what is generated.

use std::time::{Duration, Instant};

const LEAST_PATIENCE: Duration = Duration::from_millis(100);

pub(super) struct Pace {
    started: Instant,
    patience: Duration,
    /// The reference's quickest answer, which is about what starting it costs.
    quickest: Duration,
    largest_answered: u64,
    smallest_unanswered: u64,
    wasted: Duration,
}

impl Pace {
    pub(super) fn new(patience: Duration) -> Self {
        let (quickest, wasted) = (Duration::MAX, Duration::ZERO);
        Self { started: Instant::now(), patience, quickest, largest_answered: 0, smallest_unanswered: u64::MAX, wasted }
    }

    /// How long to wait for the answer to an input of `size` bytes; `None` if asking is hopeless.
    pub(super) fn patience(&self, size: u64) -> Option<Duration> {
        let is_hopeless = size >= self.smallest_unanswered && size > self.largest_answered;
        // Size is only a guess at difficulty, so a tenth of the time goes to testing the guess.
        (!is_hopeless || self.wasted * 10 < self.started.elapsed()).then_some(self.patience)
    }

    pub(super) fn note(&mut self, size: u64, took: Duration, answered: bool) {
        if answered {
            (self.quickest, self.largest_answered) = (self.quickest.min(took), self.largest_answered.max(size));
        } else {
            (self.wasted, self.smallest_unanswered) = (self.wasted + took, self.smallest_unanswered.min(size));
            let floor = LEAST_PATIENCE.max(self.quickest.saturating_mul(4));
            self.patience = self.patience.min((self.patience / 4).max(floor));
        }
    }
}
