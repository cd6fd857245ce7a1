//! The search for a small failing input, which `stress`, `shrink` and `verify --strengthen` share.

mod hunt;
mod pace;
mod probe;
mod shrink;
mod stand_in;

use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use self::hunt::{Quota, Tally};
pub(super) use self::probe::Probe;
use crate::base::error::Result;
use crate::check::{Judgement, Jury, Task, Verdict};
use crate::program::Program;

/// One program under investigation.
pub(super) struct Search<'a> {
    pub jury: &'a Jury<'a>,
    pub subject: &'a Program,
    /// With none, a checker or an interactor judges by itself.
    pub reference: Option<&'a Program>,
    /// Servers that stand in for those two on small inputs.
    warm_subject: Option<Program>,
    warm_reference: Option<Program>,
    /// Set once a stand-in has been caught behaving differently.
    distrusted: AtomicBool,
    pub jobs: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        jury: &'a Jury<'a>,
        subject: &'a Program,
        reference: Option<&'a Program>,
        warm: Option<Program>,
        jobs: usize,
    ) -> Self {
        let warm_subject = warm.filter(|_| jury.problem.interactor.is_none());
        Self { jury, subject, reference, warm_subject, warm_reference: None, distrusted: AtomicBool::new(false), jobs }
    }

    pub(super) fn with_warm_reference(self, warm_reference: Option<Program>) -> Self {
        Self { warm_reference, ..self }
    }

    /// Whether a stand-in is in use, and none has been caught out.
    fn is_warm(&self) -> bool {
        (self.warm_subject.is_some() || self.warm_reference.is_some()) && !self.distrusted.load(Ordering::Relaxed)
    }

    fn distrust(&self) {
        self.distrusted.store(true, Ordering::Relaxed);
    }

    /// Runs a find again. If it then ends differently, says how.
    pub(super) fn instability(&self, find: &Find) -> Result<Option<Instability>> {
        let again = Probe::new(self).trial.judge(&find.task)?;
        let printed_the_same = || find.judgement.output.digest().ok() == again.output.digest().ok();
        Ok(if again.verdict != find.judgement.verdict {
            Some(Instability::Verdict(again.verdict))
        } else {
            (again.excerpts.is_some() && !printed_the_same()).then_some(Instability::Output)
        })
    }
}

/// An input on which the subject failed in a cold run.
#[derive(Clone)]
pub(super) struct Find {
    pub task: Task,
    pub judgement: Judgement,
    /// The input's sizes.
    pub summary: String,
    /// Its index, if it is or came from a fresh case.
    pub index: Option<u64>,
}

/// How a second run on the same input differed.
pub(super) enum Instability {
    Verdict(Verdict),
    /// It failed in the same way, with another output.
    Output,
}
