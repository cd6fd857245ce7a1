//! Trying fresh inputs on all cores until one fails. The find is always the lowest failing index.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pace::Pace;
use super::{Find, Probe, Search};
use crate::base::error::{Context, Result};
use crate::base::parallel::{in_order, lock};
use crate::commands::inputs::{Drawer, Fresh, Source};
use crate::report::Reporter;

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// Past this many, inputs are no longer remembered, and the count of distinct ones stands still.
const MOST_REMEMBERED: usize = 20_000_000;

/// When to give up looking.
pub(in crate::commands) struct Quota<I> {
    pub seed: u64,
    pub indices: I,
    pub time: Option<Duration>,
    /// Whether to wait for the reference however slow it is.
    pub patient: bool,
}

/// What a hunt got through.
#[derive(Default)]
pub(in crate::commands) struct Tally {
    pub tried: u64,
    /// Inputs on which the subject ran alone, because the reference was too slow.
    pub uncompared: u64,
    /// Inputs that the description allows and a validator does not.
    pub invalid: u64,
    /// The size in bytes and the summary of the largest input that was compared.
    pub largest: Option<(u64, String)>,
    seen: HashSet<[u8; 8]>,
}

impl Tally {
    pub(in crate::commands) fn distinct(&self) -> u64 {
        self.seen.len() as u64
    }

    fn add(&mut self, attempt: &Attempt) {
        self.tried += 1;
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
    compared: bool,
    find: Option<Find>,
}

impl Search<'_> {
    /// Fills `tally` as it goes, so that it is right even after an error.
    pub(in crate::commands) fn hunt(
        &self,
        source: &Source,
        quota: Quota<impl Iterator<Item = u64> + Send>,
        tally: &mut Tally,
        reporter: &mut Reporter,
    ) -> Result<Option<Find>> {
        let started = Instant::now();
        let limit = self.jury.limits_for(self.reference.unwrap_or(self.subject)).time;
        // A limit that is tight for the submission is not meant for a brute force.
        let pace = (!quota.patient).then(|| Mutex::new(Pace::new(limit.max(Duration::from_secs(1)))));
        let mut is_first = true;
        let in_time = |_: &u64| std::mem::take(&mut is_first) || quota.time.is_none_or(|time| started.elapsed() < time);
        let (mut found, mut last_told) = (None, started);
        in_order(
            self.jobs,
            quota.indices.take_while(in_time),
            || (Drawer::new(source, self.jury), Probe::new(self)),
            |(drawer, probe), index| {
                drawer.draw(quota.seed, index)?.map(|fresh| attempt(probe, pace.as_ref(), fresh, index)).transpose()
            },
            |attempt| {
                match attempt {
                    Some(attempt) => {
                        tally.add(&attempt);
                        found = attempt.find;
                    }
                    None => tally.invalid += 1,
                }
                if last_told.elapsed() > PROGRESS_EVERY {
                    last_told = Instant::now();
                    let rate = tally.tried as f64 / started.elapsed().as_secs_f64();
                    reporter.progress(format!("{} fresh cases passed, {rate:.0} a second", tally.tried));
                }
                Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok(found)
    }

    /// With no way to tell a valid input from an invalid one, only the generator can offer a
    /// smaller find. Returns the shortest failing input of its next seeds, and the runs that took.
    pub(in crate::commands) fn shorter_seed(
        &self,
        source: &Source,
        seed: u64,
        mut best: Find,
    ) -> (Find, usize, Result<()>) {
        const SEEDS: u64 = 500;
        const TIME: Duration = Duration::from_secs(5);
        let (started, first) = (Instant::now(), best.index.unwrap_or(0).saturating_add(1));
        let (verdict, shortest) = (best.judgement.verdict, Mutex::new(best.task.input.len()));
        let mut runs = 0;
        let result = in_order(
            self.jobs,
            (first..first.saturating_add(SEEDS)).take_while(|_| started.elapsed() < TIME),
            || (Drawer::new(source, self.jury), Probe::new(self)),
            |(drawer, probe), index| {
                let fresh = drawer.draw(seed, index)?.filter(|fresh| fresh.input.len() < *lock(&shortest));
                let pace = Mutex::new(Pace::new(TIME / 2));
                fresh.map(|fresh| attempt(probe, Some(&pace), fresh, index)).transpose()
            },
            |attempt| {
                runs += usize::from(attempt.is_some());
                if let Some(find) = attempt.and_then(|attempt| attempt.find)
                    && find.judgement.verdict == verdict
                    && !find.judgement.borderline
                    && find.task.input.len() < best.task.input.len()
                {
                    *lock(&shortest) = find.task.input.len();
                    best = find;
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        (best, runs, result)
    }
}

fn attempt(probe: &mut Probe<'_>, pace: Option<&Mutex<Pace>>, fresh: Fresh, index: u64) -> Result<Attempt> {
    let Fresh { input, summary } = fresh;
    let (size, asked) = (input.len(), Instant::now());
    let mut task = match pace.map(|pace| (pace, lock(pace).patience(size))) {
        None => probe.task(input, None)?,
        Some((_, None)) => probe.unanswered(input),
        Some((pace, Some(patience))) => {
            let task = probe.likely_task(input, patience)?;
            lock(pace).note(size, asked.elapsed(), task.answer.is_some());
            task
        }
    };
    let judgement = probe.judge(&mut task)?;
    let mut digest = [0; 8];
    digest.copy_from_slice(&task.input.digest().or_fault("read an input")?.as_bytes()[..8]);
    let compared = task.answer.is_some();
    let find = (!judgement.verdict.is_accepted()).then(|| Find {
        task,
        judgement,
        summary: summary.clone(),
        index: Some(index),
    });
    Ok(Attempt { digest, size, summary, compared, find })
}
