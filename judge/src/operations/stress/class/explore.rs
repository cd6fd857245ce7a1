//! The search itself, in rounds: a batch of inputs is drawn, and each program in turn runs it.

use std::time::Duration;

use super::column::Column;
use super::member::{Member, Turn};
use super::{Class, Setting};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel;
use crate::model::event::Activity;
use crate::search::{FreshInput, SharedInputs};

/// The inputs of the first round, and the most of any.
const BATCH: (usize, usize) = (120, 4000);
/// The same for the seed's cases in order, of which some are large.
const NUMBERED_BATCH: usize = 250;
/// A program that has failed takes part in so many rounds, which show the others that it is like.
const ROUNDS_FOR_ALL: u32 = 2;
/// No program has less time for a batch.
const LEAST_TURN: Duration = Duration::from_millis(150);
/// For the inputs that have split others.
const CATCHING_UP: Duration = Duration::from_secs(1);

impl Class<'_> {
    pub(super) fn explore(&mut self) -> Result<()> {
        let Setting { tools, plan, source, .. } = self.setting;
        let (clock, budget) = (&tools.context.clock, plan.budget);
        let mut stored: Vec<usize> = self.by_length();
        stored.sort_by_key(|&column| !self.columns[column].case.as_ref().is_some_and(|case| case.is_sample()));
        let (large, small): (Vec<_>, Vec<_>) = stored.into_iter().partition(|&column| self.columns[column].is_large());
        self.run(&owed(small), Some(CATCHING_UP), |_| true)?;
        let Some(source) = source else { return self.run(&owed(large), None, |_| true) };

        let (asker, programs) =
            (self.members[0].search.clone(), Vec::from_iter(self.members.iter().map(|own| own.search.submission)));
        let seen = self.columns.iter().map(|column| column.digest).collect();
        let mut inputs = SharedInputs::new((&asker, &programs), (source, budget.seed), seen)?;
        let (started, mut indices, mut count) = (clock.now(), budget.indices().peekable(), BATCH.0);
        let mut rounds = || {
            for round in 0.. {
                let takes_part = |member: &Member<'_>| !member.is_out() || round < ROUNDS_FOR_ALL;
                let (began, left) = (clock.now(), budget.time.map(|time| time.saturating_sub(clock.since(started))));
                let (taking_part, whole) =
                    (self.members.iter().filter(|own| takes_part(own)).count(), budget.time.unwrap_or_default());
                let is_over = round >= ROUNDS_FOR_ALL && left.is_some_and(|left| left < whole / 12);
                if is_over || taking_part == 0 || (budget.only_time().is_none() && indices.peek().is_none()) {
                    break;
                }
                let time = left.map(|left| left.min(whole * (round + 1) / 8));
                let batch = match budget.only_time() {
                    Some(_) => inputs.guided(count, round > 0, time.unwrap_or_default() / 2)?,
                    None => inputs.numbered(indices.by_ref().take(NUMBERED_BATCH))?,
                };
                if batch.is_empty() && budget.only_time().is_some() {
                    break;
                }
                let turn =
                    time.map(|time| time.mul_f64(tools.context.jobs.min(taking_part) as f64 / taking_part as f64));
                let printed = self.run_batch(batch, turn.map(|turn| (turn * 2).max(LEAST_TURN)), takes_part)?;
                let clusters = self.clusters();
                let split =
                    clusters.witnesses.iter().filter_map(|(column, _)| self.columns[*column].typed.as_deref().cloned());
                inputs.learn(printed.into_iter(), split.collect());
                self.events
                    .activity(Activity::Comparing { inputs: inputs.stats.tried, clusters: clusters.members.len() });
                let next = whole.saturating_sub(clock.since(started)).min(whole * (round + 2) / 8);
                let pace = next.div_duration_f64(clock.since(began).max(Duration::from_millis(1)));
                count = ((count as f64 * pace) as usize).clamp(BATCH.0, BATCH.1);
            }
            inputs.stats.crashes.check_any_answered()?;
            inputs.stats.rejected.iter().filter(|_| inputs.stats.tried == 0).try_for_each(|(_, crash)| crash.fail())
        };
        let ending = rounds();
        (self.stats, self.repeats) = (inputs.stats, inputs.repeats.into_inner());
        ending?;
        self.run(&owed(large), None, |_| true)?;
        self.catch_up()
    }

    /// Returns an output for each input. Only those that tell anything are kept.
    fn run_batch(
        &mut self,
        batch: Vec<(FreshInput, Option<Blob>)>,
        time: Option<Duration>,
        takes_part: impl Fn(&Member<'_>) -> bool + Sync,
    ) -> Result<Vec<Option<Blob>>> {
        let (first, mut turns) =
            (self.columns.len(), owed(self.witnesses().into_iter().filter(|&own| !self.columns[own].is_large())));
        let members = self.members.len();
        self.columns.extend(batch.into_iter().map(|(fresh, answer)| Column::fresh(fresh, answer, members)));
        // However slow a program is, it meets one input of full size.
        let largest = (first..self.columns.len()).max_by_key(|&column| self.columns[column].bytes);
        let is_first_large = |column: usize| {
            self.members
                .iter()
                .all(|own| own.stats.largest.as_ref().is_none_or(|(bytes, _)| bytes * 4 < self.columns[column].bytes))
        };
        let must_run = largest.filter(|&column| is_first_large(column));
        // The shorter half comes first, as a few short numbers can keep a program busy for a second.
        let mut new = Vec::from_iter(first..self.columns.len());
        new.sort_by_key(|&column| self.columns[column].bytes);
        let half = new.len() / 2;
        new[half..].sort_unstable();
        turns.extend(new.into_iter().map(|column| Turn { column, is_owed: Some(column) == must_run }));
        turns.sort_by_key(|turn| self.columns[turn.column].is_large());
        let ending = self.run(&turns, time, takes_part);
        let batch = self.columns.split_off(first);
        let printed = batch.iter().map(Column::first_output).collect();
        self.columns.extend(batch.into_iter().filter(Column::tells_anything));
        ending.map(|()| printed)
    }

    fn witnesses(&self) -> Vec<usize> {
        let mut columns = Vec::from_iter(self.clusters().witnesses.into_iter().map(|(column, _)| column));
        columns.dedup();
        columns
    }

    /// Each program runs the inputs that have split the others, so that none is in a cluster only for being slow.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        self.run(&owed(self.witnesses()), Some(CATCHING_UP), |_| true)
    }

    /// Adds an input that a shrinker has come to, unless it is there. Nobody has run it yet.
    pub(super) fn add_shrunk(&mut self, input: &Blob, answer: Option<Blob>) -> Result<usize> {
        let fresh = FreshInput::given(self.setting.tools.problem, input)?;
        let at = self.columns.iter().position(|own| own.digest == fresh.digest).unwrap_or(self.columns.len());
        if at == self.columns.len() {
            self.columns.push(Column::fresh(fresh, answer, self.members.len()));
        }
        self.columns[at].is_shrunk = true;
        Ok(at)
    }

    pub(super) fn run_on_all(&mut self, columns: Vec<usize>) -> Result<()> {
        self.run(&owed(columns), Some(CATCHING_UP), |_| true)
    }

    /// Each program that `takes_part` runs those of `turns` that it has not, for so much `time`.
    fn run(
        &mut self,
        turns: &[Turn],
        time: Option<Duration>,
        takes_part: impl Fn(&Member<'_>) -> bool + Sync,
    ) -> Result<()> {
        let (context, columns) = (self.setting.tools.context, &self.columns);
        let members = self.members.iter_mut().enumerate().filter(|(_, member)| takes_part(member));
        let rows = parallel::map(
            context.jobs,
            members,
            || (),
            |(), (row, member)| {
                let mut new =
                    Vec::from_iter(turns.iter().copied().filter(|turn| columns[turn.column].cells[row].is_none()));
                new.dedup_by_key(|turn| turn.column);
                Ok((row, if new.is_empty() { Vec::new() } else { member.run(columns, &new, time) }))
            },
        )?;
        for (row, behaviours) in rows {
            behaviours.into_iter().for_each(|(column, behaviour)| self.columns[column].cells[row] = Some(behaviour));
        }
        context.cancel.check()
    }
}

fn owed(columns: impl IntoIterator<Item = usize>) -> Vec<Turn> {
    columns.into_iter().map(|column| Turn { column, is_owed: true }).collect()
}
