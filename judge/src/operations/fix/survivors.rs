//! The edits that pass the pool: each is attacked in turn, and an input that refutes one is tried on the rest.

use std::time::Duration;

use super::attack::{Attack, Outcome, Tally};
use super::mender::Mender;
use super::round::Round;
use super::trial::Effect;
use crate::base::error::Result;
use crate::explain::mutants::{Behaviour, MutantRunner, Wave};
use crate::model::Fix;
use crate::model::event::Activity;
use crate::search::Probe;

/// How long after the deadline the edits that have passed the pool are still attacked.
const OVERTIME: Duration = Duration::from_secs(2);
const THOROUGH_ATTACK: Duration = Duration::from_secs(3);

impl Mender<'_> {
    /// The trials from `first` on are those of the wave's edits at `places`.
    pub(super) fn attack_survivors(
        &mut self,
        round: &mut Round<'_>,
        wave: &Wave,
        first: usize,
        places: &[usize],
    ) -> Result<Option<Fix>> {
        let Round { subject, pool, trials, .. } = round;
        let mut survivors: Vec<usize> = (first..trials.len()).filter(|&trial| trials[trial].passes_pool()).collect();
        // A change in one place names the cause better than the same change everywhere.
        let worth = |trial: usize| trials[trial].edit.weight / (trials[trial].edit.places() as f32).powf(0.25);
        survivors.sort_by(|&one, &other| worth(other).total_cmp(&worth(one)));
        let until = self.deadline.max(self.now()) + OVERTIME;
        let time = if self.options.is_thorough() { THOROUGH_ATTACK } else { subject.tree.syntax.pace.attack };
        let counterexample = &self.failure.counterexample;
        while !survivors.is_empty() && self.now() < until {
            self.events.activity(Activity::TryingEdit);
            let best = survivors.remove(0);
            let patch = subject.patch(&trials[best].edit);
            let attack = Attack {
                inputs: self.inputs,
                pool,
                counterexample,
                time,
                seed: best as u64 + 2,
                deadline: self.deadline,
            };
            let mut probe = match attack.on(subject, &patch.after)? {
                Outcome::Survives(Tally { passed, full_size, still, .. }) => {
                    return Ok(Some(Fix { patch, passed, full_size, still }));
                }
                // The others would meet no more inputs than this one did.
                Outcome::HardlyTried => {
                    self.result.is_hardly_tried = true;

                    break;
                }
                Outcome::DoesNotCompile => {
                    trials[best].effect = Effect::Wrecks;
                    continue;
                }
                Outcome::Refuted(data) => Probe::untimed(data),
            };

            let mut runner = MutantRunner::new(subject, wave);
            let limit = subject.tools.limits_for(self.inputs.search.submission).time;
            let (original, took) = runner.run_for(None, &probe, limit)?;
            probe.time = if matches!(original, Behaviour::Hangs) { probe.time } else { took };
            trials[best].count_failure(&original);
            for &other in survivors.iter().take_while(|_| self.now() < until) {
                if !runner.run(places[other - first], &probe)?.passes() {
                    trials[other].count_failure(&original);
                }
            }
            survivors.retain(|&other| trials[other].passes_pool());
            pool.probes.insert(1, probe);
            pool.original.insert(1, original);
        }
        Ok(None)
    }
}
