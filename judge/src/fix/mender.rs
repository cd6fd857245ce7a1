//! The search itself: edits in waves, the likeliest first, until one withstands an attack.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::pool::{Inputs, Pool};
use super::round::Round;
use super::trial::Trial;
use super::{FixOptions, FixResult, suspects};
use crate::base::error::Result;
use crate::base::parallel::in_order;
use crate::edit::{Counts, Syntax};
use crate::event::{Activity, EventSink};
use crate::model::{Fix, PartialFix, Uneditable};
use crate::mutants::{MutantRunner, Subject, Wave};
use crate::stress::FailureReport;

const MOST_SUSPECTS: usize = 5;
const LARGEST_WAVE: usize = 1200;
/// A wave of Python costs nothing to build, so its first ones are small.
const FIRST_PYTHON_WAVE: usize = 250;
/// What a wave gets to run in, however long it took to build.
const LEAST_TURN: Duration = Duration::from_secs(1);
/// How long other lines are tried, once an edit has been found among few.
const SECOND_OPINION: Duration = Duration::from_millis(200);

pub(super) struct Mender<'a> {
    pub inputs: &'a Inputs<'a>,
    pub failure: &'a FailureReport,
    pub options: FixOptions,
    /// No edit is started on after this.
    pub deadline: Instant,
    pub result: &'a mut FixResult,
    pub events: &'a mut dyn EventSink,
}

impl Mender<'_> {
    /// Puts the best that it gets to in the result, even when it then returns an error.
    pub(super) fn mend(&mut self, subject: &Subject<'_>, pool: Pool, counts: Option<Counts>) -> Result<()> {
        let place = self.failure.place.as_ref().filter(|place| place.file.file_name() == subject.path.file_name());
        let place = place.map(|place| place.line);
        self.log(format!("pool {}", pool.probes.len())); //DEBUG
        let mut round = Round::new(subject, pool, &self.failure.counterexample.judgement, counts.as_ref());
        round.queue.iter_mut().filter(|edit| place == Some(edit.line)).for_each(|edit| edit.weight *= 2.0);
        self.log(format!("edits {}", round.queue.len())); //DEBUG

        let share = if self.options.is_thorough() { 0.4 } else { 1.0 };
        let mut ending = self.search(&mut round, self.after(share));
        if matches!(ending, Ok(None)) && self.options.is_thorough() {
            ending = self.search_pairs(&round);
        }
        self.result.uneditable = (round.way.is_none() && ending.is_ok()).then_some(Uneditable::Unstable);
        self.result.fix = ending.as_ref().ok().cloned().flatten();
        let ending = ending.and_then(|fix| match fix {
            Some(fix) => self.try_other_lines(&mut round, fix.patch.line),
            None => self.offer_partial(&round),
        });
        std::env::var("GAVEL_TRIALS")
            .map(|path| {
                std::fs::write(
                    path,
                    round
                        .trials
                        .iter()
                        .map(|t| {
                            format!(
                                "{} {} {:?} {} {} {} {}\n",
                                t.edit.line, t.edit.weight, t.effect, t.mended, t.left, t.broken, t.kept
                            )
                        })
                        .collect::<String>(),
                )
            })
            .ok(); //DEBUG

        let lines = suspects::ranked(&round, place, self.result.fix.as_ref().map(|fix| fix.patch.line));
        self.result.suspects = lines.into_iter().take(MOST_SUSPECTS).map(|line| subject.quoted(line)).collect();
        ending
    }
    pub(super) fn log(&self, text: String) {
        if std::env::var("GAVEL_LOG").is_ok() {
            eprintln!("[{:?} left] {text}", (self.deadline + Duration::from_secs(100)) - self.now());
        }
    } //DEBUG

    pub(super) fn now(&self) -> Instant {
        self.inputs.search.tools.context.clock.now()
    }

    /// When this share of the time that is left will have gone.
    pub(super) fn after(&self, share: f32) -> Instant {
        self.now() + self.deadline.saturating_duration_since(self.now()).mul_f32(share)
    }

    pub(super) fn search(&mut self, round: &mut Round<'_>, until: Instant) -> Result<Option<Fix>> {
        let mut size = if round.subject.tree.syntax() == Syntax::Python { FIRST_PYTHON_WAVE } else { LARGEST_WAVE };
        while round.way.is_none() || (!round.queue.is_empty() && self.now() < until) {
            let Some(wave) = round.next_wave(size)? else { break };
            self.log(format!(
                "wave {}/{} {:?} pool {} failing {}",
                wave.built().len(),
                wave.edits.len(),
                round.way,
                round.pool.probes.len(),
                round.pool.failing().count()
            )); //DEBUG
            let first = round.trials.len();
            let places = self.try_wave(round, &wave, until.max(self.now() + LEAST_TURN))?;
            self.log(format!("ran {}", places.len())); //DEBUG
            if let Some(fix) = self.attack_survivors(round, &wave, first, &places)? {
                return Ok(Some(fix));
            }
            size = (size * 2).min(LARGEST_WAVE);
        }
        Ok(None)
    }

    /// Adds a trial for each mutant that there is time for, and returns their places in the wave.
    fn try_wave(&mut self, round: &mut Round<'_>, wave: &Wave, until: Instant) -> Result<Vec<usize>> {
        let Round { subject, pool, trials, .. } = round;
        let (context, order, mut places) = (subject.tools.context, pool.order(), Vec::new());
        in_order(
            context.jobs,
            wave.built().into_iter().take_while(|_| context.clock.now() < until),
            || MutantRunner::new(subject, wave),
            |runner, place| Ok((place, Trial::run(runner, place, &wave.edits[place], pool, &order)?)),
            |(place, trial)| {
                places.push(place);
                trials.push(trial);
                self.result.tried += 1;
                self.events.activity(Activity::Editing { tried: self.result.tried });
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(places)
    }

    /// An edit may make up for a slip on another line, and the first small wave says little about those.
    fn try_other_lines(&mut self, round: &mut Round<'_>, mended: usize) -> Result<()> {
        round.queue.retain(|edit| edit.line != mended);
        if round.trials.len() <= FIRST_PYTHON_WAVE
            && round.subject.tree.syntax() == Syntax::Python
            && let Some(wave) = round.next_wave(FIRST_PYTHON_WAVE)?
        {
            self.try_wave(round, &wave, self.now() + SECOND_OPINION)?;
        }
        Ok(())
    }

    fn offer_partial(&mut self, round: &Round<'_>) -> Result<()> {
        if !round.pool.probes[0].data.input.is_same_as(&self.failure.counterexample.data.input) {
            return Ok(());
        }
        for trial in round.harmless().into_iter().filter(|trial| trial.left > 0).take(2) {
            let Some(behaviours) = round.rerun(&trial.edit)? else { continue };
            let passed = behaviours.iter().filter(|behaviour| behaviour.passes()).count() as u64;
            let failing = (behaviours.len() as u64 - passed).max(1);
            self.result.partial = Some(PartialFix { patch: round.subject.patch(&trial.edit), passed, failing });
            break;
        }
        Ok(())
    }
}
