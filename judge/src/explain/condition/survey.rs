//! Running inputs to see which fail. No verdict rests on these runs, so they are warm, brief and not confirmed.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gavel_generator::{Measured, Measures};

use super::draw::{Drawer, Origin};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::{in_order, lock};
use crate::model::Verdict;
use crate::search::{Counterexample, FreshInput, NoAnswer, Printed, Search, Tester};

/// A program gets this long, and a few times what the counterexample took.
const PATIENCE: Duration = Duration::from_millis(150);
/// In bytes. A time-out on a longer input is no hang, and each would take seconds to see.
const LONGEST_HANG: u64 = 4096;
const LONGEST_ANSWER: u64 = 24;

#[derive(Clone)]
pub(super) struct Run {
    pub origin: Origin,
    pub fresh: FreshInput,
    pub fails: bool,
    /// The right answer, if it is a word or two.
    pub short_answer: Option<String>,
    pub measured: Option<Measured>,
    /// Whether the same input came before.
    pub is_repeat: bool,
}

pub(super) struct Survey<'a> {
    /// The counterexample's comes first.
    pub runs: Vec<Run>,
    search: &'a Search<'a>,
    /// One for each thread. They keep their warm runners from round to round.
    testers: Vec<Mutex<Tester<'a>>>,
    measures: Option<Arc<Measures>>,
    /// By the input's digest. There is none where it cannot be told whether the input fails.
    known: Mutex<HashMap<u64, Option<Run>>>,
    /// The digests of `runs`.
    seen: HashSet<u64>,
    /// Whether a time-out is the failure in question. Then no other one counts, and else it does not.
    is_about_time: bool,
    patience: Duration,
    /// In bytes. It falls whenever a program is too slow.
    longest: AtomicU64,
    deadline: Option<Instant>,
    /// No batch of runs takes longer, so that what a slow program shows in the first can be tested in a second.
    longest_batch: Duration,
}

impl<'a> Survey<'a> {
    /// There is none if the counterexample does not fail in such a run.
    pub(super) fn starting_with(
        search: &'a Search<'a>,
        drawer: &Drawer<'_>,
        found: &Counterexample,
        time: Duration,
    ) -> Result<Option<Self>> {
        let is_about_time = found.judgement.verdict == Verdict::TimeLimit;
        if (is_about_time && found.data.input.len() > LONGEST_HANG) || search.doubts_reference() {
            return Ok(None);
        }
        let took = if is_about_time { Duration::ZERO } else { found.judgement.usage.cpu };
        let patience = PATIENCE * if search.starts_slowly() { 3 } else { 1 } + took * 3;
        let tester = || {
            let mut tester = Tester::new(search);
            tester.hurry(patience);
            Mutex::new(tester)
        };
        let mut survey = Self {
            runs: Vec::new(),
            search,
            testers: std::iter::repeat_with(tester).take(search.tools.context.jobs).collect(),
            measures: drawer.measures.clone(),
            known: Mutex::default(),
            seen: HashSet::new(),
            is_about_time,
            patience,
            longest: AtomicU64::new(u64::MAX),
            deadline: None,
            longest_batch: time * 2 / 5,
        };
        survey.run([Ok((Origin::Picked, drawer.example.clone()))].into_iter())?;
        survey.deadline = Some(search.tools.context.clock.now() + time);
        Ok(survey.runs.first().is_some_and(|run| run.fails).then_some(survey))
    }

    pub(super) fn is_over(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.search.tools.context.clock.now() >= deadline)
    }

    /// Adds a run for each input of which it can be told, until time is up.
    pub(super) fn run(&mut self, inputs: impl Iterator<Item = Result<(Origin, FreshInput)>> + Send) -> Result<()> {
        let (mut runs, taken, clock) = (Vec::new(), AtomicUsize::new(0), &self.search.tools.context.clock);
        let started = clock.now();
        in_order(
            self.testers.len(),
            inputs.take_while(|_| !self.is_over() && clock.since(started) < self.longest_batch),
            || lock(&self.testers[taken.fetch_add(1, Relaxed)]),
            |tester, input| {
                let (origin, fresh) = input?;
                let known = lock(&self.known).get(&fresh.digest).cloned();
                let outcome = known.map_or_else(|| self.outcome(tester, &fresh), Ok)?;
                lock(&self.known).insert(fresh.digest, outcome.clone());
                Ok(outcome.map(|run| Run { origin, ..run }))
            },
            |run| {
                runs.extend(run);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        self.runs.extend(runs.into_iter().map(|run| Run { is_repeat: !self.seen.insert(run.fresh.digest), ..run }));
        Ok(())
    }

    fn outcome(&self, tester: &mut Tester<'_>, fresh: &FreshInput) -> Result<Option<Run>> {
        let input = &fresh.input;
        if input.len() > self.longest.load(Relaxed) {
            return Ok(None);
        }
        let data = tester.with_quick_answer(input.clone(), self.patience)?;
        let verdict = match (&data.answer, &tester.no_answer) {
            (Some(_), _) | (None, NoAnswer::NotNeeded) => Some(tester.judge_quickly(&data)?.verdict),
            (None, NoAnswer::TooSlow) => None,
            (None, _) => return Ok(None),
        };
        let fails = match verdict {
            Some(Verdict::Accepted) => Some(false),
            Some(Verdict::TimeLimit) if self.is_about_time => Some(true),
            Some(Verdict::TimeLimit) | None => {
                let least = self.runs.first().map_or(0, |first| 2 * first.fresh.input.len());
                self.longest.fetch_min((input.len() / 2).max(least), Relaxed);
                None
            }
            Some(verdict) => (verdict.is_failure() && !self.is_about_time).then_some(true),
        };
        let answer = data.answer.filter(|own| own.len() <= LONGEST_ANSWER).and_then(|own| own.to_vec().ok());
        let answer = answer.map(|own| String::from_utf8_lossy(&own).trim().to_owned());
        Ok(fails.map(|fails| Run {
            origin: Origin::Picked,
            fresh: fresh.clone(),
            fails,
            short_answer: answer.filter(|own| own.lines().count() == 1),
            measured: self.measures.as_ref().zip(fresh.typed.as_ref()).and_then(|(all, own)| all.of(own)),
            is_repeat: false,
        }))
    }

    /// What the program prints in a process of its own, if it passes there too.
    pub(super) fn confirmed_pass(&self, input: &Blob) -> Result<Option<Printed>> {
        let mut tester = lock(&self.testers[0]);
        let data = tester.with_quick_answer(input.clone(), self.patience)?;
        let judgement = tester.judge_cold(&data)?.filter(|own| own.verdict.is_accepted());
        Ok(judgement.map(|own| Printed { input: data.input, output: own.output }))
    }
}
