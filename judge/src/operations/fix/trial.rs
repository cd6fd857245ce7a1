//! Trying one mutant on the pool, for no longer than it is worth.

use super::pool::Pool;
use crate::base::error::Result;
use crate::explain::edit::Edit;
use crate::explain::mutants::{Behaviour, MutantRunner};

/// A mutant that has broken so many inputs is not run on more.
const MOST_BROKEN: u32 = 3;
/// One that has left so many failing is run only on those that passed.
const MOST_LEFT: u32 = 8;

/// How a mutant did, beside the program itself.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub edit: Edit,
    /// What it does to the counterexample.
    pub effect: Effect,
    /// Of the other inputs that it ran on, those that failed and now pass,
    pub mended: u32,
    /// those that still fail,
    pub left: u32,
    /// those that passed and now fail,
    pub broken: u32,
    /// and those that still pass.
    pub kept: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Mends,
    /// It fails with another output.
    Changes,
    /// It fails just as before.
    None,
    /// It crashes or hangs where the program did not, or was not run on it.
    Wrecks,
}

impl Trial {
    /// `order` is that of [`Pool::order`].
    pub(super) fn run(
        runner: &mut MutantRunner<'_>,
        place: usize,
        edit: &Edit,
        pool: &Pool,
        order: &[usize],
    ) -> Result<Trial> {
        let mut trial = Trial { edit: edit.clone(), effect: Effect::Wrecks, mended: 0, left: 0, broken: 0, kept: 0 };
        // The counterexample alone rejects most mutants. Where it is slow, a few quick inputs go first.
        let is_slow = pool.probes[0].time > pool.typical_time() * 10 || matches!(pool.original[0], Behaviour::Hangs);
        for &quick in order.iter().filter(|&&quick| is_slow && pool.original[quick].passes()).take(3) {
            if !runner.run(place, &pool.probes[quick])?.passes() {
                return Ok(trial);
            }
        }
        trial.effect = match runner.run(place, &pool.probes[0])? {
            Behaviour::Passes => Effect::Mends,
            same if same.is_like(&pool.original[0]) => Effect::None,
            Behaviour::Wrong(_) => Effect::Changes,
            Behaviour::Crashes | Behaviour::Hangs => Effect::Wrecks,
        };
        for &probe in order.iter().filter(|_| trial.effect == Effect::Mends) {
            // It is known to leave many failing, and not yet whether it breaks any.
            if trial.left >= MOST_LEFT && !pool.original[probe].passes() {
                continue;
            }
            let behaviour = runner.run(place, &pool.probes[probe])?;
            let count = match (pool.original[probe].passes(), behaviour.passes()) {
                (false, true) => &mut trial.mended,
                (false, false) => &mut trial.left,
                (true, false) => &mut trial.broken,
                (true, true) => &mut trial.kept,
            };
            *count += if matches!(behaviour, Behaviour::Hangs) { 2 } else { 1 };
            let is_hopeless = trial.broken > 0 && trial.broken + trial.left >= MOST_BROKEN + trial.mended / 2;
            if is_hopeless
                || trial.broken >= MOST_BROKEN
                || (trial.left >= MOST_LEFT && trial.broken + u32::from(trial.mended == 0) > 0)
            {
                break;
            }
        }
        Ok(trial)
    }

    /// Counts one more input that it fails, on which the program itself did this.
    pub(super) fn count_failure(&mut self, original: &Behaviour) {
        *(if original.passes() { &mut self.broken } else { &mut self.left }) += 1;
    }

    /// Whether it mends the counterexample, and was not seen to break anything.
    pub(super) fn is_harmless(&self) -> bool {
        self.effect == Effect::Mends && self.broken == 0
    }

    /// Whether it leaves some inputs failing, and is more than a fit to the counterexample.
    pub(super) fn is_partial(&self) -> bool {
        self.is_harmless() && self.left > 0 && (self.mended > 0 || self.left < MOST_LEFT)
    }

    pub(super) fn passes_pool(&self) -> bool {
        self.is_harmless() && self.left == 0
    }

    /// From 0 to 1: how near it comes to passing everything.
    pub(super) fn merit(&self) -> f32 {
        if self.effect != Effect::Mends {
            return 0.0;
        }
        let share = |good: u32, bad: u32| (good as f32 + 0.5) / ((good + bad) as f32 + 0.5);
        share(self.mended, self.left) * share(self.kept, self.broken).powi(3)
    }
}
