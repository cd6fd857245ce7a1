//! Inputs for many programs, each drawn and answered once. They come in batches, since only a few programs run at a time.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::attempt::Attempt;
use super::stream::{Draw, Made, Stock};
use super::techniques::{ANSWERS, CONSTANTS, DERIVED, ENLARGED, FULL_SIZE, MEDIUM, NEAR, SMALL, TINY, TRUSTED};
use super::throttle::ReferenceThrottle;
use super::{FreshInput, InputMaker, InputSource, Mix, NoAnswer, Search, SearchStats, Tester};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::{in_order, lock};
use crate::build::Program;

const MIX: &Mix = &[
    (20, &SMALL),
    (10, &TINY),
    (3, &MEDIUM),
    (4, &TRUSTED),
    (10, &CONSTANTS),
    (8, &DERIVED),
    (8, &ANSWERS),
    (6, &NEAR),
];
/// A batch has so many large inputs, of which this one comes first.
const LARGE: [&Mix; 4] = [&[(1, &FULL_SIZE)], &[(1, &ENLARGED)], &[(1, &FULL_SIZE)], &[(1, &MEDIUM)]];
/// So many draws are made for each input that is wanted, as some are repeats.
const TRIES: usize = 3;
/// In bytes, for all of a batch.
const LARGEST_BATCH: u64 = 64 << 20;
/// So many of the seed's cases show how often a guess draws an input about which there is no question.
const SAMPLED: u64 = 40;

pub(crate) struct SharedInputs<'a> {
    search: &'a Search<'a>,
    stock: Arc<Stock<'a>>,
    throttle: Mutex<ReferenceThrottle<'a>>,
    seen: Mutex<HashSet<u64>>,
    /// Whether inputs about which there is a question are left out.
    is_sure: bool,
    threads: AtomicU64,
    /// Of the latest batch.
    attempts: Vec<Attempt>,
    /// Of the distinct inputs.
    pub stats: SearchStats,
    /// How often an input was drawn again.
    pub repeats: AtomicU64,
}

impl Search<'_> {
    /// The share of the source's inputs that are surely allowed.
    pub(crate) fn share_without_question(&self, source: &InputSource) -> Result<f64> {
        if self.tools.problem.guessed.is_none() {
            return Ok(1.0);
        }
        let (mut maker, mut sure) = (InputMaker::new(source, self.tools), 0.0);
        for index in (0..).filter(|&index| gavel_generator::Scale::of(index) == SMALL.scale).take(SAMPLED as usize) {
            sure += f64::from(maker.make(0, index)?.is_some_and(|own| self.question_about(&own.input).is_none()));
        }
        Ok(sure / SAMPLED as f64)
    }
}

impl<'a> SharedInputs<'a> {
    /// `search` asks the reference, if there is one. Inputs with the short digests in `seen` are never drawn.
    pub(crate) fn new(
        (search, programs): (&'a Search<'a>, &[&Program]),
        (source, seed): (&'a InputSource, u64),
        seen: HashSet<u64>,
    ) -> Result<Self> {
        Ok(Self {
            search,
            stock: Stock::among(search, programs, source, seed),
            throttle: search.throttle(),
            seen: Mutex::new(seen),
            is_sure: search.share_without_question(source)? > 0.0,
            threads: AtomicU64::new(0),
            attempts: Vec::new(),
            stats: SearchStats::default(),
            repeats: AtomicU64::new(0),
        })
    }

    /// About `count` new inputs, or as many as there is `time` for, each with its answer if it has one.
    pub(crate) fn guided(
        &mut self,
        count: usize,
        has_large: bool,
        time: Duration,
    ) -> Result<Vec<(FreshInput, Option<Blob>)>> {
        let clock = &self.search.tools.context.clock;
        let (started, large) = (clock.now(), if has_large { &LARGE[..] } else { &[] });
        let small = (0..count * TRIES).take_while(|&turn| turn < 10 || clock.since(started) < time).map(|_| MIX);
        self.batch(large.iter().copied().chain(small), count, |draw, mix| draw.by_one_of(mix))
    }

    /// The same for these of the seed's cases.
    pub(crate) fn numbered(
        &mut self,
        indices: impl Iterator<Item = u64> + Send,
    ) -> Result<Vec<(FreshInput, Option<Blob>)>> {
        self.batch(indices, usize::MAX, Draw::numbered)
    }

    fn batch<T>(
        &mut self,
        turns: impl Iterator<Item = T> + Send,
        count: usize,
        make: impl Fn(&mut Draw<'a>, T) -> Result<Made> + Sync,
    ) -> Result<Vec<(FreshInput, Option<Blob>)>> {
        let Self { search, stock, throttle, seen, is_sure, threads, attempts, stats, repeats } = self;
        let invalid = AtomicU64::new(0);
        let mut bytes = 0;
        attempts.clear();
        in_order(
            search.tools.context.jobs,
            turns,
            || (Draw::new(Arc::clone(stock), search, threads.fetch_add(1, Relaxed)), Tester::new(search)),
            |(draw, tester), turn| {
                let counter = match make(draw, turn)? {
                    Made::Input(fresh) if lock(seen).contains(&fresh.digest) => &*repeats,
                    Made::Input(fresh) if search.may_show(&fresh.input, *is_sure) => {
                        return tester.attempt_answer(throttle, fresh).map(Some);
                    }
                    Made::Input(_) | Made::Invalid => &invalid,
                    Made::Nothing => return Ok(None),
                };
                counter.fetch_add(1, Relaxed);
                Ok(None)
            },
            |attempt| {
                match attempt {
                    Some(attempt) if lock(seen).insert(attempt.fresh.digest) => {
                        stats.add(&attempt)?;
                        bytes += attempt.fresh.input.len();
                        let is_valid = attempt.has_run && !matches!(attempt.answer, Err(NoAnswer::Crashed(_)));
                        attempts.extend(is_valid.then_some(attempt));
                    }
                    again => _ = repeats.fetch_add(again.is_some().into(), Relaxed),
                }
                let is_full = count != usize::MAX && (attempts.len() >= count || bytes > LARGEST_BATCH);
                Ok(if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        stats.invalid += invalid.into_inner();
        Ok(attempts.iter().map(|own| (own.fresh.clone(), own.answer.clone().ok())).collect())
    }

    /// Later inputs descend from those of the latest batch, by their answers or else by what was `printed`, and from
    /// those that have `split` the programs.
    pub(crate) fn learn(&mut self, printed: impl Iterator<Item = Option<Blob>>, split: Vec<gavel_generator::Input>) {
        let mut corpus = self.stock.corpus();
        for (mut attempt, printed) in self.attempts.drain(..).zip(printed) {
            attempt.answer = attempt.answer.or_else(|why| printed.ok_or(why));
            corpus.add(&attempt, None);
        }
        corpus.mark(split);
    }
}
