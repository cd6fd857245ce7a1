//! One fresh input, tried: the reference is asked if that is worth it, and the submission is judged.

use std::sync::Mutex;
use std::time::Duration;

use super::throttle::ReferenceThrottle;
use super::{Counterexample, FreshInput, NoAnswer, Passed, Tester};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::model::{Note, Verdict};

pub(crate) struct Attempt {
    pub fresh: FreshInput,
    /// Where nothing judges answers, it is what the submission printed.
    pub answer: std::result::Result<Blob, NoAnswer>,
    /// Whether the output was judged.
    pub is_judged: bool,
    pub output: Blob,
    /// False where only an answer could have shown that the input is valid.
    pub has_run: bool,
    /// What the submission took.
    pub time: Duration,
    /// A note that casts doubt on a pass.
    pub doubt: Option<Note>,
    pub failure: Option<Counterexample>,
    /// Set where its output could not be judged, or an oracle has a question about it.
    pub undecided: Option<Counterexample>,
}

impl Attempt {
    pub(super) fn passed(&self) -> Passed {
        Passed { fresh: self.fresh.clone(), output: self.output.clone() }
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.judgement.verdict == Verdict::TimeLimit)
    }
}

impl Tester<'_> {
    /// With no `throttle`, it waits for the reference however slow that is.
    pub(super) fn attempt(
        &mut self,
        throttle: Option<&Mutex<ReferenceThrottle<'_>>>,
        fresh: FreshInput,
    ) -> Result<Attempt> {
        let (input, extent, clock) = (fresh.input.clone(), &fresh.extent, &self.search.tools.context.clock);
        let asked = clock.now();
        let timeout = throttle.map(|throttle| lock(throttle).timeout(extent));
        let mut data = match timeout {
            None => self.with_answer(input, None)?,
            Some(None) => self.without_answer(input),
            Some(Some(timeout)) => self.with_quick_answer(input, timeout)?,
        };
        let waited = clock.since(asked);
        let judgement = self.judge(&mut data)?;
        let output = judgement.as_ref().map(|judgement| judgement.output.clone()).unwrap_or_default();
        let (is_judged, own) = (data.answer.is_some(), self.search.is_on_its_own().then(|| output.clone()));
        let answer = data.answer.clone().or(own).ok_or_else(|| self.no_answer.clone());
        if let Some(throttle) = throttle {
            match answer {
                Ok(_) | Err(NoAnswer::Discarded(_)) => lock(throttle).answered(extent, waited),
                Err(NoAnswer::TooSlow) => lock(throttle).gave_up(extent, waited),
                Err(NoAnswer::Undefined(_)) => lock(throttle).cannot_answer(extent, clock.since(asked)),
                Err(NoAnswer::NotAsked | NoAnswer::NotNeeded | NoAnswer::Untrusted) => {}
                Err(NoAnswer::Crashed(_) | NoAnswer::Rejected(_)) => {}
            }
        }
        let time = judgement.as_ref().map(|judgement| judgement.usage.cpu).unwrap_or_default();
        let mut notes = judgement.iter().flat_map(|judgement| &judgement.notes);
        let doubt = notes.find(|note| matches!(note, Note::CloseIntegers { .. })).cloned();
        let has_run = !self.may_be_invalid(&data);
        let mut failure = judgement.filter(|judgement| !judgement.verdict.is_accepted()).map(|judgement| {
            Counterexample { index: fresh.index, ..Counterexample::new(data, judgement, fresh.summary.clone()) }
        });
        let undecided = failure.take_if(|found| found.judgement.verdict == Verdict::Unsure);
        Ok(Attempt { fresh, answer, is_judged, output, has_run, time, doubt, failure, undecided })
    }
}
