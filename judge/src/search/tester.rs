//! One thread's way to try inputs on the submission, warm where that is safe and cold where it counts.

use std::time::Duration;

use gavel_generator::Spec;

use super::Search;
use super::warm::WarmRunner;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::check::{Answer, CaseRunner, ReferenceRunner};
use crate::model::{CaseData, Judgement, Occasion, Verdict};
use crate::sandbox::{Limits, Reply};

pub(crate) struct Tester<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) runner: CaseRunner<'a>,
    reference: Option<ReferenceRunner<'a>>,
    warm_submission: WarmRunner,
    warm_reference: WarmRunner,
    /// Whether the latest case got its answer from a warm runner.
    answer_is_warm: bool,
    /// How many of [`Self::judge`]'s verdicts have rested on a warm runner.
    warm_verdicts: u64,
    /// The clause of the description that took the latest case's answer away.
    pub(crate) discarded_by: Option<String>,
}

impl<'a> Tester<'a> {
    pub(crate) fn new(search: &'a Search<'a>) -> Self {
        let Search { tools, submission, reference, warm, .. } = search;
        Self {
            search,
            runner: CaseRunner::new(tools, submission),
            reference: reference.map(|reference| ReferenceRunner::new(tools, reference)),
            warm_submission: WarmRunner::new(tools.context, warm.submission.as_ref(), tools.limits_for(submission)),
            warm_reference: WarmRunner::new(tools.context, warm.reference.as_ref(), Limits::HELPER),
            answer_is_warm: false,
            warm_verdicts: 0,
            discarded_by: None,
        }
    }

    /// An input with its answer, which is missing if the reference needs longer than `timeout`.
    pub(crate) fn with_answer(&mut self, input: Blob, timeout: Option<Duration>) -> Result<CaseData> {
        self.answer_is_warm = false;
        let answer = match (&mut self.reference, timeout) {
            (None, _) => Answer::Given(Blob::default()),
            (Some(reference), None) => reference.answer(&input)?,
            (Some(reference), Some(timeout)) => reference.answer_within(&input, timeout)?,
        };
        self.case(input, answer)
    }

    fn case(&mut self, input: Blob, answer: Answer) -> Result<CaseData> {
        self.discarded_by = answer.discarded_by(self.search.tools.problem).filter(|_| self.reference.is_some());
        match answer {
            _ if self.discarded_by.is_some() => Ok(CaseData::fresh(input, None)),
            Answer::Given(answer) => Ok(CaseData::fresh(input, Some(answer))),
            Answer::TooHard(_) => Ok(CaseData::fresh(input, None)),
            Answer::Crashed(failure) => Err(failure.on(Occasion::Input(input))),
        }
    }

    /// [`Self::with_answer`], but the answer may be a warm runner's.
    pub(crate) fn with_quick_answer(&mut self, input: Blob, timeout: Duration) -> Result<CaseData> {
        self.discarded_by = None;
        let reply = if self.search.is_warm() { self.warm_reference.ask(&input, timeout)? } else { None };
        self.answer_is_warm = matches!(reply, Some(Reply::Answer(_)));
        match reply {
            Some(Reply::Answer(answer)) => self.case(input, Answer::Given(answer)),
            Some(Reply::TimedOut) => Ok(CaseData::fresh(input, None)),
            Some(Reply::Failure | Reply::Died) | None => self.with_answer(input, Some(timeout)),
        }
    }

    /// An input on which the submission is to run alone.
    pub(super) fn without_answer(&mut self, input: Blob) -> CaseData {
        (self.answer_is_warm, self.discarded_by) = (false, None);
        CaseData::fresh(input, None)
    }

    /// Whether only the reference's answer can show that an input is valid.
    pub(super) fn needs_answers(&self) -> bool {
        self.reference.is_some() && self.search.tools.problem.description.as_ref().is_some_and(Spec::has_discards)
    }

    /// Judges the latest case. A warm failure is confirmed with both programs in fresh processes.
    /// Warm passes are re-checked in that way at inputs 1, 2, 4, 8, ..., and then at every 1,024th.
    pub(crate) fn judge(&mut self, data: &mut CaseData) -> Result<Judgement> {
        if self.may_be_invalid(data) {
            return Ok(not_run());
        }
        let warm = self.judge_warm(data)?;
        let ran_warm = warm.is_some();
        let first = warm.map_or_else(|| self.runner.judge(data), Ok)?;
        if !ran_warm && !self.answer_is_warm {
            return unless_jury_failed(first, data);
        }
        self.warm_verdicts += 1;
        let is_recheck = self.warm_verdicts.is_power_of_two() || self.warm_verdicts.is_multiple_of(1024);
        if first.verdict.is_accepted() && !is_recheck {
            return Ok(first);
        }
        let first_answer = data.answer.clone();
        if self.answer_is_warm {
            *data = self.with_answer(data.input.clone(), None)?;
            if self.may_be_invalid(data) {
                return Ok(not_run());
            }
        }
        if !ran_warm && data.answer.as_ref().zip(first_answer).is_some_and(|(cold, warm)| cold.is_same_as(&warm)) {
            return unless_jury_failed(first, data);
        }
        let cold = self.runner.judge(data)?;
        if cold.verdict != first.verdict {
            self.search.go_cold();
        }
        unless_jury_failed(cold, data)
    }

    fn may_be_invalid(&self, data: &CaseData) -> bool {
        data.answer.is_none() && self.needs_answers()
    }

    /// The verdict of a run in a fresh process.
    pub(super) fn judge_cold(&mut self, data: &CaseData) -> Result<Judgement> {
        if self.may_be_invalid(data) { Ok(not_run()) } else { self.runner.judge(data) }
    }

    /// The likely verdict, which has to be confirmed before anyone is told.
    pub(crate) fn judge_quickly(&mut self, data: &CaseData) -> Result<Judgement> {
        if self.may_be_invalid(data) {
            return Ok(not_run());
        }
        let judgement = self.judge_warm(data)?.map_or_else(|| self.runner.judge_once(data), Ok)?;
        unless_jury_failed(judgement, data)
    }

    /// The verdict in the submission's warm runner, if that gives one.
    fn judge_warm(&mut self, data: &CaseData) -> Result<Option<Judgement>> {
        // Whatever takes a good part of the limit is left for a cold run to time.
        let timeout = self.search.tools.limits_for(self.search.submission).time / 3;
        let reply = if self.search.is_warm() { self.warm_submission.ask(&data.input, timeout)? } else { None };
        Ok(match reply {
            Some(Reply::Answer(output)) => Some(self.runner.output_checker.check(data, &output)?),
            Some(Reply::Failure) => Some(Judgement::new(Verdict::RuntimeError, None)),
            Some(Reply::TimedOut | Reply::Died) | None => None,
        })
    }
}

impl Drop for Tester<'_> {
    fn drop(&mut self) {
        let runners =
            [(&self.warm_submission, Some(self.search.submission)), (&self.warm_reference, self.search.reference)];
        let cold = runners.into_iter().filter(|(runner, _)| runner.never_worked()).filter_map(|(_, program)| program);
        lock(&self.search.ran_cold).extend(cold.map(|program| program.name().to_owned()));
    }
}

/// No program is blamed for an input that may be invalid. Such a case has no answer, and so counts as no pass.
fn not_run() -> Judgement {
    Judgement::new(Verdict::Accepted, None)
}

fn unless_jury_failed(judgement: Judgement, data: &CaseData) -> Result<Judgement> {
    judgement.unless_jury_failed(|| Occasion::Input(data.input.clone()))
}
