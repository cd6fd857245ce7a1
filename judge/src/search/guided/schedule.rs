//! Which technique or oracle runs next. Each gets a share of the time, by what its runs have really cost.

use std::time::{Duration, Instant};

use gavel_generator::Scale;

use super::Goal;
use crate::search::oracles::{self, Oracle};
use crate::search::techniques::{self, ANSWERS, CONSTANTS, FULL_SIZE, MEDIUM, SMALL, TINY, TRUSTED, Technique};

/// The first jobs, however slow the programs are. The seed's fifth small case has the greatest values.
const OPENING: [&Technique; 12] =
    [&TINY, &SMALL, &SMALL, &SMALL, &SMALL, &SMALL, &TRUSTED, &MEDIUM, &SMALL, &ANSWERS, &CONSTANTS, &FULL_SIZE];
const OPENING_FOR_SLOWEST: [&Technique; 2] = [&FULL_SIZE; 2];

/// A job that comes up with no new input is charged so many times its cost, and so its technique is seldom tried.
const IDLE_FACTOR: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Work {
    Make(&'static Technique),
    /// On an input that has passed.
    Recheck(&'static Oracle),
}

impl Work {
    /// Whether its runs may take as long as the time limit. The others get less, and so keep their threads moving.
    pub(super) fn is_large(self) -> bool {
        matches!(self, Self::Make(technique) if technique.scale != Scale::Small)
    }
}

pub(super) struct Schedule {
    lanes: Vec<Lane>,
    opening: Vec<Work>,
    /// How many large inputs may run at once.
    most_large: usize,
}

struct Lane {
    work: Work,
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

impl Schedule {
    pub(super) fn new(goal: Goal, jobs: usize) -> Self {
        let is_for_failures = goal == Goal::Failures;
        let made = techniques::ALL
            .iter()
            .map(|own| (Work::Make(own), if is_for_failures { own.for_failures } else { own.for_slowest }));
        let rechecked = oracles::ALL.iter().filter(|_| is_for_failures).map(|own| (Work::Recheck(own), own.share));
        let lane =
            |(work, share)| (share > 0).then(|| Lane { work, share, spent: Duration::ZERO, running: Vec::new() });
        let (opening, most_large) =
            if is_for_failures { (&OPENING[..], jobs.div_ceil(2)) } else { (&OPENING_FOR_SLOWEST[..], jobs) };
        let opening = opening.iter().map(|own| Work::Make(own)).collect();
        Self { lanes: made.chain(rechecked).filter_map(lane).collect(), opening, most_large }
    }

    /// Starts a job of the open work that is furthest behind its share.
    pub(super) fn start(&mut self, now: Instant, is_open: impl Fn(Work) -> bool) -> Option<Work> {
        let large: usize = self.lanes.iter().filter(|lane| lane.work.is_large()).map(|lane| lane.running.len()).sum();
        let has_room = large < self.most_large;
        let (open, closed): (Vec<_>, Vec<_>) = self.lanes.iter_mut().partition(|lane| is_open(lane.work));
        let candidates: Vec<_> = open.into_iter().filter(|lane| has_room || !lane.work.is_large()).collect();
        // One that cannot start yet keeps its turn.
        let may_start = |work: &Work| candidates.iter().any(|lane| lane.work == *work);
        let fixed = self.opening.iter().position(may_start).map(|at| self.opening.remove(at));
        let candidates = candidates.into_iter().filter(|lane| fixed.is_none_or(|fixed| fixed == lane.work));
        let lane = candidates.min_by_key(|lane| lane.load(now))?;
        lane.running.push(now);
        // Work that opens late does not make up for all the time that it was closed.
        let level = lane.load(now);
        closed.into_iter().for_each(|closed| closed.spent = closed.spent.max(level * closed.share / 2));
        Some(lane.work)
    }

    pub(super) fn finish(&mut self, work: Work, started: Instant, now: Instant, had_input: bool) {
        for lane in self.lanes.iter_mut().filter(|lane| lane.work == work) {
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

    fn name(work: Work) -> &'static str {
        let (Work::Make(&Technique { name, .. }) | Work::Recheck(&Oracle { name, .. })) = work;
        name
    }

    /// The milliseconds that each gets of 100 s on one thread. `None` is a job that has no input.
    fn spent(open: &[&str], cost: fn(&str) -> Option<u64>) -> BTreeMap<&'static str, u64> {
        let (clock, mut schedule, mut spent) = (ManualClock::new(), Schedule::new(Goal::Failures, 1), BTreeMap::new());
        while spent.values().sum::<u64>() < 100_000 {
            let started = clock.now();
            let work = schedule.start(started, |work| open.contains(&name(work))).unwrap();
            let millis = cost(name(work));
            clock.advance(Duration::from_millis(millis.unwrap_or(1)));
            schedule.finish(work, started, clock.now(), millis.is_some());
            *spent.entry(name(work)).or_default() += millis.unwrap_or(1);
        }
        spent
    }

    #[test]
    fn time_is_shared_whatever_a_run_costs() {
        let spent = spent(&["small", "full-size", "checked"], |own| Some(if own == "full-size" { 500 } else { 1 }));
        for (name, wanted) in [("small", 40_000), ("full-size", 40_000), ("checked", 20_000)] {
            assert!(spent[name].abs_diff(wanted) <= 500, "{spent:?}");
        }
    }

    #[test]
    fn a_technique_with_nothing_to_offer_wastes_little() {
        let spent = spent(&["small", "derived"], |own| (own == "small").then_some(1));
        assert!(spent["derived"] < 5_000, "{spent:?}");
    }

    #[test]
    fn the_first_dozen_has_tiny_medium_and_full_size_inputs() {
        let (now, mut schedule) = (ManualClock::new().now(), Schedule::new(Goal::Failures, 1));
        let run = |_| schedule.start(now, |_| true).inspect(|&work| schedule.finish(work, now, now, true));
        let first: Vec<_> = (0..12).filter_map(run).map(name).collect();
        assert!(["tiny", "medium", "full-size"].iter().all(|name| first.contains(name)), "{first:?}");
    }

    #[test]
    fn a_large_input_that_runs_for_long_holds_up_no_other_thread() {
        let (now, mut schedule) = (ManualClock::new().now(), Schedule::new(Goal::Failures, 1));
        let all: Vec<_> = (0..50).filter_map(|_| schedule.start(now, |_| true)).collect();
        assert_eq!((all.len(), all.into_iter().filter(|work| work.is_large()).count()), (50, 1));
    }
}
