//! One thread's way to try inputs on the submission, warm where that is safe and cold where it counts.

use std::collections::HashMap;
use std::time::Duration;

use gavel_generator::{Spec, Stub};

use super::Search;
use super::oracles;
use super::warm::WarmRunner;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::build::Role;
use crate::check::{Answer, CaseRunner, ReferenceRunner};
use crate::model::{CaseData, Crash, HelperFailure, HelperFault, Judgement, Occasion, Reason, Verdict};
use crate::sandbox::{Limits, Reply, Usage};

pub(crate) struct Tester<'a> {
    pub(super) search: Search<'a>,
    pub(super) runner: CaseRunner<'a>,
    reference: Option<ReferenceRunner<'a>>,
    pub(super) warm_submission: WarmRunner,
    pub(super) warm_reference: WarmRunner,
    /// By the name of their oracle. There is none for one that does not apply.
    pub(super) recheckers: HashMap<&'static str, Option<Tester<'a>>>,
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
    /// The input is known to be valid, and only crashes and limits count.
    NotNeeded,
    TooSlow,
    /// The input is beyond `--reference-up-to`.
    Untrusted,
    /// This clause of the description rules the input out.
    Discarded(String),
    Crashed(HelperFailure),
    /// The reference or the checker failed in a way that is taken to show that the input is invalid.
    Rejected(HelperFailure),
    /// The reference gave one, but its checked build found this.
    Undefined(Crash),
}

impl<'a> Tester<'a> {
    pub(crate) fn new(search: &Search<'a>) -> Self {
        Self::on_core(search, search.tools.context.next_core())
    }

    pub(super) fn on_core(search: &Search<'a>, core: Option<usize>) -> Self {
        let Search { tools, submission, reference, warm, .. } = search;
        Self {
            search: search.clone(),
            runner: CaseRunner::new(tools, submission),
            reference: reference.map(|reference| ReferenceRunner::new(tools, reference)),
            warm_submission: WarmRunner::new(
                tools.context,
                warm.submission.as_ref(),
                tools.limits_for(submission),
                core,
            ),
            warm_reference: WarmRunner::new(tools.context, warm.reference.as_ref(), Limits::HELPER, core),
            recheckers: HashMap::new(),
            core,
            answer_is_warm: false,
            no_answer: NoAnswer::NotAsked,
        }
    }

    /// From now on the submission gets no longer than this, nor than its limit.
    pub(crate) fn hurry(&mut self, time: Duration) {
        self.runner.set_time(time.min(self.runner.limits().time));
    }

    /// An input with its answer, which is missing if the reference needs longer than `timeout`.
    pub(crate) fn with_answer(&mut self, input: Blob, timeout: Option<Duration>) -> Result<CaseData> {
        self.answered(input, timeout, false)
    }

    /// [`Self::with_answer`], but the answer may be a warm runner's.
    pub(crate) fn with_quick_answer(&mut self, input: Blob, timeout: Duration) -> Result<CaseData> {
        self.answered(input, Some(timeout), self.search.is_warm())
    }

    fn answered(&mut self, input: Blob, timeout: Option<Duration>, may_be_warm: bool) -> Result<CaseData> {
        if !self.is_trusted_on(&input) {
            return Ok(self.unanswered(input, NoAnswer::Untrusted));
        }
        self.answer_is_warm = false;
        let reply = match self.search.rule {
            Some(rule) => rule.answer(&input, &mut |asked| self.ask(asked, timeout, may_be_warm)),
            None if self.search.is_on_its_own() => Ok(Err(NoAnswer::NotNeeded)),
            None => self.ask(&input, timeout, may_be_warm),
        };
        Ok(match reply? {
            Ok(answer) => CaseData::fresh(input, Some(answer)),
            Err(why) => self.unanswered(input, why),
        })
    }

    fn is_trusted_on(&self, input: &Blob) -> bool {
        let text = || input.to_vec().ok().and_then(|bytes| String::from_utf8(bytes).ok());
        self.search.trusted.is_none_or(|trusted| text().is_some_and(|text| trusted.read(&text).is_ok()))
    }

    fn ask(&mut self, input: &Blob, timeout: Option<Duration>, may_be_warm: bool) -> Result<oracles::Reply> {
        // A checker or an interactor judges by itself, and is given an empty answer.
        let Some(reference) = &mut self.reference else { return Ok(Ok(Blob::default())) };
        let warm =
            timeout.filter(|_| may_be_warm).map_or(Ok(None), |timeout| self.warm_reference.ask(input, timeout))?;
        let answer = match (warm, timeout) {
            (Some(Reply::Answer(answer)), _) => {
                self.answer_is_warm = true;
                Answer::Given(answer)
            }
            (Some(Reply::TimedOut), _) => return Ok(Err(NoAnswer::TooSlow)),
            (Some(Reply::Failure | Reply::Died) | None, Some(timeout)) => reference.answer_within(input, timeout)?,
            (Some(Reply::Failure | Reply::Died) | None, None) => reference.answer(input)?,
        };
        Ok(Err(match (answer.discarded_by(self.search.tools.problem), answer) {
            (Some(clause), _) => NoAnswer::Discarded(clause),
            (None, Answer::Given(answer)) => return Ok(Ok(answer)),
            (None, Answer::TooHard(_)) => NoAnswer::TooSlow,
            // A crash of the submission's own is found when it is judged.
            (None, Answer::Crashed(_)) if self.search.has_rule() => NoAnswer::NotAsked,
            (None, Answer::Crashed(failure)) if self.is_guessing() => NoAnswer::Rejected(failure),
            (None, Answer::Crashed(failure)) => NoAnswer::Crashed(failure),
        }))
    }

    /// An input on which the submission is to run alone.
    pub(super) fn without_answer(&mut self, input: Blob) -> CaseData {
        self.unanswered(input, NoAnswer::NotAsked)
    }

    pub(super) fn unanswered(&mut self, input: Blob, why: NoAnswer) -> CaseData {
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

    /// Judges the latest case, for certain. No program is run on an input that may be invalid.
    pub(crate) fn judge(&mut self, data: &mut CaseData) -> Result<Option<Judgement>> {
        let Some(judgement) = self.confirmed(data)? else { return Ok(None) };
        if let Some(failure) = self.rejection(&judgement, data) {
            *data = self.unanswered(data.input.clone(), NoAnswer::Rejected(failure));
            return Ok(None);
        }
        let judgement = unless_jury_failed(judgement, data)?;
        if self.search.ignores_answers && judgement.verdict == Verdict::WrongAnswer {
            return Ok(Some(Judgement { usage: judgement.usage, ..Judgement::new(Verdict::Accepted, None) }));
        }
        self.unless_excused(judgement, data)
    }

    /// The checker's failure, if that shows the input to be invalid: it says so, or the input was in question anyway.
    fn rejection(&self, judgement: &Judgement, data: &CaseData) -> Option<HelperFailure> {
        let Some(Reason::Helper(failure @ HelperFailure { role: Role::Checker, fault: HelperFault::Ended(ended), .. })) =
            &judgement.reason
        else {
            return None;
        };
        (ended.stderr.contains(Stub::REJECTS_INPUT) || self.search.question_about(&data.input).is_some())
            .then(|| failure.clone())
    }

    /// A wrong answer does not count, and its case has no answer, if a doubted reference has undefined behaviour on it.
    pub(super) fn unless_excused(&mut self, judgement: Judgement, data: &mut CaseData) -> Result<Option<Judgement>> {
        if judgement.verdict == Verdict::WrongAnswer
            && self.search.doubts_reference()
            && let Some(crash) = self.search.reference_fault(&data.input)?
        {
            *data = self.unanswered(data.input.clone(), NoAnswer::Undefined(crash));
            return Ok(None);
        }
        Ok(Some(judgement))
    }

    /// A warm failure is confirmed with both programs in fresh processes, and so are a few warm passes.
    fn confirmed(&mut self, data: &mut CaseData) -> Result<Option<Judgement>> {
        if self.may_be_invalid(data) {
            return Ok(None);
        }
        let warm = self.judge_warm(data)?;
        let ran_warm = warm.is_some();
        let first = warm.map_or_else(|| self.runner.judge(data), Ok)?;
        if !ran_warm && !self.answer_is_warm {
            return Ok(Some(first));
        }
        let is_recheck = self.search.is_recheck_due();
        if !first.verdict.is_failure() && !is_recheck {
            return Ok(Some(first));
        }
        let (first_answer, had_answer) = (data.answer.clone(), data.answer.is_some());
        if self.answer_is_warm {
            *data = self.with_answer(data.input.clone(), None)?;
        }
        if !ran_warm && data.answer.as_ref().zip(first_answer).is_some_and(|(cold, warm)| cold.is_same_as(&warm)) {
            return Ok(Some(first));
        }
        let Some(cold) = self.judge_cold(data)? else { return Ok(None) };
        if cold.verdict != first.verdict && data.answer.is_some() == had_answer {
            self.search.go_cold();
        }
        Ok(Some(cold))
    }

    /// `data` is the latest case.
    pub(super) fn may_be_invalid(&self, data: &CaseData) -> bool {
        data.answer.is_none()
            && match self.no_answer {
                NoAnswer::NotNeeded => false,
                NoAnswer::Rejected(_) => true,
                _ => self.needs_answers(),
            }
    }

    /// The verdict of a run in a fresh process.
    pub(crate) fn judge_cold(&mut self, data: &CaseData) -> Result<Option<Judgement>> {
        (!self.may_be_invalid(data)).then(|| self.runner.judge(data)).transpose()
    }

    /// The likely verdict on a valid input, which has to be confirmed before anyone is told.
    pub(crate) fn judge_quickly(&mut self, data: &CaseData) -> Result<Judgement> {
        let judgement = self.judge_warm(data)?.map_or_else(|| self.runner.judge_once(data), Ok)?;
        if self.rejection(&judgement, data).is_some() {
            return Ok(Judgement::new(Verdict::Accepted, None));
        }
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

fn unless_jury_failed(judgement: Judgement, data: &CaseData) -> Result<Judgement> {
    judgement.unless_jury_failed(|| Occasion::Input(data.input.clone()))
}
