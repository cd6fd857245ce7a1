//! Trying a seed's cases in order, on all cores, until one fails. The result is always the lowest failing index.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::throttle::ReferenceThrottle;
use super::{Counterexample, InputMaker, InputSource, Search, SearchStats, Shrunk, Tester};
use crate::base::error::Result;
use crate::base::parallel::{in_order, lock};
use crate::model::SearchBudget;
use crate::model::event::{Activity, EventSink};

pub(super) const PROGRESS_EVERY: Duration = Duration::from_millis(100);

impl Search<'_> {
    /// Fills `stats` as it goes, so that they are right even after an error.
    pub(crate) fn first_failure(
        &self,
        source: &InputSource,
        budget: &SearchBudget,
        stats: &mut SearchStats,
        events: &mut dyn EventSink,
    ) -> Result<Option<Counterexample>> {
        let clock = &*self.tools.context.clock;
        let started = clock.now();
        let throttle = budget.index.is_none().then(|| self.throttle());
        let mut is_first = true;
        let in_time =
            |_: &u64| std::mem::take(&mut is_first) || budget.time.is_none_or(|time| clock.since(started) < time);
        let (mut found, mut last_told) = (None, started);
        in_order(
            self.tools.context.jobs,
            budget.indices().take_while(in_time),
            || (InputMaker::new(source, self.tools), Tester::new(self)),
            |(maker, tester), index| {
                let Some(fresh) = maker.make(budget.seed, index)? else { return Ok(None) };
                let mut attempt = tester.attempt(throttle.as_ref(), fresh)?;
                if self.is_on_its_own() && attempt.failure.is_none() {
                    let found = tester.recheck_with_all(&attempt.passed(), attempt.is_judged)?;
                    attempt.failure = found.map(|found| Counterexample { index: Some(index), ..found });
                    attempt.undecided = attempt.failure.take_if(|found| found.is_question);
                }
                Ok(Some(attempt))
            },
            |attempt| {
                match attempt {
                    Some(attempt) => {
                        stats.add(&attempt)?;
                        found = attempt.failure;
                    }
                    None => stats.invalid += 1,
                }
                if clock.since(last_told) > PROGRESS_EVERY {
                    last_told = clock.now();
                    events.activity(Activity::Searching { passed: stats.tried, elapsed: last_told - started });
                }
                Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok(found)
    }

    pub(crate) fn throttle(&self) -> Mutex<ReferenceThrottle<'_>> {
        // A limit that is tight for the submission is not meant for a brute force.
        let timeout = self.tools.limits_for(self.reference.unwrap_or(self.submission)).time.max(Duration::from_secs(1));
        Mutex::new(ReferenceThrottle::new(&*self.tools.context.clock, timeout))
    }

    /// The shortest failing input of the generator's next seeds. With no way to tell a valid input
    /// from an invalid one, only the generator can offer a smaller counterexample.
    pub(crate) fn try_other_seeds(&self, source: &InputSource, seed: u64, mut best: Counterexample) -> Shrunk {
        const SEEDS: u64 = 500;
        const TIME: Duration = Duration::from_secs(5);
        let clock = &*self.tools.context.clock;
        let (started, first) = (clock.now(), best.index.unwrap_or(0).saturating_add(1));
        let shortest = Mutex::new(best.data.input.len());
        let mut runs = 0;
        let result = in_order(
            self.tools.context.jobs,
            (first..first.saturating_add(SEEDS)).take_while(|_| clock.since(started) < TIME),
            || (InputMaker::new(source, self.tools), Tester::new(self)),
            |(maker, tester), index| {
                let fresh = maker.make(seed, index)?.filter(|fresh| fresh.input.len() < *lock(&shortest));
                let throttle = Mutex::new(ReferenceThrottle::new(clock, TIME / 2));
                fresh.map(|fresh| tester.attempt(Some(&throttle), fresh)).transpose()
            },
            |attempt| {
                runs += usize::from(attempt.is_some());
                if let Some(found) = attempt.and_then(|attempt| attempt.failure)
                    && found.judgement.fails_like(&best.judgement)
                    && !found.judgement.borderline
                    && found.data.input.len() < best.data.input.len()
                {
                    *lock(&shortest) = found.data.input.len();
                    best = Counterexample { found_by: best.found_by, ..found };
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        Shrunk { best, runs, finished: result.is_ok(), stopped_by: result.err() }
    }
}
