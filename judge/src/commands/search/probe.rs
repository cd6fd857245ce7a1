//! One thread's way to try inputs on the subject, warm where that is safe and cold where it counts.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Search;
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::check::{Answer, Judgement, Oracle, Task, Trial, Verdict};
use crate::commands::inputs::with_input;
use crate::run::{Reply, Server};

/// On larger inputs, time and memory may be at stake, and only a cold run measures those.
const LARGEST_WARM_INPUT: u64 = 4096;

/// A stand-in that twice dies before it has served this many inputs is not worth starting.
const WORTH_STARTING: u64 = 8;

pub(in crate::commands) struct Probe<'a> {
    search: &'a Search<'a>,
    pub trial: Trial<'a>,
    oracle: Option<Oracle>,
    server: Option<Server>,
    served: u64,
    deaths: u64,
}

impl<'a> Probe<'a> {
    pub(in crate::commands) fn new(search: &'a Search<'a>) -> Self {
        let (jury, limits) = (search.jury, search.jury.limits_for(search.subject));
        Self {
            search,
            trial: Trial::new(jury, search.subject),
            oracle: search.reference.map(|reference| Oracle::new(reference, jury.limits_for(reference))),
            server: search.warm.as_ref().map(|warm| Server::new(warm.launch(limits), limits)),
            served: 0,
            deaths: 0,
        }
    }

    /// An input with its answer, which is missing if the reference needs longer than `patience`.
    pub(in crate::commands) fn task(&mut self, input: Blob, patience: Option<Duration>) -> Result<Task> {
        let answer = match (&mut self.oracle, patience) {
            (None, _) => Answer::Given(Blob::default()),
            (Some(oracle), None) => oracle.answer(&input)?,
            (Some(oracle), Some(patience)) => oracle.answer_within(&input, patience)?,
        };
        match answer {
            Answer::Given(answer) => Ok(Task { input, answer: Some(answer), terms: None }),
            Answer::TooHard(_) => Ok(Task { input, answer: None, terms: None }),
            Answer::Crashed(complaint) => Err(Error::Jury(with_input(&complaint, &input))),
        }
    }

    /// The true verdict if it is a failure. A warm pass is believed, but for ever rarer audits.
    pub(in crate::commands) fn judge(&mut self, task: &Task) -> Result<Judgement> {
        let warm = self.nominate(task)?;
        let is_audit = self.served.is_power_of_two() || self.served.is_multiple_of(1024);
        let cold = match warm {
            Some(warm) if warm.verdict.is_accepted() && !is_audit => return Ok(warm),
            _ => self.trial.judge(task)?,
        };
        if warm.is_some_and(|warm| warm.verdict != cold.verdict) {
            self.search.distrust();
        }
        unless_jury_failed(cold, task)
    }

    /// The likely verdict, which has to be confirmed before anyone is told.
    pub(in crate::commands) fn guess(&mut self, task: &Task) -> Result<Judgement> {
        let judgement = self.nominate(task)?.map_or_else(|| self.trial.judge_once(task), Ok)?;
        unless_jury_failed(judgement, task)
    }

    /// The stand-in's verdict, if it gives one.
    fn nominate(&mut self, task: &Task) -> Result<Option<Judgement>> {
        let is_allowed = task.input.len() <= LARGEST_WARM_INPUT && !self.search.distrusted.load(Ordering::Relaxed);
        let Some(server) = self.server.as_mut().filter(|_| is_allowed) else { return Ok(None) };
        // Whatever takes a good part of the limit is left for a cold run to time.
        let limit = self.search.jury.limits_for(self.search.subject).time;
        let patience = if server.is_running() { limit / 3 } else { limit };
        let reply = server.ask(&task.input, patience)?;
        self.served += u64::from(matches!(reply, Reply::Answer(_) | Reply::Failure));
        Ok(match reply {
            Reply::Answer(output) => Some(self.trial.assessor.assess(task, &output)?),
            Reply::Failure => Some(Judgement { verdict: Verdict::RuntimeError, ..Judgement::default() }),
            Reply::Late | Reply::Gone => {
                self.deaths += 1;
                if self.deaths >= 2 && self.served < self.deaths * WORTH_STARTING {
                    self.server = None;
                }
                None
            }
        })
    }
}

impl Search<'_> {
    pub(super) fn distrust(&self) {
        self.distrusted.store(true, Ordering::Relaxed);
    }

    /// Whether a stand-in is in use and has not been caught out.
    pub(super) fn is_warm(&self) -> bool {
        self.warm.is_some() && !self.distrusted.load(Ordering::Relaxed)
    }
}

fn unless_jury_failed(judgement: Judgement, task: &Task) -> Result<Judgement> {
    if judgement.verdict != Verdict::JuryError {
        return Ok(judgement);
    }
    let complaint = judgement.message.into_iter().chain(judgement.notes).collect::<Vec<_>>().join("\n");
    Err(Error::Jury(with_input(&complaint, &task.input)))
}
