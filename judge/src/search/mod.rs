//! The search for a small failing input, which `stress`, `shrink` and `verify --strengthen` share.

mod fresh;
mod inputs;
mod shrink;
mod tester;
mod throttle;
mod warm;

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

pub use self::fresh::SearchStats;
pub use self::inputs::search_options;
pub(crate) use self::inputs::{FreshInput, InputMaker, InputSource};
pub(crate) use self::shrink::Shrunk;
pub(crate) use self::tester::Tester;
pub(crate) use self::warm::WarmPrograms;
use crate::base::error::Result;
use crate::build::Program;
use crate::check::{CaseRunner, ProblemTools};
use crate::model::{CaseData, Judgement, Verdict};

/// One program, and what it is compared with.
pub(crate) struct Search<'a> {
    pub tools: &'a ProblemTools<'a>,
    pub submission: &'a Program,
    /// With none, a checker or an interactor judges by itself.
    pub reference: Option<&'a Program>,
    warm: WarmPrograms,
    /// Set once a warm run has differed from a cold one.
    is_cold: AtomicBool,
    /// The programs whose warm runners never worked.
    pub ran_cold: Mutex<BTreeSet<String>>,
}

/// An input on which the submission failed in a cold run.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub data: CaseData,
    pub judgement: Judgement,
    /// The input's sizes.
    pub summary: String,
    /// Its index, if it is or came from a fresh case.
    pub index: Option<u64>,
}

/// How a second run on the same input differed.
pub(crate) enum Instability {
    Verdict(Verdict),
    /// It failed in the same way, with another output.
    Output,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        tools: &'a ProblemTools<'a>,
        submission: &'a Program,
        reference: Option<&'a Program>,
        mut warm: WarmPrograms,
    ) -> Self {
        warm.submission.take_if(|_| tools.problem.interactor.is_some());
        Self { tools, submission, reference, warm, is_cold: AtomicBool::new(false), ran_cold: Mutex::default() }
    }

    fn is_warm(&self) -> bool {
        (self.warm.submission.is_some() || self.warm.reference.is_some()) && !self.is_cold.load(Ordering::Relaxed)
    }

    /// From now on, every thread starts a process for each input.
    fn go_cold(&self) {
        self.is_cold.store(true, Ordering::Relaxed);
    }

    /// Runs a counterexample again. If it then ends differently, says how.
    pub(crate) fn instability(&self, found: &Counterexample) -> Result<Option<Instability>> {
        let again = CaseRunner::new(self.tools, self.submission).judge(&found.data)?;
        Ok(if again.verdict != found.judgement.verdict {
            Some(Instability::Verdict(again.verdict))
        } else {
            (again.excerpts.is_some() && !again.output.is_same_as(&found.judgement.output))
                .then_some(Instability::Output)
        })
    }
}
