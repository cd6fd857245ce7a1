//! The state of the search on one source: the edits still to try, and how the others did.

use std::time::{Duration, Instant};

use super::pool::Pool;
use super::suspects;
use super::trial::Trial;
use crate::base::error::Result;
use crate::build::Profile;
use crate::explain::condition::When;
use crate::explain::edit::{Counts, Edit, propose};
use crate::explain::mutants::{Behaviour, MutantRunner, Subject, Wave, Way, hints};
use crate::model::{Judgement, Verdict};
use crate::search::{Counterexample, Search};

/// The chance that is worth another wave, with no sign that a small edit will do, with one, and with two.
const LEAST_CHANCE: [f32; 3] = [0.25, 0.08, 0.0];
/// The merit of an edit that comes close.
const CLOSE: f32 = 0.6;
const FEWEST_TRIED: usize = 400;

pub(super) struct Round<'a> {
    pub subject: &'a Subject<'a>,
    pub pool: Pool,
    /// How the source fails on the pool's first probe.
    pub verdict: Verdict,
    /// How mutants are built, once a way has been found that shows the failure.
    pub way: Option<Way>,
    /// The real program and its failure, where the source is still the user's own.
    pub real: Option<(&'a Search<'a>, &'a Counterexample)>,
    /// Whether the source behaves as the real program does when it is built that way.
    pub is_faithful: bool,
    /// Whether time ran out before all ways had been tried.
    pub is_out_of_time: bool,
    /// How long the latest wave took to build.
    pub build_time: Duration,
    pub queue: Vec<Edit>,
    pub trials: Vec<Trial>,
}

impl<'a> Round<'a> {
    /// `failure` and `counts` are of the run on the pool's first probe.
    pub(super) fn new(
        subject: &'a Subject<'a>,
        pool: Pool,
        failure: (&Judgement, &When),
        counts: Option<&Counts>,
    ) -> Self {
        let mut queue = propose(&subject.tree, &hints(subject.tools.problem, &pool.probes, Some(failure)));
        queue.retain(|edit| counts.is_none_or(|counts| edit.is_reached(&subject.tree, counts)));
        let (verdict, build_time, trials) = (failure.0.verdict, Duration::ZERO, Vec::new());
        Self {
            subject,
            pool,
            verdict,
            way: None,
            real: None,
            is_faithful: true,
            is_out_of_time: false,
            build_time,
            queue,
            trials,
        }
    }

    /// Whether the edits that are left are too unlikely to wait for. Weights follow how often an edit mends a program,
    /// so their share is about the chance that is left.
    pub(super) fn is_hopeless(&self, when: &When) -> bool {
        let left: f32 = self.queue.iter().map(|edit| edit.weight).sum();
        let tried: f32 = self.trials.iter().map(|trial| trial.edit.weight).sum();
        let is_close = self.trials.iter().any(|trial| trial.merit() >= CLOSE);
        // One forgotten case or one narrow type is a small matter, however rare its edit is.
        let is_narrow = when.shared.is_some() && !when.random.is_most();
        let least =
            LEAST_CHANCE[usize::from(is_close) + usize::from(is_narrow || self.verdict != Verdict::WrongAnswer)];
        self.trials.len() >= FEWEST_TRIED && left < least * (left + tried)
    }

    /// Builds the likeliest of the edits that are left. Lines whose mutants have done well get theirs sooner.
    pub(super) fn next_wave(&mut self, size: usize, until: Instant) -> Result<Option<Wave>> {
        let suspicion = suspects::suspicion(self);
        let priority = |edit: &Edit| edit.weight * (0.1 + suspicion.get(&edit.line).map_or(0.1, |own| own.min(1.0)));
        self.queue.sort_by(|one, other| priority(other).total_cmp(&priority(one)));
        match self.way {
            Some(way) => self.build(|subject, queue| subject.wave(queue, size, way)).map(Some),
            None => self.first_wave(size, until),
        }
    }

    fn build(&mut self, build: impl FnOnce(&Subject<'_>, &mut Vec<Edit>) -> Result<Wave>) -> Result<Wave> {
        let clock = &self.subject.tools.context.clock;
        let (started, wave) = (clock.now(), build(self.subject, &mut self.queue));
        self.build_time = clock.since(started);
        wave
    }

    /// Tries one way to build after another, until the program fails as it really does or time is up.
    fn first_wave(&mut self, size: usize, until: Instant) -> Result<Option<Wave>> {
        let subject = self.subject;
        let real = subject.tools.context.variant.profile;
        let checked = subject.needs_checks(self.verdict).then_some(Way::Schema(Profile::Checked));
        let limit = subject.tools.problem.limits.of(None).time;
        for way in checked.into_iter().chain([Way::Schema(Profile::Mutants), Way::Apart(real)]) {
            let (wave, mut pool) =
                (self.build(|subject, queue| subject.first_wave(queue, size, way))?, self.pool.clone());
            if wave.has_original() && pool.calibrate(&mut MutantRunner::new(subject, &wave), self.verdict, limit)? {
                let has_checks = way.profile() == Profile::Checked;
                self.is_faithful =
                    self.real.map_or(Ok(true), |(search, found)| pool.is_faithful(search, found, has_checks))?;
                // With undefined behaviour no two builds agree, and a schema is still the best way to sift edits.
                if self.is_faithful || subject.tree.syntax.is_native || way == Way::Apart(real) {
                    (self.way, self.pool) = (Some(way), pool);
                    return Ok(Some(wave));
                }
            }
            self.queue.splice(..0, wave.edits);
            if subject.tools.context.clock.now() + self.build_time > until {
                self.is_out_of_time = way != Way::Apart(real);
                break;
            }
        }
        Ok(None)
    }

    /// The trials of the edits that break nothing, the best first.
    pub(super) fn harmless(&self) -> Vec<&Trial> {
        let mut trials: Vec<&Trial> = self.trials.iter().filter(|trial| trial.is_harmless()).collect();
        // Changes in several places have more ways to fit the pool by chance.
        let worth = |trial: &Trial| trial.merit() * trial.edit.weight.sqrt() / trial.edit.places().pow(2) as f32;
        trials.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        trials
    }

    /// How an edit does on every probe when it is built by itself, if it mends the first and breaks none.
    pub(super) fn rerun(&self, edit: &Edit) -> Result<Option<Vec<Behaviour>>> {
        let Some(way) = self.way else { return Ok(None) };
        let wave = self.subject.wave(&mut vec![edit.clone()], 1, Way::Apart(way.profile()))?;
        let (mut runner, mut behaviours) = (MutantRunner::new(self.subject, &wave), Vec::new());
        for (probe, before) in self.pool.probes.iter().zip(&self.pool.original) {
            let (now, _) = runner.run_for(Some(0), probe, probe.time * 10 + Duration::from_millis(50))?;
            if !now.passes() && (before.passes() || behaviours.is_empty()) {
                return Ok(None);
            }
            behaviours.push(now);
        }
        Ok(Some(behaviours))
    }
}
