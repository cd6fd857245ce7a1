//! One thread's way to try inputs on the submission, warm where that is safe and cold where it counts.

use std::time::Duration;

use gavel_generator::Spec;

use super::Search;
use super::warm::WarmRunner;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::check::{Answer, CaseRunner, ReferenceRunner};
use crate::model::{CaseData, Crash, HelperFailure, Judgement, Occasion, Verdict};
use crate::sandbox::{Limits, Reply, Usage};

pub(crate) struct Tester<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) runner: CaseRunner<'a>,
    reference: Option<ReferenceRunner<'a>>,
    warm_submission: WarmRunner,
    warm_reference: WarmRunner,
    /// The one that its warm runners keep to.
    pub(super) core: Option<usize>,
    /// Whether the latest case got its answer from a warm runner.
    answer_is_warm: bool,
    /// Why the latest case has no answer, if it has none.
    pub(crate) no_answer: NoAnswer,
}

#[derive(Clone, Debug)]
pub(crate) enum NoAnswer {
    NotAsked,
    TooSlow,
    /// The input is beyond `--reference-up-to`.
    Untrusted,
    /// This clause of the description rules the input out.
    Discarded(String),
    Crashed(HelperFailure),
    /// The reference crashed, which under a guessed description is taken to show that the input is invalid.
    Rejected(HelperFailure),
    /// The reference gave one, but its checked build found this.
    Undefined(Crash),
}

impl<'a> Tester<'a> {
    pub(crate) fn new(search: &'a Search<'a>) -> Self {
        let Search { tools, submission, reference, warm, .. } = search;
        let core = tools.context.next_core();
        Self {
            search,
            runner: CaseRunner::new(tools, submission),
            reference: reference.map(|reference| ReferenceRunner::new(tools, reference)),
            warm_submission: WarmRunner::new(
                tools.context,
                warm.submission.as_ref(),
                tools.limits_for(submission),
                core,
            ),
            warm_reference: WarmRunner::new(tools.context, warm.reference.as_ref(), Limits::HELPER, core),
            core,
            answer_is_warm: false,
            no_answer: NoAnswer::NotAsked,
        }
    }

    /// An input with its answer, which is missing if the reference needs longer than `timeout`.
    pub(crate) fn with_answer(&mut self, input: Blob, timeout: Option<Duration>) -> Result<CaseData> {
        if !self.is_trusted_on(&input) {
            return Ok(self.unanswered(input, NoAnswer::Untrusted));
        }
        self.answer_is_warm = false;
        let answer = match (&mut self.reference, timeout) {
            (None, _) => Answer::Given(Blob::default()),
            (Some(reference), None) => reference.answer(&input)?,
            (Some(reference), Some(timeout)) => reference.answer_within(&input, timeout)?,
        };
        Ok(self.case(input, answer))
    }

    fn is_trusted_on(&self, input: &Blob) -> bool {
        let text = || input.to_vec().ok().and_then(|bytes| String::from_utf8(bytes).ok());
        self.search.trusted.is_none_or(|trusted| text().is_some_and(|text| trusted.read(&text).is_ok()))
    }

    fn case(&mut self, input: Blob, answer: Answer) -> CaseData {
        let discarded_by = answer.discarded_by(self.search.tools.problem).filter(|_| self.reference.is_some());
        let why = match (discarded_by, answer) {
            (Some(clause), _) => NoAnswer::Discarded(clause),
            (None, Answer::Given(answer)) => return CaseData::fresh(input, Some(answer)),
            (None, Answer::TooHard(_)) => NoAnswer::TooSlow,
            // The same crash is about to be the submission's.
            (None, Answer::Crashed(_)) if self.search.is_own_reference() => NoAnswer::NotAsked,
            (None, Answer::Crashed(failure)) if self.is_guessing() => NoAnswer::Rejected(failure),
            (None, Answer::Crashed(failure)) => NoAnswer::Crashed(failure),
        };
        self.unanswered(input, why)
    }

    /// [`Self::with_answer`], but the answer may be a warm runner's.
    pub(crate) fn with_quick_answer(&mut self, input: Blob, timeout: Duration) -> Result<CaseData> {
        let may_be_warm = self.search.is_warm() && self.is_trusted_on(&input);
        match if may_be_warm { self.warm_reference.ask(&input, timeout)? } else { None } {
            Some(Reply::Answer(answer)) => {
                self.answer_is_warm = true;
                Ok(self.case(input, Answer::Given(answer)))
            }
            Some(Reply::TimedOut) => Ok(self.unanswered(input, NoAnswer::TooSlow)),
            Some(Reply::Failure | Reply::Died) | None => self.with_answer(input, Some(timeout)),
        }
    }

    /// An input on which the submission is to run alone.
    pub(super) fn without_answer(&mut self, input: Blob) -> CaseData {
        self.unanswered(input, NoAnswer::NotAsked)
    }

    fn unanswered(&mut self, input: Blob, why: NoAnswer) -> CaseData {
        (self.answer_is_warm, self.no_answer) = (false, why);
        CaseData::fresh(input, None)
    }

    /// Whether only the reference's answer can show that an input is valid.
    pub(super) fn needs_answers(&self) -> bool {
        self.reference.is_some() && self.search.tools.problem.description.as_ref().is_some_and(Spec::has_discards)
    }

    pub(super) fn is_guessing(&self) -> bool {
        self.search.tools.problem.guessed.is_some()
    }

    /// Judges the latest case, for certain.
    pub(crate) fn judge(&mut self, data: &mut CaseData) -> Result<Judgement> {
        let judgement = self.confirmed(data)?;
        if self.search.ignores_answers && judgement.verdict == Verdict::WrongAnswer {
            return Ok(Judgement { usage: judgement.usage, ..not_run() });
        }
        self.unless_excused(judgement, data)
    }

    /// A wrong answer is no failure, and its case has no answer, if a doubted reference has undefined behaviour on it.
    pub(super) fn unless_excused(&mut self, judgement: Judgement, data: &mut CaseData) -> Result<Judgement> {
        if judgement.verdict == Verdict::WrongAnswer
            && self.search.doubts_reference()
            && let Some(crash) = self.search.reference_fault(&data.input)?
        {
            *data = self.unanswered(data.input.clone(), NoAnswer::Undefined(crash));
            return Ok(not_run());
        }
        Ok(judgement)
    }

    /// A warm failure is confirmed with both programs in fresh processes, and so are a few warm passes.
    fn confirmed(&mut self, data: &mut CaseData) -> Result<Judgement> {
        if self.may_be_invalid(data) {
            return Ok(not_run());
        }
        let warm = self.judge_warm(data)?;
        let ran_warm = warm.is_some();
        let first = warm.map_or_else(|| self.runner.judge(data), Ok)?;
        if !ran_warm && !self.answer_is_warm {
            return unless_jury_failed(first, data);
        }
        let is_recheck = self.search.is_recheck_due();
        if !first.verdict.is_failure() && !is_recheck {
            return Ok(first);
        }
        let (first_answer, had_answer) = (data.answer.clone(), data.answer.is_some());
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
        if cold.verdict != first.verdict && data.answer.is_some() == had_answer {
            self.search.go_cold();
        }
        unless_jury_failed(cold, data)
    }

    /// `data` is the latest case.
    pub(super) fn may_be_invalid(&self, data: &CaseData) -> bool {
        data.answer.is_none() && (self.needs_answers() || matches!(self.no_answer, NoAnswer::Rejected(_)))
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
        let (timeout, clock) = (self.runner.limits().time / 3, &self.search.tools.context.clock);
        let asked = clock.now();
        let reply = if self.search.is_warm() { self.warm_submission.ask(&data.input, timeout)? } else { None };
        let usage = Usage { cpu: clock.since(asked), ..Usage::default() };
        Ok(match reply {
            Some(Reply::Answer(output)) => Some(Judgement { usage, ..self.runner.check(data, &output)? }),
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
        lock(&self.search.learnt.ran_cold).extend(cold.map(|program| program.name().to_owned()));
    }
}

/// No program is blamed for an input that may be invalid. Such a case has no answer, and so counts as no pass.
fn not_run() -> Judgement {
    Judgement::new(Verdict::Accepted, None)
}

fn unless_jury_failed(judgement: Judgement, data: &CaseData) -> Result<Judgement> {
    judgement.unless_jury_failed(|| Occasion::Input(data.input.clone()))
}
