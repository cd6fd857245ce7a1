//! A failing input, and what tells one failure from another.

use super::Search;
use super::oracles::{CHECKED, Oracle, REFERENCE};
use crate::base::error::Result;
use crate::check::CaseRunner;
use crate::model::{CaseData, Crash, Judgement, Verdict};
use crate::sandbox::Ending;

/// In bytes. A longer input is told by its pattern.
pub(crate) const LONGEST_READABLE: u64 = 600;

/// An input on which the submission failed in a cold run.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample {
    pub data: CaseData,
    pub judgement: Judgement,
    /// The input's sizes.
    pub summary: String,
    /// Its index, if it is or came from one of the seed's cases.
    pub index: Option<u64>,
    /// The name of the technique or the oracle that came upon it, in a guided search.
    pub found_by: Option<&'static str>,
    /// What shows that it fails.
    pub(crate) oracle: &'static Oracle,
    /// That oracle proves nothing, and only has a question to ask.
    pub(crate) is_question: bool,
    /// For a crash that names no line: what the checked build finds on the same input.
    pub(crate) finding: Option<Crash>,
}

/// How a second run on the same input differed.
pub(crate) enum Instability {
    Verdict(Verdict),
    /// It failed in the same way, with another output.
    Output,
}

impl Counterexample {
    pub(crate) fn new(data: CaseData, judgement: Judgement, summary: String) -> Self {
        let (index, found_by, is_question, finding) = Default::default();
        Self { data, judgement, summary, index, found_by, oracle: &REFERENCE, is_question, finding }
    }

    pub(crate) fn is_undefined_behaviour(&self) -> bool {
        self.judgement.crash().is_some_and(|crash| crash.is_undefined_behaviour)
    }

    /// Whether both show one fault. Crashes at one line do, however they end.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let line = |found: &Self| found.finding.as_ref().or(found.judgement.crash())?.place.clone();
        match (line(self), line(other)) {
            (Some(own), Some(other)) => own == other,
            _ => self.judgement.fails_like(&other.judgement),
        }
    }

    /// The order in which failures are told.
    pub(crate) fn rank(&self) -> u8 {
        match self.judgement.verdict {
            Verdict::WrongAnswer => 0,
            Verdict::RuntimeError => 1 + u8::from(self.is_undefined_behaviour()),
            Verdict::MemoryLimit | Verdict::OutputLimit => 3,
            Verdict::TimeLimit | Verdict::Accepted | Verdict::CompileError | Verdict::JuryError => 4,
            Verdict::Unsure => 5,
        }
    }
}

impl Search<'_> {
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

    /// Asks the checked build for the line of a crash that names none.
    pub(crate) fn locate(&self, found: &mut Counterexample) -> Result<()> {
        let is_placeless = |crash: &Crash| crash.place.is_none() && matches!(crash.ending, Ending::Signalled(_));
        if found.finding.is_none()
            && found.judgement.crash().is_some_and(is_placeless)
            && let Some(checked) = self.under(&CHECKED)
        {
            found.finding = self.finding(checked.submission, &found.data.input)?;
        }
        Ok(())
    }
}
