//! Keeping a slow reference from using up a search's time. It decides what is compared, and never
//! what is generated.

use std::time::{Duration, Instant};

use crate::base::clock::Clock;

const SHORTEST_TIMEOUT: Duration = Duration::from_millis(100);

pub(super) struct ReferenceThrottle<'a> {
    clock: &'a dyn Clock,
    started: Instant,
    timeout: Duration,
    /// The reference's quickest answer, which is about what starting it costs.
    quickest: Duration,
    largest_answered: u64,
    smallest_unanswered: u64,
    /// The time spent waiting for answers that did not come.
    wasted: Duration,
}

impl<'a> ReferenceThrottle<'a> {
    pub(super) fn new(clock: &'a dyn Clock, timeout: Duration) -> Self {
        let (started, quickest, wasted) = (clock.now(), Duration::MAX, Duration::ZERO);
        Self { clock, started, timeout, quickest, largest_answered: 0, smallest_unanswered: u64::MAX, wasted }
    }

    /// How long to wait for the answer to an input of `size` bytes; `None` if it is not worth asking.
    pub(super) fn timeout(&self, size: u64) -> Option<Duration> {
        let is_too_large = size >= self.smallest_unanswered && size > self.largest_answered;
        // Size is only a guess at difficulty, so a tenth of the time goes to testing the guess.
        (!is_too_large || self.wasted * 10 < self.clock.since(self.started)).then_some(self.timeout)
    }

    pub(super) fn answered(&mut self, size: u64, took: Duration) {
        (self.quickest, self.largest_answered) = (self.quickest.min(took), self.largest_answered.max(size));
    }

    pub(super) fn gave_up(&mut self, size: u64, took: Duration) {
        (self.wasted, self.smallest_unanswered) = (self.wasted + took, self.smallest_unanswered.min(size));
        let floor = SHORTEST_TIMEOUT.max(self.quickest.saturating_mul(4));
        self.timeout = self.timeout.min((self.timeout / 4).max(floor));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::clock::ManualClock;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// Asks about one input as a search would, of a reference that needs `needs` for it.
    fn ask(throttle: &mut ReferenceThrottle<'_>, clock: &ManualClock, size: u64, needs: Duration) -> Option<Duration> {
        let timeout = throttle.timeout(size)?;
        clock.advance(needs.min(timeout));
        if needs <= timeout {
            throttle.answered(size, needs)
        } else {
            throttle.gave_up(size, timeout)
        }
        Some(needs.min(timeout))
    }

    #[test]
    fn a_quick_reference_is_asked_about_every_input() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        for size in [1, 1 << 20, 10, 1 << 30] {
            assert_eq!(throttle.timeout(size), Some(ms(2000)));
            ask(&mut throttle, &clock, size, ms(5));
        }
    }

    #[test]
    fn after_a_timeout_only_smaller_inputs_are_asked_about() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 10, ms(5));
        ask(&mut throttle, &clock, 1000, Duration::MAX);
        assert_eq!([999, 1000, 5000].map(|size| throttle.timeout(size)), [Some(ms(500)), None, None]);
    }

    #[test]
    fn a_size_that_was_once_answered_is_always_asked_about() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 5000, ms(5));
        ask(&mut throttle, &clock, 100, Duration::MAX);
        assert!(throttle.timeout(5000).is_some() && throttle.timeout(5001).is_none());
    }

    #[test]
    fn the_timeout_falls_to_four_times_the_start_up_and_no_lower() {
        for (start_up, floor) in [(ms(1), ms(100)), (ms(80), ms(320))] {
            let clock = ManualClock::new();
            let mut throttle = ReferenceThrottle::new(&clock, ms(8000));
            ask(&mut throttle, &clock, 1000, start_up);
            for _ in 0..10 {
                ask(&mut throttle, &clock, 500, Duration::MAX);
            }
            assert_eq!(throttle.timeout(1), Some(floor));
        }
    }

    #[test]
    fn the_timeout_stays_while_the_reference_has_never_answered() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 1000, Duration::MAX);
        assert_eq!(throttle.timeout(10), Some(ms(2000)));
    }

    #[test]
    fn hopeless_inputs_get_a_tenth_of_a_long_search() {
        let clock = ManualClock::new();
        let (started, mut throttle) = (clock.now(), ReferenceThrottle::new(&clock, ms(2000)));
        let mut wasted = Duration::ZERO;
        while clock.since(started) < ms(100_000) {
            ask(&mut throttle, &clock, 10, ms(5));
            wasted += ask(&mut throttle, &clock, 1 << 20, Duration::MAX).unwrap_or_default();
        }
        assert!((ms(9_800)..ms(10_200)).contains(&wasted), "{wasted:?}");
    }
}
