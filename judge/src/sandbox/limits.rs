//! Holding what a run uses against its limits.

use std::time::Duration;

use super::{Ending, Limits, MOST_TASKS, RunKind, Usage};
use crate::base::units::ByteSize;

/// What a run's processes are using at one moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub cpu: Duration,
    pub memory: ByteSize,
    pub tasks: u64,
}

impl RunKind {
    /// How often the run is looked at. Of a server nothing is measured, and only a runaway has to be stopped.
    pub(super) fn tick(self) -> Duration {
        Duration::from_millis(if self == Self::Serving { 40 } else { 5 })
    }
}

impl Limits {
    /// Why a run has to be stopped now, if it has. `waited` is its time by the clock, less its waits for a core.
    pub(super) fn broken_by(&self, now: Sample, printed: u64, waited: Duration, kind: RunKind) -> Option<Ending> {
        let reasons = [
            (now.tasks > MOST_TASKS, Ending::TooManyTasks),
            (printed > self.output.bytes(), Ending::TooMuchOutput),
            (now.memory > self.memory, Ending::OutOfMemory),
            (now.cpu >= self.cutoff(), Ending::OutOfTime),
            (kind != RunKind::Live && waited > self.wall(), Ending::Idle),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// How a run counts that was `stopped` for some reason, or else came to its `own` ending.
    pub(super) fn ending(&self, stopped: Option<Ending>, own: Ending, usage: Usage) -> Ending {
        match stopped {
            // Where nothing can be sampled, the wall limit also ends runs that are far from idle.
            None | Some(Ending::Idle) if usage.memory > self.memory => Ending::OutOfMemory,
            None | Some(Ending::Idle) if usage.cpu > self.time => Ending::OutOfTime,
            _ => stopped.unwrap_or(own),
        }
    }
}
