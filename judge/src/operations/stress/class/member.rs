//! One program of many: how it runs a batch of inputs, and what is known of it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::column::Column;
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::build::ProgramSpec;
use crate::check::{CaseRunner, OutputChecker};
use crate::model::{Behaviour, CaseData, CaseResult, Judgement, Occasion, Reason, Unsure, Verdict};
use crate::operations::stress::{FailureReport, SearchNote, StressResult};
use crate::search::{Counterexample, LONGEST_READABLE, Search, SearchStats, Tester};

/// One that has failed gets this long for an input, and is left alone once it has hung or flooded so often.
const PATIENCE: (Duration, usize) = (Duration::from_millis(300), 3);

pub(super) struct Member<'a> {
    /// Among all that were named, whether or not they were built.
    pub place: usize,
    pub spec: &'a ProgramSpec,
    pub search: Search<'a>,
    /// Its gravest failure in a process of its own, and the stored case that this was on.
    pub found: Option<(Counterexample, Option<String>)>,
    /// What came of looking into that.
    pub blamed: Option<Blamed>,
    /// What has ended its part.
    pub error: Option<Error>,
    pub stats: SearchStats,
    doubt: Option<Unsure>,
    cases: BTreeMap<usize, CaseResult>,
    has_run_cold: bool,
    /// On how many small inputs it has hung or flooded.
    wasted: usize,
}

#[derive(Default)]
pub(super) struct Blamed {
    pub report: Option<FailureReport>,
    pub notes: Vec<SearchNote>,
}

/// An input to run, and whether that is due even when time is up.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub column: usize,
    pub is_owed: bool,
}

struct Runners<'a> {
    quick: Tester<'a>,
    cold: CaseRunner<'a>,
    checker: OutputChecker<'a>,
}

impl<'a> Member<'a> {
    pub(super) fn new(place: usize, spec: &'a ProgramSpec, search: Search<'a>) -> Self {
        let (found, blamed, error, stats, doubt, cases, has_run_cold, wasted) = Default::default();
        Self { place, spec, search, found, blamed, error, stats, doubt, cases, has_run_cold, wasted }
    }

    /// One that only exceeds a limit on a large input may still be right, and its outputs count.
    pub(super) fn is_out(&self) -> bool {
        let is_only_slow = |found: &Counterexample| {
            matches!(found.judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                && found.data.input.len() > LONGEST_READABLE
        };
        self.error.is_some() || self.found.as_ref().is_some_and(|(found, _)| !is_only_slow(found))
    }

    /// Its behaviour on as many inputs as it has `time` for. An error costs only its own row.
    pub(super) fn run(
        &mut self,
        columns: &[Column],
        turns: &[Turn],
        time: Option<Duration>,
    ) -> Vec<(usize, Behaviour)> {
        let Search { tools, submission, .. } = self.search;
        let (quick, cold) = (Tester::new(&self.search), CaseRunner::new(tools, submission));
        let mut runners = Runners { quick, cold, checker: OutputChecker::new(tools) };
        let (clock, mut behaviours) = (&tools.context.clock, Vec::new());
        let mut started = None;
        for &Turn { column: at, is_owed } in turns {
            let (column, has_failed) = (&columns[at], self.found.is_some());
            // The large inputs come last, and get a part of the time.
            let share = if column.is_large() { 1.0 } else { 0.7 };
            let is_late = started.zip(time).is_some_and(|(started, time)| clock.since(started) > time.mul_f64(share));
            if self.error.is_some() || tools.context.cancel.is_cancelled() || self.wasted >= PATIENCE.1 {
                break;
            } else if (is_late && (!is_owed || self.is_out())) || (has_failed && column.is_large()) {
                continue;
            } else if self.is_out() {
                runners.quick.hurry(PATIENCE.0 * if self.search.starts_slowly() { 4 } else { 1 });
            }
            match self.run_one(&mut runners, (at, column)) {
                Ok(behaviour) => {
                    behaviours.extend(behaviour.map(|own| (at, own)));
                    let is_costly =
                        matches!(behaviour, None | Some(Behaviour::Ends(Verdict::TimeLimit | Verdict::OutputLimit)));
                    if is_costly && self.is_out() {
                        // A warm runner would only add its own wait.
                        self.search.go_cold();
                        self.wasted += 1;
                    }
                }
                Err(error) => self.error = Some(error).filter(|error| !error.is_interruption()),
            }
            // The first run also pays for starting it.
            started = started.or_else(|| Some(clock.now()));
        }
        behaviours
    }

    /// There is none where it was stopped before its limit.
    fn run_one(&mut self, runners: &mut Runners<'_>, (at, column): (usize, &Column)) -> Result<Option<Behaviour>> {
        let was_out = self.is_out();
        let is_warm_enough =
            std::mem::replace(&mut self.has_run_cold, true) && (!column.is_large() || column.case.is_none());
        let quick =
            column.for_warm_run().filter(|_| is_warm_enough).map(|data| (data, runners.quick.judge_quickly(data)));
        let judgement = match quick {
            Some((_, Ok(quick))) if was_out && quick.verdict == Verdict::TimeLimit => return Ok(None),
            Some((_, Ok(quick))) if was_out || !quick.verdict.is_failure() => quick,
            // Only a process of its own is ever timed.
            Some((data, Ok(quick)))
                if quick.verdict == Verdict::TimeLimit && !quick.borderline && column.case.is_none() =>
            {
                self.fail(column, data.clone(), &quick);
                quick
            }
            Some((_, Err(error))) if column.case.is_none() => return Err(error),
            quick => {
                let (data, cold) = self.judge_cold(&mut runners.cold, column)?;
                if quick.is_some_and(|(_, quick)| quick.is_ok_and(|own| own.verdict != cold.verdict)) {
                    self.search.go_cold();
                }
                self.fail(column, data, &cold);
                cold
            }
        };
        if let Some(Reason::Unsure(doubt)) = judgement.reason.as_ref().filter(|_| self.doubt.is_none()) {
            self.doubt = Some(doubt.clone());
        }
        match &column.case {
            Some(case) if !was_out => _ = self.cases.insert(at, CaseResult::on(case, &judgement)),
            Some(_) => {}
            None => self.count(column),
        }
        column.behaviour(&judgement, &mut runners.checker).map(Some)
    }

    pub(super) fn judge_cold(&self, runner: &mut CaseRunner<'_>, column: &Column) -> Result<(CaseData, Judgement)> {
        let (data, judgement, occasion) = match &column.case {
            Some(case) => {
                runner.judge_stored(case).map(|(data, own)| (data, own, Occasion::Case(case.name.clone())))?
            }
            None => {
                let data = column.data(self.search.tools.problem)?;
                (data.clone(), runner.judge(&data)?, Occasion::Input(data.input))
            }
        };
        Ok((data, judgement.unless_jury_failed(|| occasion)?))
    }

    fn fail(&mut self, column: &Column, data: CaseData, judgement: &Judgement) {
        if judgement.verdict.is_failure() && !self.is_out() {
            // A flood is of no use, and many would fill the memory.
            let output =
                if judgement.verdict == Verdict::OutputLimit { Blob::default() } else { judgement.output.clone() };
            let found = Counterexample::new(data, Judgement { output, ..judgement.clone() }, column.summary.clone());
            (self.found, self.blamed) = (Some((found, column.case.as_ref().map(|case| case.name.clone()))), None);
        }
    }

    fn count(&mut self, column: &Column) {
        self.stats.tried += 1;
        self.stats.compared += u64::from(column.is_judged());
        let is_compared = column.is_judged() || self.search.is_on_its_own();
        if is_compared && self.stats.largest.as_ref().is_none_or(|(bytes, _)| *bytes < column.bytes) {
            self.stats.largest = Some((column.bytes, column.summary.clone()));
        }
    }

    /// `doubt` is why it gets no AC, even if it has not failed.
    pub(super) fn conclude(self, result: &mut StressResult, doubt: Option<Unsure>) {
        let question = |found: &Counterexample| self.search.question_about(&found.data.input).map(Unsure::Input);
        let unrefined = self.found.map(|(found, case)| {
            let doubt = question(&found).filter(|_| case.is_none());
            Blamed { report: Some(FailureReport { doubt, ..FailureReport::new(found, case) }), notes: Vec::new() }
        });
        let Blamed { report, notes } = self.blamed.or(unrefined).unwrap_or_default();
        result.run.total = result.run.total.max(self.cases.len());
        (result.run.cases, result.run.verdict) = (self.cases.into_values().collect(), Some(Verdict::Accepted));
        (result.failures, result.notes, result.stats) = (Vec::from_iter(report), notes, Some(self.stats));
        result.conclude();
        self.error.into_iter().filter(|_| result.failures.is_empty()).for_each(|error| result.run.fail_with(error));
        let (first, last) = if matches!(doubt, Some(Unsure::Disagrees)) { (doubt, None) } else { (None, doubt) };
        first.or(self.doubt).or(last).into_iter().for_each(|why| result.run.doubt(why));
    }

    /// Takes back its failure, which the reference cannot be believed about.
    pub(super) fn excuse(&mut self, why: Unsure) {
        (self.blamed, self.doubt) = (Some(Blamed::default()), Some(why));
    }
}
