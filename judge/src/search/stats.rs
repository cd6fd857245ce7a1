//! What a search got through, and what it did not.

use std::collections::HashSet;
use std::path::PathBuf;

use gavel_generator::Scale;

use super::attempt::Attempt;
use super::by_hand::Candidates;
use super::crashes::{ReferenceCrash, ReferenceCrashes};
use super::{Counterexample, NoAnswer};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::{Crash, HelperFailure, Note};
use crate::sandbox::Usage;

/// Past this many, inputs are no longer remembered, and the count of distinct ones stands still.
const MOST_REMEMBERED: usize = 20_000_000;

#[derive(Debug, Default)]
pub(crate) struct SearchStats {
    pub tried: u64,
    /// Those of them whose outputs were judged.
    pub compared: u64,
    /// Inputs on which the submission ran alone, because the reference was too slow.
    pub(crate) too_slow: u64,
    /// The same, because the user does not trust the reference there.
    pub(crate) untrusted: u64,
    /// The same, because the reference crashed.
    pub(crate) crashes: ReferenceCrashes,
    /// Inputs on which the two differed, but the reference had undefined behaviour; and the first of that.
    pub(crate) excused: Option<(u64, Crash)>,
    /// Inputs that the description allows and a validator does not.
    pub(crate) invalid: u64,
    /// Inputs that the reference's answer ruled out, and the first clause that did so.
    pub(crate) discarded: Option<(u64, String)>,
    /// On how many guessed inputs the reference crashed, and the shortest of them.
    pub(crate) rejected: Option<(u64, ReferenceCrash)>,
    /// Inputs that did not run, because the reference gave no answer to show that they are valid.
    pub(crate) unproven: u64,
    /// The first warning that a case could not be made as large as it was to be.
    pub(crate) shortfall: Option<String>,
    /// The size in bytes and the summary of the largest input that was compared.
    pub largest: Option<(u64, String)>,
    /// The bounds that no compared input had, such as `N = 200000`.
    pub unreached_bounds: Vec<String>,
    /// The submission's source, and the lines of it that no traced input reached.
    pub unreached_lines: Option<(PathBuf, Vec<u32>)>,
    /// Only where that was the goal.
    pub slowest: Option<Slowest>,
    /// Whether any answer was more than white space.
    pub(crate) has_answers: bool,
    /// The first answer, for as long as all are the same.
    pub(crate) only_answer: Option<Blob>,
    /// The first note that casts doubt on a pass.
    pub(crate) doubt: Option<Note>,
    /// The smallest input whose output could not be judged.
    pub(crate) undecided: Option<Counterexample>,
    /// Those that could be checked by hand, where nothing judges answers.
    pub(crate) tiny: Candidates,
    seen: HashSet<u64>,
    /// How many compared inputs were cases of full size.
    pub(crate) full_size: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Slowest {
    pub input: Blob,
    /// What it holds, in a few words.
    pub pattern: String,
    pub usage: Usage,
}

impl SearchStats {
    pub(crate) fn distinct(&self) -> u64 {
        self.seen.len() as u64
    }

    pub(super) fn has_seen(&self, digest: u64) -> bool {
        self.seen.contains(&digest)
    }

    /// It is an error if this shows the reference to be broken.
    pub(super) fn add(&mut self, attempt: &Attempt) -> Result<()> {
        let Attempt { fresh, answer, has_run, doubt, .. } = attempt;
        self.shortfall = self.shortfall.take().or(fresh.shortfall.clone());
        self.doubt = self.doubt.take().or(doubt.clone());
        attempt.undecided.iter().for_each(|found| self.add_undecided(found));
        if !attempt.is_judged && answer.is_ok() && attempt.failure.is_none() {
            self.tiny.add(fresh, &attempt.output);
        }
        self.tried += u64::from(*has_run);
        if *has_run && self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(fresh.digest);
        }
        let crash = |failure: &HelperFailure| ReferenceCrash {
            failure: failure.clone(),
            input: fresh.input.clone(),
            summary: fresh.summary.clone(),
            extent: fresh.extent.clone(),
        };
        attempt.easier_answer.iter().for_each(|answer| self.add_answer(answer));
        match answer {
            Ok(answer) => return self.add_compared(attempt, answer),
            Err(NoAnswer::Discarded(clause)) => self.discarded.get_or_insert_with(|| (0, clause.clone())).0 += 1,
            Err(NoAnswer::Undefined(crash)) => self.excused.get_or_insert_with(|| (0, crash.clone())).0 += 1,
            Err(NoAnswer::Crashed(failure)) => self.crashes.crashed(crash(failure))?,
            Err(NoAnswer::Rejected(failure)) => {
                let (count, shortest) = self.rejected.get_or_insert_with(|| (0, crash(failure)));
                *count += 1;
                if fresh.input.len() < shortest.input.len() {
                    *shortest = crash(failure);
                }
            }
            Err(_) if !has_run => self.unproven += 1,
            Err(NoAnswer::Untrusted) => self.untrusted += 1,
            Err(NoAnswer::TooSlow | NoAnswer::NotAsked | NoAnswer::NotNeeded) => self.too_slow += 1,
        }
        Ok(())
    }

    pub(super) fn add_undecided(&mut self, found: &Counterexample) {
        if self.undecided.as_ref().is_none_or(|known| found.data.input.len() < known.data.input.len()) {
            self.undecided = Some(found.clone());
        }
    }

    fn add_answer(&mut self, answer: &Blob) {
        self.compared += 1;
        self.has_answers |= !answer.is_blank();
        let earlier = if self.compared == 1 { Some(answer.clone()) } else { self.only_answer.take() };
        self.only_answer = earlier.filter(|earlier| earlier.is_same_as(answer));
    }

    fn add_compared(&mut self, Attempt { fresh, .. }: &Attempt, answer: &Blob) -> Result<()> {
        self.add_answer(answer);
        self.full_size += u64::from(fresh.typed.is_some() && fresh.index.map(Scale::of) == Some(Scale::Full));
        if self.largest.as_ref().is_none_or(|(size, _)| *size < fresh.input.len()) {
            self.largest = Some((fresh.input.len(), fresh.summary.clone()));
        }
        self.crashes.answered(&fresh.extent)
    }
}
