//! The search itself: edits in waves, the likeliest first, until one withstands an attack.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pool::{Inputs, Pool};
use super::round::Round;
use super::stored::{self, StoredCase};
use super::trial::Trial;
use super::{FixOptions, FixResult, suspects};
use crate::base::error::Result;
use crate::base::parallel::{in_order, lock};
use crate::build::Build;
use crate::explain::edit::Counts;
use crate::explain::mutants::{MutantRunner, Subject, Wave};
use crate::model::event::{Activity, EventSink};
use crate::model::{Fix, PartialFix, Patch, Uneditable};
use crate::operations::stress::FailureReport;

const MOST_SUSPECTS: usize = 5;
const LARGEST_WAVE: usize = 1200;
/// What a wave gets to run in, however long it took to build.
const LEAST_TURN: Duration = Duration::from_secs(1);
/// How long a wave goes on after an edit has passed the pool, for what it tells about the other lines.
const LAST_CALL: Duration = Duration::from_millis(300);
/// How long other lines are tried, once an edit has been found among few.
const SECOND_OPINION: Duration = Duration::from_millis(200);
/// That is not worth a longer build than this.
const QUICK_BUILD: Duration = Duration::from_millis(200);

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
        let mut round =
            Round::new(subject, pool, (&self.failure.counterexample.judgement, &self.failure.when), counts.as_ref());
        round.real = Some((self.inputs.search, &self.failure.counterexample));
        round.queue.iter_mut().filter(|edit| place == Some(edit.line)).for_each(|edit| edit.weight *= 2.0);

        let share = if self.options.is_thorough() { 0.4 } else { 1.0 };
        let mut ending = self.search(&mut round, self.after(share));
        if matches!(ending, Ok(None)) && self.options.is_thorough() && !self.result.is_hardly_tried {
            ending = self.search_pairs(&round);
        }
        self.result.uneditable = (round.way.is_none() && ending.is_ok()).then_some(if round.is_out_of_time {
            Uneditable::OutOfTime
        } else {
            Uneditable::Unstable
        });
        self.result.fix = ending.as_ref().ok().cloned().flatten();
        self.result.unranked = suspects::obstacle(&round);
        if self.result.unranked.is_some() {
            self.result.suspects.extend(self.result.fix.as_ref().map(|fix| subject.quoted(fix.patch.line)));
            return ending.map(drop);
        }
        let ending = ending.and_then(|fix| match fix {
            Some(fix) => self.try_other_lines(&mut round, fix.patch.line),
            None => self.offer_partial(&round),
        });

        let lines = suspects::ranked(&round, place, self.result.fix.as_ref().map(|fix| fix.patch.line));
        self.result.singled_out = suspects::singled_out(&round, &lines);
        self.result.suspects = lines.into_iter().take(MOST_SUSPECTS).map(|line| subject.quoted(line)).collect();
        ending
    }

    pub(super) fn now(&self) -> Instant {
        self.inputs.search.tools.context.clock.now()
    }

    /// When this share of the time that is left will have gone.
    pub(super) fn after(&self, share: f32) -> Instant {
        self.now() + self.deadline.saturating_duration_since(self.now()).mul_f32(share)
    }

    pub(super) fn search(&mut self, round: &mut Round<'_>, until: Instant) -> Result<Option<Fix>> {
        let mut size = round.subject.tree.syntax.pace.first_wave;
        while round.way.is_none() || (!round.queue.is_empty() && self.now() + round.build_time < until) {
            let Some(wave) = round.next_wave(size, self.deadline)? else { break };
            let (built, until) = (wave.built(), until.max(self.now() + LEAST_TURN));
            let mut rest = &built[..];
            while !rest.is_empty() && self.now() < until {
                let first = round.trials.len();
                self.try_mutants(round, &wave, rest, until)?;
                let places;
                (places, rest) = rest.split_at(round.trials.len() - first);
                let fix = self.attack_survivors(round, &wave, first, places)?;
                if fix.is_some() || self.result.is_hardly_tried {
                    return Ok(fix);
                }
            }
            if self.options.time.is_none() && !self.options.is_thorough() && round.is_hopeless(&self.failure.when) {
                break;
            }
            size = (size * 2).min(LARGEST_WAVE);
        }
        Ok(None)
    }

    /// Adds a trial for the wave's edit at each of the first `places`, until time is up or one is worth an attack.
    fn try_mutants(&mut self, round: &mut Round<'_>, wave: &Wave, places: &[usize], until: Instant) -> Result<()> {
        let Round { subject, pool, trials, .. } = round;
        let (context, order, until) = (subject.tools.context, pool.order(), Mutex::new(until));
        in_order(
            context.jobs,
            places.iter().take_while(|_| context.clock.now() < *lock(&until)),
            || MutantRunner::new(subject, wave),
            |runner, &place| Trial::run(runner, place, &wave.edits[place], pool, &order),
            |trial| {
                if trial.passes_pool() {
                    let mut until = lock(&until);
                    *until = (*until).min(context.clock.now() + LAST_CALL);
                }
                trials.push(trial);
                self.result.tried += 1;
                self.events.activity(Activity::Editing { tried: self.result.tried });
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// An edit may make up for a slip on another line, and the first small wave says little about those.
    fn try_other_lines(&mut self, round: &mut Round<'_>, mended: usize) -> Result<()> {
        round.queue.retain(|edit| edit.line != mended);
        let size = round.subject.tree.syntax.pace.first_wave;
        if round.build_time <= QUICK_BUILD
            && round.trials.len() <= size
            && let Some(wave) = round.next_wave(size, self.deadline)?
        {
            self.try_mutants(round, &wave, &wave.built(), self.now() + SECOND_OPINION)?;
        }
        Ok(())
    }

    fn offer_partial(&mut self, round: &Round<'_>) -> Result<()> {
        let until = self.deadline + LEAST_TURN;
        for trial in round.harmless().into_iter().filter(|trial| trial.is_partial()).take(2) {
            if self.now() + round.build_time / 2 > until {
                break;
            }
            let Some(behaviours) = round.rerun(&trial.edit)? else { continue };
            let patch = round.subject.patch(&trial.edit);
            if self.breaks_stored_case(round, &patch)? {
                continue;
            }
            let passed = behaviours.iter().filter(|behaviour| behaviour.passes()).count() as u64;
            let failing = (behaviours.len() as u64 - passed).max(1);
            self.result.partial = Some(PartialFix { patch, passed, failing });
            break;
        }
        Ok(())
    }

    /// Of those that the pool lacks.
    fn breaks_stored_case(&self, Round { subject, pool, .. }: &Round<'_>, patch: &Patch) -> Result<bool> {
        let is_new = |stored: &&StoredCase| {
            subject.tools.problem.load_case(&stored.case).is_ok_and(|(data, _)| !pool.has(&data))
        };
        let cases: Vec<&StoredCase> = self.inputs.stored.iter().filter(is_new).collect();
        if cases.is_empty() {
            return Ok(false);
        }
        let Build::Ready(edited) = subject.build(&patch.after, subject.tools.context.variant.profile)? else {
            return Ok(true);
        };
        Ok(stored::first_failure(self.inputs.search, &edited, &cases, |_, _| Ok(true))?.is_some())
    }
}
