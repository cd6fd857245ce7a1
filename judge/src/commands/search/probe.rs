//! One thread's way to try inputs on the subject, warm where that is safe and cold where it counts.

use std::time::Duration;

use super::Search;
use super::stand_in::StandIn;
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::check::{Answer, Judgement, Oracle, Task, Trial, Verdict};
use crate::commands::inputs::with_input;
use crate::run::{Limits, Reply};

pub(in crate::commands) struct Probe<'a> {
    search: &'a Search<'a>,
    pub trial: Trial<'a>,
    oracle: Option<Oracle>,
    warm_subject: StandIn,
    warm_reference: StandIn,
    /// Whether the latest task got its answer from a stand-in.
    answer_is_warm: bool,
    /// How many of [`Self::judge`]'s verdicts have rested on a stand-in.
    warm_verdicts: u64,
}

impl<'a> Probe<'a> {
    pub(in crate::commands) fn new(search: &'a Search<'a>) -> Self {
        let jury = search.jury;
        Self {
            search,
            trial: Trial::new(jury, search.subject),
            oracle: search.reference.map(|reference| Oracle::new(reference, jury.limits_for(reference))),
            warm_subject: StandIn::new(search.warm_subject.as_ref(), jury.limits_for(search.subject)),
            warm_reference: StandIn::new(search.warm_reference.as_ref(), Limits::HELPER),
            answer_is_warm: false,
            warm_verdicts: 0,
        }
    }

    /// An input with its answer, which is missing if the reference needs longer than `patience`.
    pub(in crate::commands) fn task(&mut self, input: Blob, patience: Option<Duration>) -> Result<Task> {
        self.answer_is_warm = false;
        let answer = match (&mut self.oracle, patience) {
            (None, _) => Answer::Given(Blob::default()),
            (Some(oracle), None) => oracle.answer(&input)?,
            (Some(oracle), Some(patience)) => oracle.answer_within(&input, patience)?,
        };
        match answer {
            Answer::Given(answer) => Ok(fresh(input, Some(answer))),
            Answer::TooHard(_) => Ok(fresh(input, None)),
            Answer::Crashed(complaint) => Err(Error::Jury(with_input(&complaint, &input))),
        }
    }

    /// An input on which the subject is to run alone.
    pub(super) fn unanswered(&mut self, input: Blob) -> Task {
        self.answer_is_warm = false;
        fresh(input, None)
    }

    /// [`Self::task`], but the answer may be a stand-in's.
    pub(in crate::commands) fn likely_task(&mut self, input: Blob, patience: Duration) -> Result<Task> {
        let reply = if self.search.is_warm() { self.warm_reference.ask(&input, patience)? } else { None };
        self.answer_is_warm = matches!(reply, Some(Reply::Answer(_)));
        match reply {
            Some(Reply::Answer(answer)) => Ok(fresh(input, Some(answer))),
            Some(Reply::Late) => Ok(fresh(input, None)),
            Some(Reply::Failure | Reply::Gone) | None => self.task(input, Some(patience)),
        }
    }

    /// Judges the latest task. A failure is cold on both sides; a warm pass is believed, but for
    /// ever rarer audits.
    pub(in crate::commands) fn judge(&mut self, task: &mut Task) -> Result<Judgement> {
        let nominated = self.nominate(task)?;
        let ran_warm = nominated.is_some();
        let first = nominated.map_or_else(|| self.trial.judge(task), Ok)?;
        if !ran_warm && !self.answer_is_warm {
            return unless_jury_failed(first, task);
        }
        self.warm_verdicts += 1;
        let is_audit = self.warm_verdicts.is_power_of_two() || self.warm_verdicts.is_multiple_of(1024);
        if first.verdict.is_accepted() && !is_audit {
            return Ok(first);
        }
        let digest = |task: &Task| task.answer.as_ref().and_then(|answer| answer.digest().ok());
        let believed = digest(task);
        if self.answer_is_warm {
            *task = self.task(task.input.clone(), None)?;
        }
        if !ran_warm && digest(task) == believed {
            return unless_jury_failed(first, task);
        }
        let cold = self.trial.judge(task)?;
        if cold.verdict != first.verdict {
            self.search.distrust();
        }
        unless_jury_failed(cold, task)
    }

    /// The likely verdict, which has to be confirmed before anyone is told.
    pub(in crate::commands) fn guess(&mut self, task: &Task) -> Result<Judgement> {
        let judgement = self.nominate(task)?.map_or_else(|| self.trial.judge_once(task), Ok)?;
        unless_jury_failed(judgement, task)
    }

    /// The verdict on the subject's stand-in, if that gives one.
    fn nominate(&mut self, task: &Task) -> Result<Option<Judgement>> {
        // Whatever takes a good part of the limit is left for a cold run to time.
        let patience = self.search.jury.limits_for(self.search.subject).time / 3;
        let reply = if self.search.is_warm() { self.warm_subject.ask(&task.input, patience)? } else { None };
        Ok(match reply {
            Some(Reply::Answer(output)) => Some(self.trial.assessor.assess(task, &output)?),
            Some(Reply::Failure) => Some(Judgement { verdict: Verdict::RuntimeError, ..Judgement::default() }),
            Some(Reply::Late | Reply::Gone) | None => None,
        })
    }
}

fn fresh(input: Blob, answer: Option<Blob>) -> Task {
    Task { input, answer, terms: None }
}

fn unless_jury_failed(judgement: Judgement, task: &Task) -> Result<Judgement> {
    if judgement.verdict != Verdict::JuryError {
        return Ok(judgement);
    }
    let complaint = judgement.message.into_iter().chain(judgement.notes).collect::<Vec<_>>().join("\n");
    Err(Error::Jury(with_input(&complaint, &task.input)))
}
