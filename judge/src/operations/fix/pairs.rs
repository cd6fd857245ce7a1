//! Two edits: for two faults, of which one edit mends each, or for one fault that takes two.

use std::time::Instant;

use super::mender::Mender;
use super::pool::lines_run;
use super::round::Round;
use super::trial::{Effect, Trial};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::explain::condition::When;
use crate::explain::edit::Edit;
use crate::explain::mutants::Behaviour;
use crate::model::{Fix, Judgement, Patch, Verdict};

/// How many partial edits are searched from.
const MOST_STARTS: usize = 6;
/// How many edits are tried two at a time.
const MOST_HALVES: usize = 200;

impl Mender<'_> {
    /// `singles` is the search for one edit, which has found none.
    pub(super) fn search_pairs(&mut self, singles: &Round<'_>) -> Result<Option<Fix>> {
        for first in singles.harmless().into_iter().take(MOST_STARTS) {
            if let Some(fix) = self.search_after(singles, &first.edit, self.after(0.3))? {
                return Ok(Some(fix));
            }
        }
        let mut halves: Vec<&Trial> = singles.trials.iter().filter(|trial| trial.effect != Effect::Wrecks).collect();
        let worth = |trial: &Trial| trial.edit.weight * (0.3 + trial.merit());
        halves.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        halves.truncate(MOST_HALVES);
        let with_later = |at: usize| {
            halves[at + 1..].iter().filter_map(|other| halves[at].edit.and(&other.edit)).collect::<Vec<_>>()
        };
        let queue = (0..halves.len()).flat_map(with_later).collect();
        let mut pairs = Round { queue, pool: singles.pool.clone(), trials: Vec::new(), ..*singles };
        let fix = if pairs.way.is_some() { self.search(&mut pairs, self.deadline)? } else { None };
        Ok(fix.map(|fix| Fix { patch: Patch { edits: 2, ..fix.patch }, ..fix }))
    }

    /// Makes one edit, and looks for another that mends what still fails.
    fn search_after(&mut self, round: &Round<'_>, first: &Edit, until: Instant) -> Result<Option<Fix>> {
        let Some(behaviours) = round.rerun(first)? else { return Ok(None) };
        let failing = (0..behaviours.len()).filter(|&place| !behaviours[place].passes());
        let Some(next) = failing.min_by_key(|&place| round.pool.probes[place].data.input.len()) else {
            return Ok(None);
        };
        let (verdict, output) = match &behaviours[next] {
            Behaviour::Wrong(output) => (Verdict::WrongAnswer, output.clone()),
            Behaviour::Hangs => (Verdict::TimeLimit, Blob::default()),
            Behaviour::Passes | Behaviour::Crashes => (Verdict::RuntimeError, Blob::default()),
        };
        let (patch, mut pool) = (round.subject.patch(first), round.pool.clone());
        let subject = round.subject.with_text(&patch.after)?;
        pool.probes.swap(0, next);
        let counts = lines_run(&subject, &pool.probes[0].data)?;
        let failure = Judgement { output, ..Judgement::new(verdict, None) };
        let fix = self.search(&mut Round::new(&subject, pool, (&failure, &When::default()), counts.as_ref()), until)?;
        Ok(fix.map(|fix| Fix { patch: Patch { after: fix.patch.after, edits: 2, ..patch }, ..fix }))
    }
}
