//! Shrinking a counterexample. The generator proposes simpler inputs, and the driver says which still fail.

mod descent;
mod driver;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::driver::{Driver, Run, Target};
use super::{Counterexample, Search, Tester};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::check::{CaseRunner, Validators};
use crate::model::event::EventSink;
use crate::model::{CaseData, Verdict};
use crate::sandbox::Limits;

/// For a counterexample that is the main result.
pub(crate) const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// An input on which the reference needs longer is passed over.
const REFERENCE_TIMEOUT: Duration = Duration::from_secs(2);

/// A hang shows just as well against this limit, and far sooner.
const HANG_LIMIT: Duration = Duration::from_millis(60);

pub(crate) struct Shrunk {
    /// The simplest input that has failed cold, which at worst is the one that was given.
    pub best: Counterexample,
    pub runs: usize,
    pub finished: bool,
    pub stopped_by: Option<Error>,
}

impl Search<'_> {
    /// The problem must have a way to know that an input is valid.
    pub(crate) fn shrink(&self, found: Counterexample, time: Duration, events: &mut dyn EventSink) -> Shrunk {
        let is_sure = self.question_about(&found.data.input).is_none();
        let programs = |_| Programs { tester: Tester::new(self), validators: Validators::new(self.tools), is_sure };
        let driver = Driver {
            targets: &mut Vec::from_iter((0..self.tools.context.jobs).map(programs)),
            time,
            description: self.tools.problem.description.as_ref(),
            limits: self.tools.limits_for(self.submission),
            hang_limit: if self.starts_slowly() { HANG_LIMIT * 4 } else { HANG_LIMIT },
            clock: &*self.tools.context.clock,
            events,
        };
        driver.shrink(found)
    }
}

/// The real programs of a search.
struct Programs<'a> {
    tester: Tester<'a>,
    validators: Validators<'a>,
    /// There is no question about the input, and there is to be none about a smaller one.
    is_sure: bool,
}

impl Target for Programs<'_> {
    fn is_valid(&mut self, input: &Blob) -> Result<bool> {
        Ok(self.tester.search.may_show(input, self.is_sure) && self.validators.objection(input)?.is_none())
    }

    fn set_limits(&mut self, limits: Limits) {
        let Tester { search, runner, .. } = &mut self.tester;
        // Only the time limit of a runner can change.
        if limits.memory == runner.limits().memory {
            runner.set_time(limits.time);
        } else {
            *runner = CaseRunner::with_limits(search.tools, search.submission, limits);
        }
    }

    fn try_input(&mut self, input: Blob, wanted: Verdict) -> Result<Run> {
        let may_crash_both = wanted == Verdict::RuntimeError && self.tester.is_guessing();
        let mut data = match wanted == Verdict::WrongAnswer || may_crash_both || self.tester.needs_answers() {
            true => self.tester.with_quick_answer(input, REFERENCE_TIMEOUT)?,
            false => self.tester.without_answer(input),
        };
        if self.tester.may_be_invalid(&data) {
            return Ok(None);
        }
        let mut judgement = self.tester.judge_quickly(&data)?;
        // A warm runner tells only that there was a crash, and not which.
        if (wanted, judgement.verdict) == (Verdict::RuntimeError, wanted) && judgement.reason.is_none() {
            judgement = self.tester.runner.judge_once(&data)?;
        }
        Ok(self.tester.unless_excused(judgement, &mut data)?.map(|judgement| (data, judgement)))
    }

    fn confirm(&mut self, data: &CaseData) -> Result<Run> {
        // After Ctrl-C the best so far still gets its cold run; a second Ctrl-C ends that too.
        self.tester.search.tools.context.cancel.suspended(|| {
            // An answer that came in time once is waited for; one that was never needed is not.
            let data =
                self.tester.with_answer(data.input.clone(), data.answer.is_none().then_some(REFERENCE_TIMEOUT))?;
            Ok(self.tester.judge_cold(&data)?.map(|judgement| (data, judgement)))
        })
    }

    fn is_warm(&self) -> bool {
        self.tester.search.is_warm()
    }

    fn go_cold(&mut self) {
        self.tester.search.go_cold();
    }
}
