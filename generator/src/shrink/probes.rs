//! Keeps count of the probes: no text is run twice, and the whole comes to an end.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Probe;

const MOST_PROBES: usize = 3_000;
/// The work that may go into candidates that are never run. Only a probe can say stop, so this
/// is also how long a shrinker can go without asking its caller.
const MOST_IDLE_WORK: u64 = 60_000_000;
/// How much of that one pass may take before the next gets its turn.
const MOST_IDLE_IN_PASS: u64 = MOST_IDLE_WORK / 4;

pub(super) struct ProbeLog {
    seen: HashSet<u64>,
    idle_work: u64,
    idle_in_pass: u64,
    stopped: bool,
    pub(super) probes: usize,
    pub(super) successes: usize,
}

impl ProbeLog {
    pub(super) fn new(failing: &str) -> ProbeLog {
        ProbeLog {
            seen: HashSet::from([fingerprint(failing)]),
            idle_work: 0,
            idle_in_pass: 0,
            stopped: false,
            probes: 0,
            successes: 0,
        }
    }

    pub(super) fn begin_pass(&mut self) {
        self.idle_in_pass = 0;
    }

    /// Whether the current pass should end.
    pub(super) fn is_over(&self) -> bool {
        let is_idle = self.idle_work > MOST_IDLE_WORK || self.idle_in_pass > MOST_IDLE_IN_PASS;
        self.stopped || self.probes >= MOST_PROBES || is_idle
    }

    /// Counts the making of a candidate of `size` values.
    pub(super) fn charge(&mut self, size: u64) {
        self.idle_work += size + 100;
        self.idle_in_pass += size + 100;
    }

    /// Whether `text` is new and fails.
    pub(super) fn fails(&mut self, text: &str, probe: impl FnOnce() -> Probe) -> bool {
        if self.stopped || self.probes >= MOST_PROBES || !self.seen.insert(fingerprint(text)) {
            return false;
        }
        (self.probes, self.idle_work, self.idle_in_pass) = (self.probes + 1, 0, 0);
        let outcome = probe();
        self.stopped = outcome == Probe::Stop;
        self.successes += usize::from(outcome == Probe::Fails);
        outcome == Probe::Fails
    }
}

/// Ends the rounds in which two numbers take turns to creep down while nothing gets shorter.
#[derive(Default)]
pub(super) struct Rounds {
    size: u64,
    count: usize,
}

impl Rounds {
    pub(super) fn allow_another(&mut self, size: u64) -> bool {
        const MOST_AT_ONE_SIZE: usize = 8;
        self.count = if size == self.size { self.count + 1 } else { 1 };
        self.size = size;
        self.count <= MOST_AT_ONE_SIZE
    }
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
