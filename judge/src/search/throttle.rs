//! Keeping a slow reference from using up a search's time. It decides what is compared, and never
//! what is generated.

use std::time::{Duration, Instant};

use super::NoAnswer;
use super::extent::Extent;
use crate::base::blob::Blob;
use crate::base::clock::Clock;

const SHORTEST_TIMEOUT: Duration = Duration::from_millis(100);
const MOST_KEPT: usize = 64;

pub(crate) struct ReferenceThrottle<'a> {
    clock: &'a dyn Clock,
    started: Instant,
    timeout: Duration,
    /// The reference's quickest answer, which is about what starting it costs.
    quickest: Duration,
    /// The most that has been answered, in each respect.
    answered: Extent,
    unanswered: Vec<Extent>,
    /// The time spent waiting for answers that did not come.
    wasted: Duration,
}

impl<'a> ReferenceThrottle<'a> {
    pub(super) fn new(clock: &'a dyn Clock, timeout: Duration) -> Self {
        let (started, quickest, wasted) = (clock.now(), Duration::MAX, Duration::ZERO);
        Self { clock, started, timeout, quickest, answered: Extent::default(), unanswered: Vec::new(), wasted }
    }

    /// How long to wait for the answer to an input; `None` if it is not worth asking.
    pub(super) fn timeout(&self, extent: &Extent) -> Option<Duration> {
        // An input went unanswered for those respects in which nothing as large has been answered.
        let mut causes = self.unanswered.iter().filter_map(|unanswered| unanswered.beyond(&self.answered));
        let is_too_large = causes.any(|cause| extent.covers(&cause));
        // Size is only a guess at difficulty, so a tenth of the time goes to testing the guess.
        (!is_too_large || self.wasted * 10 < self.clock.since(self.started)).then_some(self.timeout)
    }

    pub(super) fn wait_at_most(&mut self, time: Duration) {
        self.timeout = self.timeout.min(time.max(SHORTEST_TIMEOUT));
    }

    pub(super) fn note(&mut self, extent: &Extent, answer: &Result<Blob, NoAnswer>, took: Duration) {
        match answer {
            Ok(_) | Err(NoAnswer::Discarded(_)) => self.answered(extent, took),
            Err(NoAnswer::TooSlow) => self.gave_up(extent, took),
            Err(NoAnswer::Undefined(_)) => self.cannot_answer(extent, took),
            Err(NoAnswer::NotAsked | NoAnswer::NotNeeded | NoAnswer::Untrusted) => {}
            Err(NoAnswer::Crashed(_) | NoAnswer::Rejected(_)) => {}
        }
    }

    fn answered(&mut self, extent: &Extent, took: Duration) {
        self.quickest = self.quickest.min(took);
        self.answered.grow_to(extent);
    }

    fn cannot_answer(&mut self, extent: &Extent, took: Duration) {
        self.wasted += took;
        self.unanswered.retain(|other| !other.covers(extent) && other.beyond(&self.answered).is_some());
        self.unanswered.insert(0, extent.clone());
        self.unanswered.truncate(MOST_KEPT);
    }

    fn gave_up(&mut self, extent: &Extent, took: Duration) {
        self.cannot_answer(extent, took);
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

    fn sized(size: u64) -> Extent {
        Extent(vec![size])
    }

    /// Asks about one input as a search would, of a reference that needs `needs` for it.
    fn ask(throttle: &mut ReferenceThrottle<'_>, clock: &ManualClock, size: u64, needs: Duration) -> Option<Duration> {
        let size = &sized(size);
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
            assert_eq!(throttle.timeout(&sized(size)), Some(ms(2000)));
            ask(&mut throttle, &clock, size, ms(5));
        }
    }

    #[test]
    fn after_a_timeout_only_smaller_inputs_are_asked_about() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 10, ms(5));
        ask(&mut throttle, &clock, 1000, Duration::MAX);
        assert_eq!([999, 1000, 5000].map(|size| throttle.timeout(&sized(size))), [Some(ms(500)), None, None]);
    }

    #[test]
    fn a_size_that_was_once_answered_is_always_asked_about() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 5000, ms(5));
        ask(&mut throttle, &clock, 100, Duration::MAX);
        assert!(throttle.timeout(&sized(100)).is_some() && throttle.timeout(&sized(5000)).is_some());
    }

    #[test]
    fn only_the_respect_that_was_too_much_counts() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        throttle.gave_up(&Extent(vec![50, 900]), ms(2000));
        throttle.answered(&Extent(vec![10, 1000]), ms(1));
        let is_asked = |count, value| throttle.timeout(&Extent(vec![count, value])).is_some();
        assert_eq!([is_asked(49, 1 << 40), is_asked(50, 1)], [true, false]);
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
            assert_eq!(throttle.timeout(&sized(1)), Some(floor));
        }
    }

    #[test]
    fn the_timeout_stays_while_the_reference_has_never_answered() {
        let clock = ManualClock::new();
        let mut throttle = ReferenceThrottle::new(&clock, ms(2000));
        ask(&mut throttle, &clock, 1000, Duration::MAX);
        assert_eq!(throttle.timeout(&sized(10)), Some(ms(2000)));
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
