//! Which technique runs next. Each gets a share of the time, by what its runs have really cost.

use std::time::{Duration, Instant};

use crate::model::Technique::{self, *};

/// For a search for failures.
pub(super) const FOR_FAILURES: Plan = Plan {
    shares: &[
        (Small, 20),
        (Medium, 12),
        (FullSize, 20),
        (Trusted, 30),
        (Tiny, 8),
        (Constants, 8),
        (Derived, 8),
        (Answers, 5),
        (Coverage, 10),
        (Enlarged, 12),
        (Climbing, 5),
        (Checked, 10),
    ],
    // The seed's fifth small case has the greatest values.
    opening: &[Tiny, Small, Small, Small, Small, Small, Trusted, Medium, Small, Answers, Constants, FullSize],
};

pub(super) const FOR_SLOWEST: Plan = Plan {
    shares: &[(Small, 2), (Medium, 3), (FullSize, 50), (Constants, 2), (Derived, 2), (Enlarged, 13), (Climbing, 28)],
    opening: &[FullSize, FullSize],
};

/// A job that comes up with no new input is charged so many times its cost, and so its technique is seldom tried.
const IDLE_FACTOR: u32 = 8;

pub(super) struct Plan {
    shares: &'static [(Technique, u32)],
    /// The first jobs, however slow the programs are.
    opening: &'static [Technique],
}

pub(super) struct Schedule {
    lanes: Vec<Lane>,
    opening: Vec<Technique>,
    /// How many large inputs may run at once.
    most_large: usize,
}

struct Lane {
    technique: Technique,
    share: u32,
    spent: Duration,
    /// When each of its running jobs began.
    running: Vec<Instant>,
}

impl Lane {
    /// The time that it has had for each part of its share.
    fn load(&self, now: Instant) -> Duration {
        (self.spent + self.running.iter().map(|&started| now - started).sum()) / self.share
    }
}

/// Whether its runs may take as long as the time limit. The others get less, and so keep their threads moving.
pub(super) fn is_large(technique: Technique) -> bool {
    matches!(technique, Medium | FullSize | Enlarged | Climbing)
}

impl Schedule {
    pub(super) fn new(plan: &Plan, most_large: usize) -> Self {
        let lane = |&(technique, share)| Lane { technique, share, spent: Duration::ZERO, running: Vec::new() };
        Self { lanes: plan.shares.iter().map(lane).collect(), opening: plan.opening.to_vec(), most_large }
    }

    /// Starts a job of the open technique that is furthest behind its share.
    pub(super) fn start(&mut self, now: Instant, is_open: impl Fn(Technique) -> bool) -> Option<Technique> {
        let large: usize =
            self.lanes.iter().filter(|lane| is_large(lane.technique)).map(|lane| lane.running.len()).sum();
        let has_room = large < self.most_large;
        let may_start = |technique| is_open(technique) && (has_room || !is_large(technique));
        // One that cannot start yet keeps its turn.
        let fixed = self.opening.iter().position(|&technique| may_start(technique)).map(|at| self.opening.remove(at));
        let candidates = self.lanes.iter_mut().filter(|lane| may_start(lane.technique));
        let lane = candidates
            .filter(|lane| fixed.is_none_or(|fixed| fixed == lane.technique))
            .min_by_key(|lane| lane.load(now))?;
        lane.running.push(now);
        let (technique, level) = (lane.technique, lane.load(now));
        // A technique that opens late does not make up for all the time that it was closed.
        for closed in self.lanes.iter_mut().filter(|lane| !is_open(lane.technique)) {
            closed.spent = closed.spent.max(level * closed.share / 2);
        }
        Some(technique)
    }

    pub(super) fn finish(&mut self, technique: Technique, started: Instant, now: Instant, had_input: bool) {
        for lane in self.lanes.iter_mut().filter(|lane| lane.technique == technique) {
            lane.running.iter().position(|&own| own == started).map(|at| lane.running.swap_remove(at));
            lane.spent += (now - started) * if had_input { 1 } else { IDLE_FACTOR };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::clock::{Clock, ManualClock};

    /// The milliseconds that each technique gets of 100 s on one thread. `None` is a job that has no input.
    fn spent(cost: fn(Technique) -> Option<u64>, is_open: fn(Technique) -> bool) -> BTreeMap<Technique, u64> {
        let (clock, mut schedule, mut spent) = (ManualClock::new(), Schedule::new(&FOR_FAILURES, 1), BTreeMap::new());
        while spent.values().sum::<u64>() < 100_000 {
            let started = clock.now();
            let technique = schedule.start(started, is_open).unwrap();
            let millis = cost(technique).unwrap_or(1);
            clock.advance(Duration::from_millis(millis));
            schedule.finish(technique, started, clock.now(), cost(technique).is_some());
            *spent.entry(technique).or_default() += millis;
        }
        spent
    }

    #[test]
    fn time_is_shared_whatever_a_run_costs() {
        let spent =
            spent(|own| Some(if own == FullSize { 500 } else { 1 }), |own| matches!(own, Small | FullSize | Coverage));
        for (technique, wanted) in [(Small, 40_000), (FullSize, 40_000), (Coverage, 20_000)] {
            assert!(spent[&technique].abs_diff(wanted) <= 500, "{spent:?}");
        }
    }

    #[test]
    fn a_technique_with_nothing_to_offer_wastes_little() {
        let spent = spent(|own| (own == Small).then_some(1), |own| matches!(own, Small | Derived));
        assert!(spent[&Derived] < 5_000, "{spent:?}");
    }

    #[test]
    fn the_first_dozen_has_tiny_medium_and_full_size_inputs() {
        let (now, mut schedule) = (ManualClock::new().now(), Schedule::new(&FOR_FAILURES, 1));
        let run = |_| schedule.start(now, |_| true).inspect(|&technique| schedule.finish(technique, now, now, true));
        let first: Vec<_> = (0..12).filter_map(run).collect();
        assert!([Tiny, Medium, FullSize].iter().all(|technique| first.contains(technique)), "{first:?}");
    }

    #[test]
    fn a_large_input_that_runs_for_long_holds_up_no_other_thread() {
        let (now, mut schedule) = (ManualClock::new().now(), Schedule::new(&FOR_FAILURES, 1));
        let all: Vec<_> = (0..50).filter_map(|_| schedule.start(now, |_| true)).collect();
        assert_eq!((all.len(), all.into_iter().filter(|&technique| is_large(technique)).count()), (50, 1));
    }
}
