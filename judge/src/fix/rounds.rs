//! The search itself: edits in waves, the likeliest first, until one withstands an attack.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::attack::{Attack, Outcome};
use super::pool::{Inputs, Pool, lines_run};
use super::trial::{Effect, Trial};
use super::{FixOptions, FixResult, suspects};
use crate::base::error::Result;
use crate::base::parallel::in_order;
use crate::build::Profile;
use crate::edit::{Counts, Edit, Syntax, propose};
use crate::event::{Activity, EventSink};
use crate::model::{Fix, PartialFix, Patch, Uneditable, Verdict};
use crate::mutants::{Behaviour, MutantRunner, Probe, Subject, Wave, hints};
use crate::stress::FailureReport;

const MOST_SUSPECTS: usize = 5;

pub(super) struct Mender<'a> {
    pub inputs: &'a Inputs<'a>,
    pub failure: &'a FailureReport,
    pub options: FixOptions,
    /// No edit is started on after this.
    pub deadline: Instant,
    pub result: &'a mut FixResult,
    pub events: &'a mut dyn EventSink,
}

/// The search on one source.
pub(super) struct Round<'a> {
    pub subject: &'a Subject<'a>,
    pub pool: Pool,
    /// How the source fails on the pool's first probe.
    pub verdict: Verdict,
    /// How mutants are built, once a way has been found that shows the failure: a profile, and whether in a schema.
    pub way: Option<(Profile, bool)>,
    pub trials: Vec<Trial>,
}

impl Mender<'_> {
    /// Puts the best that it gets to in the result, even when it then returns an error.
    pub(super) fn mend(&mut self, subject: &Subject<'_>, pool: Pool, counts: Option<Counts>) -> Result<()> {
        let judgement = &self.failure.counterexample.judgement;
        let mut edits = propose(&subject.tree, &hints(subject.tools.problem, &pool.probes, Some(judgement)));
        edits.retain(|edit| counts.as_ref().is_none_or(|counts| edit.is_reached(&subject.tree, counts)));
        let place = self.failure.place.as_ref().filter(|place| place.file.file_name() == subject.path.file_name());
        edits
            .iter_mut()
            .filter(|edit| place.is_some_and(|place| place.line == edit.line))
            .for_each(|edit| edit.weight *= 2.0);
        if std::env::var("GAVEL_LOG").is_ok() {
            eprintln!("[{:?} left] pool {} edits {}", self.deadline - self.now(), pool.probes.len(), edits.len());
        } //DEBUG

        let mut round = Round { subject, pool, verdict: judgement.verdict, way: None, trials: Vec::new() };
        let share = if self.options.is_thorough() { 0.4 } else { 1.0 };
        let mut ending = self.search(&mut round, edits, self.after(share));
        let singles = round.trials.len();
        if matches!(ending, Ok(None)) && self.options.is_thorough() {
            ending = self.search_pairs(&mut round);
        }
        round.trials.truncate(singles);
        if let Ok(path) = std::env::var("GAVEL_TRIALS") {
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
            .ok();
        } //DEBUG

        self.result.uneditable = (round.way.is_none() && ending.is_ok()).then_some(Uneditable::Unstable);
        self.result.fix = ending.as_ref().ok().cloned().flatten();
        let ending = ending.and_then(|fix| if fix.is_none() { self.offer_partial(&round) } else { Ok(()) });
        let mut lines = suspects::ranked(&round.trials, place.map(|place| place.line));
        lines.sort_by_key(|&line| self.result.fix.as_ref().is_none_or(|fix| fix.patch.line != line));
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

    pub(super) fn search(
        &mut self,
        round: &mut Round<'_>,
        mut queue: Vec<Edit>,
        until: Instant,
    ) -> Result<Option<Fix>> {
        // A wave of Python costs nothing to build, so its first ones are small.
        let mut size = if round.subject.tree.syntax() == Syntax::Python { 200 } else { 1200 };
        while round.way.is_none() || (!queue.is_empty() && self.now() < until) {
            let suspicion = suspects::suspicion(&round.trials);
            let priority =
                |edit: &Edit| edit.weight * (0.1 + suspicion.get(&edit.line).copied().unwrap_or(0.1).min(1.0));
            queue.sort_by(|one, other| priority(other).total_cmp(&priority(one)));
            let Some(wave) = round.next_wave(&mut queue, size)? else { break };
            if std::env::var("GAVEL_LOG").is_ok() {
                eprintln!(
                    "[{:?} left] wave {}/{} {:?} pool {} failing {}",
                    self.deadline - self.now(),
                    wave.built().len(),
                    wave.edits.len(),
                    round.way,
                    round.pool.probes.len(),
                    round.pool.failing().count()
                );
            } //DEBUG
            let first = round.trials.len();
            // A wave that took long to build still gets its turn.
            let places = self.try_wave(round, &wave, until.max(self.now() + Duration::from_secs(1)))?;
            if std::env::var("GAVEL_LOG").is_ok() {
                eprintln!("[{:?} left] ran {}", self.deadline - self.now(), places.len());
            } //DEBUG
            if let Some(fix) = self.attack_survivors(round, &wave, first, &places)? {
                return Ok(Some(fix));
            }
            size = (size * 2).min(1200);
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

    /// The trials from `first` on are those of the wave's edits at `places`.
    fn attack_survivors(
        &mut self,
        round: &mut Round<'_>,
        wave: &Wave,
        first: usize,
        places: &[usize],
    ) -> Result<Option<Fix>> {
        let subject = round.subject;
        let mut survivors: Vec<usize> =
            (first..round.trials.len()).filter(|&trial| round.trials[trial].passes_pool()).collect();
        survivors.sort_by(|&one, &other| {
            round.trials[one].edit.weight.total_cmp(&round.trials[other].edit.weight).then(other.cmp(&one))
        });
        let overtime = self.deadline.max(self.now()) + Duration::from_secs(2);
        while let Some(best) = survivors.pop().filter(|_| self.now() < overtime) {
            self.events.activity(Activity::TryingEdit);
            let patch = round.patch(&round.trials[best].edit);
            let seconds = match subject.tree.syntax() {
                _ if self.options.is_thorough() => 3.0,
                Syntax::Python => 0.7,
                Syntax::C | Syntax::Cpp => 1.0,
                Syntax::Java => 1.5,
            };
            let (counterexample, time) = (&self.failure.counterexample, Duration::from_secs_f32(seconds));
            let attack = Attack { inputs: self.inputs, pool: &round.pool, counterexample, time, seed: best as u64 + 2 };
            let outcome = attack.on(subject, &patch.after)?;
            if std::env::var("GAVEL_LOG").is_ok() {
                eprintln!(
                    "[{:?} left] attacked {} {:?}: {}",
                    self.deadline - self.now(),
                    patch.line,
                    patch.after.lines().nth(patch.line - 1),
                    match &outcome {
                        Outcome::Survives(_) => "ok".into(),
                        Outcome::Refuted(d) => format!("{:?}", String::from_utf8_lossy(&d.input.slice(0, 80).unwrap())),
                        _ => "CE".into(),
                    }
                );
            } //DEBUG
            match outcome {
                Outcome::Survives(tally) => {
                    return Ok(Some(Fix {
                        patch,
                        passed: tally.passed,
                        full_size: tally.full_size,
                        still: tally.still,
                    }));
                }
                Outcome::DoesNotCompile => round.trials[best].effect = Effect::Wrecks,
                Outcome::Refuted(data) => {
                    let mut runner = MutantRunner::new(subject, wave);
                    let mut probe = Probe::untimed(data);
                    let limit = subject.tools.limits_for(self.inputs.search.submission).time;
                    let (original, took) = runner.run_for(None, &probe, limit)?;
                    probe.time = if matches!(original, Behaviour::Hangs) { probe.time } else { took };
                    let lose =
                        |trial: &mut Trial| *(if original.passes() { &mut trial.broken } else { &mut trial.left }) += 1;
                    lose(&mut round.trials[best]);
                    for &other in survivors.iter().rev().take_while(|_| self.now() < overtime) {
                        if !runner.run(places[other - first], &probe)?.passes() {
                            lose(&mut round.trials[other]);
                        }
                    }
                    survivors.retain(|&other| round.trials[other].passes_pool());
                    round.pool.probes.insert(1, probe);
                    round.pool.original.insert(1, original);
                }
            }
        }
        Ok(None)
    }

    /// The edits that break nothing, the best first.
    pub(super) fn harmless<'r>(round: &'r Round<'_>) -> Vec<&'r Trial> {
        let mut trials: Vec<&Trial> = round.trials.iter().filter(|trial| trial.is_harmless()).collect();
        let worth = |trial: &Trial| trial.merit() * trial.edit.weight.powf(0.25);
        trials.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        trials
    }

    /// The pool as it is for a source with one edit, which is built by itself and run on every probe.
    pub(super) fn rerun(round: &Round<'_>, edit: &Edit) -> Result<Option<Vec<Behaviour>>> {
        let Some((profile, _)) = round.way else { return Ok(None) };
        let wave = round.subject.wave(&mut vec![edit.clone()], 1, profile, false)?;
        let mut runner = MutantRunner::new(round.subject, &wave);
        let all = round
            .pool
            .probes
            .iter()
            .map(|probe| runner.run_for(Some(0), probe, probe.time * 10 + Duration::from_millis(50)));
        let behaviours = all.map(|ran| ran.map(|(behaviour, _)| behaviour)).collect::<Result<Vec<_>>>()?;
        let breaks_nothing =
            behaviours.iter().zip(&round.pool.original).all(|(now, before)| now.passes() || !before.passes());
        Ok((breaks_nothing && behaviours[0].passes()).then_some(behaviours))
    }

    fn offer_partial(&mut self, round: &Round<'_>) -> Result<()> {
        for trial in Self::harmless(round).into_iter().filter(|trial| trial.left > 0).take(2) {
            if let Some(behaviours) = Self::rerun(round, &trial.edit)? {
                let passed = behaviours.iter().filter(|behaviour| behaviour.passes()).count() as u64;
                let failing = (behaviours.len() as u64 - passed).max(1);
                self.result.partial = Some(PartialFix { patch: round.patch(&trial.edit), passed, failing });
                break;
            }
        }
        Ok(())
    }

    /// Two faults, of which one edit mends each; or one fault that takes two edits.
    fn search_pairs(&mut self, round: &mut Round<'_>) -> Result<Option<Fix>> {
        let firsts: Vec<Edit> = Self::harmless(round).into_iter().map(|trial| trial.edit.clone()).take(6).collect();
        for first in &firsts {
            if let Some(fix) = self.search_after(round, first, self.after(0.3))? {
                return Ok(Some(fix));
            }
        }
        let mut halves: Vec<&Trial> = round.trials.iter().filter(|trial| trial.effect != Effect::Wrecks).collect();
        let worth = |trial: &Trial| trial.edit.weight * (0.3 + trial.merit());
        halves.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        halves.truncate(200);
        let pairs = halves
            .iter()
            .enumerate()
            .flat_map(|(at, one)| halves[at + 1..].iter().filter_map(|other| one.edit.and(&other.edit)));
        let pairs = pairs.collect();
        Ok(self.search(round, pairs, self.deadline)?.map(|fix| Fix { patch: Patch { edits: 2, ..fix.patch }, ..fix }))
    }

    /// Makes one edit, and looks for another that mends what still fails.
    fn search_after(&mut self, round: &Round<'_>, first: &Edit, until: Instant) -> Result<Option<Fix>> {
        let Some(behaviours) = Self::rerun(round, first)? else { return Ok(None) };
        let failing = behaviours.iter().enumerate().filter(|(_, behaviour)| !behaviour.passes());
        let Some((next, behaviour)) = failing.min_by_key(|&(place, _)| round.pool.probes[place].data.input.len())
        else {
            return Ok(None);
        };
        let subject = round.subject.with_text(&first.apply(round.subject.tree.text()))?;
        let mut pool = round.pool.clone();
        pool.probes.swap(0, next);
        let (verdict, output) = match behaviour {
            Behaviour::Wrong(output) => (Verdict::WrongAnswer, output.clone()),
            Behaviour::Hangs => (Verdict::TimeLimit, Default::default()),
            Behaviour::Passes | Behaviour::Crashes => (Verdict::RuntimeError, Default::default()),
        };
        let judgement = crate::model::Judgement { output, ..crate::model::Judgement::new(verdict, None) };
        let counts = lines_run(&subject, &pool.probes[0].data)?;
        let mut edits = propose(&subject.tree, &hints(subject.tools.problem, &pool.probes, Some(&judgement)));
        edits.retain(|edit| counts.as_ref().is_none_or(|counts| edit.is_reached(&subject.tree, counts)));
        let mut second = Round { subject: &subject, pool, verdict, way: None, trials: Vec::new() };
        let fix = self.search(&mut second, edits, until)?;
        Ok(fix.map(|fix| Fix { patch: Patch { after: fix.patch.after, edits: 2, ..round.patch(first) }, ..fix }))
    }
}

impl Round<'_> {
    fn patch(&self, edit: &Edit) -> Patch {
        self.subject.patch(edit)
    }

    /// Builds the next edits. The first time, it tries one way after another until the program fails as it really does.
    fn next_wave(&mut self, queue: &mut Vec<Edit>, size: usize) -> Result<Option<Wave>> {
        let subject = self.subject;
        if let Some((profile, schema)) = self.way {
            return subject.wave(queue, size, profile, schema).map(Some);
        }
        let real = subject.tools.context.variant.profile;
        let profiles: &[Profile] = match (subject.tree.syntax().is_c(), self.verdict) {
            (true, Verdict::RuntimeError) => &[Profile::Checked, Profile::Mutants, real],
            (true, _) => &[Profile::Mutants, real],
            (false, _) => &[Profile::Mutants],
        };
        let limit = subject.tools.problem.limits.of(None).time;
        for (profile, schema) in profiles.iter().map(|&profile| (profile, true)).chain([(real, false)]) {
            let mut rest = queue.clone();
            let wave =
                if schema { subject.wave(&mut rest, size, profile, true)? } else { subject.unedited(profile)? };
            if wave.has_original()
                && self.pool.calibrate(&mut MutantRunner::new(subject, &wave), self.verdict, limit)?
            {
                (*queue, self.way) = (rest, Some((profile, schema)));
                return Ok(Some(wave));
            }
        }
        Ok(None)
    }
}
