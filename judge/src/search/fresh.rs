//! Trying fresh inputs on all cores until one fails. The result is always the lowest failing index.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::throttle::ReferenceThrottle;
use super::{Counterexample, FreshInput, InputMaker, InputSource, Search, Shrunk, Tester};
use crate::base::error::Result;
use crate::base::parallel::{in_order, lock};
use crate::event::{Activity, EventSink};
use crate::model::{Note, SearchBudget};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// Past this many, inputs are no longer remembered, and the count of distinct ones stands still.
const MOST_REMEMBERED: usize = 20_000_000;

/// What a search got through.
#[derive(Debug, Default)]
pub struct SearchStats {
    pub tried: u64,
    /// Inputs on which the submission ran alone, because the reference was too slow.
    pub uncompared: u64,
    /// Inputs that the description allows and a validator does not.
    pub invalid: u64,
    /// Inputs that the reference's answer ruled out, and the first clause that did so.
    pub discarded: Option<(u64, String)>,
    /// Inputs that did not run, because the reference was too slow to show that they are valid.
    pub unproven: u64,
    /// The first warning that a case could not be made as large as it was to be.
    pub shortfall: Option<String>,
    /// The size in bytes and the summary of the largest input that was compared.
    pub largest: Option<(u64, String)>,
    /// Whether any answer was more than white space.
    pub(crate) has_answers: bool,
    /// The first note that casts doubt on a pass.
    pub(crate) doubt: Option<Note>,
    seen: HashSet<[u8; 8]>,
}

impl SearchStats {
    pub fn distinct(&self) -> u64 {
        self.seen.len() as u64
    }

    fn add(&mut self, attempt: &Attempt) {
        self.shortfall = self.shortfall.take().or(attempt.shortfall.clone());
        if let Some(clause) = &attempt.discarded_by {
            self.discarded.get_or_insert_with(|| (0, clause.clone())).0 += 1;
            return;
        }
        if !attempt.has_run {
            self.unproven += 1;
            return;
        }
        self.tried += 1;
        self.has_answers |= attempt.has_answer;
        self.doubt = self.doubt.take().or(attempt.doubt.clone());
        if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(attempt.digest);
        }
        if !attempt.compared {
            self.uncompared += 1;
        } else if self.largest.as_ref().is_none_or(|(size, _)| *size < attempt.size) {
            self.largest = Some((attempt.size, attempt.summary.clone()));
        }
    }
}

struct Attempt {
    digest: [u8; 8],
    size: u64,
    summary: String,
    shortfall: Option<String>,
    discarded_by: Option<String>,
    has_run: bool,
    compared: bool,
    has_answer: bool,
    doubt: Option<Note>,
    failure: Option<Counterexample>,
}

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
        // A limit that is tight for the submission is not meant for a brute force.
        let timeout = self.tools.limits_for(self.reference.unwrap_or(self.submission)).time.max(Duration::from_secs(1));
        let throttle = budget.index.is_none().then(|| Mutex::new(ReferenceThrottle::new(clock, timeout)));
        let mut is_first = true;
        let in_time =
            |_: &u64| std::mem::take(&mut is_first) || budget.time.is_none_or(|time| clock.since(started) < time);
        let (mut found, mut last_told) = (None, started);
        in_order(
            self.tools.context.jobs,
            budget.indices().take_while(in_time),
            || (InputMaker::new(source, self.tools), Tester::new(self)),
            |(maker, tester), index| {
                maker
                    .make(budget.seed, index)?
                    .map(|fresh| attempt(tester, throttle.as_ref(), fresh, index))
                    .transpose()
            },
            |attempt| {
                match attempt {
                    Some(attempt) => {
                        stats.add(&attempt);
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
                fresh.map(|fresh| attempt(tester, Some(&throttle), fresh, index)).transpose()
            },
            |attempt| {
                runs += usize::from(attempt.is_some());
                if let Some(found) = attempt.and_then(|attempt| attempt.failure)
                    && found.judgement.fails_like(&best.judgement)
                    && !found.judgement.borderline
                    && found.data.input.len() < best.data.input.len()
                {
                    *lock(&shortest) = found.data.input.len();
                    best = found;
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        Shrunk { best, runs, finished: result.is_ok(), stopped_by: result.err() }
    }
}

/// With no `throttle`, it waits for the reference however slow that is.
fn attempt(
    tester: &mut Tester<'_>,
    throttle: Option<&Mutex<ReferenceThrottle<'_>>>,
    fresh: FreshInput,
    index: u64,
) -> Result<Attempt> {
    let FreshInput { input, summary, shortfall } = fresh;
    let (size, clock) = (input.len(), &tester.search.tools.context.clock);
    let mut data = match throttle.map(|throttle| (throttle, lock(throttle).timeout(size))) {
        None => tester.with_answer(input, None)?,
        Some((_, None)) => tester.without_answer(input),
        Some((throttle, Some(timeout))) => {
            let asked = clock.now();
            let data = tester.with_quick_answer(input, timeout)?;
            match data.answer.is_some() || tester.discarded_by.is_some() {
                true => lock(throttle).answered(size, clock.since(asked)),
                false => lock(throttle).gave_up(size, clock.since(asked)),
            }
            data
        }
    };
    let judgement = tester.judge(&mut data)?;
    let mut digest = [0; 8];
    digest.copy_from_slice(&data.input.digest()?.as_bytes()[..8]);
    let (compared, has_answer) = (data.answer.is_some(), data.answer.as_ref().is_some_and(|answer| !answer.is_blank()));
    let doubt = judgement.notes.iter().find(|note| matches!(note, Note::CloseIntegers { .. })).cloned();
    let failure = (!judgement.verdict.is_accepted()).then(|| Counterexample {
        data,
        judgement,
        summary: summary.clone(),
        index: Some(index),
    });
    let (discarded_by, has_run) = (tester.discarded_by.take(), compared || !tester.needs_answers());
    Ok(Attempt { digest, size, summary, shortfall, discarded_by, has_run, compared, has_answer, doubt, failure })
}
