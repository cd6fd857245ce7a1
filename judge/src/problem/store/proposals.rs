//! Answers that the reference proposes, each in a file beside the accepted one.

use std::path::{Path, PathBuf};

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files;
use crate::model::event::{EventSink, Warning};
use crate::model::{Case, Problem};

/// Proposes the reference's output, if it is `differing` from the answer, and else withdraws any proposal.
pub(crate) fn update(problem: &Problem, case: &Case, differing: Option<&Blob>) -> Result<()> {
    if let Some(output) = differing.filter(|_| !case.is_sample()) {
        if !problem.can_store(output) {
            refuse!(
                "this output is not plain text with LF after each line, so it can be an answer only with raw = true"
            );
        }
        files::write(&case.proposal(), output)
    } else if case.proposal().exists() {
        case.reject_proposal()
    } else {
        Ok(())
    }
}

/// The cases with a proposal that still applies. Outdated proposals are removed.
pub(crate) fn pending(problem: &Problem, events: &mut dyn EventSink) -> Result<Vec<Case>> {
    let mut pending = Vec::new();
    for case in problem.stored_inputs()?.into_iter().filter(|case| case.proposal().exists()) {
        if case.is_sample() {
            events.warn(Warning::ProposalForSample(case.proposal()));
        } else if case.proposal_is_stale() {
            events.warn(Warning::StaleProposal(case.proposal()));
            case.reject_proposal()?;
        } else {
            pending.push(case);
        }
    }
    Ok(pending)
}

pub(super) fn proposal_beside(answer: &Path) -> PathBuf {
    answer.with_added_extension("new")
}

impl Case {
    pub fn proposal(&self) -> PathBuf {
        proposal_beside(&self.answer)
    }

    /// Whether the input or the answer was edited after the proposal was made, which then no longer applies.
    fn proposal_is_stale(&self) -> bool {
        let modified = |path: &Path| path.metadata().and_then(|meta| meta.modified()).ok();
        modified(&self.input).max(modified(&self.answer)) > modified(&self.proposal())
    }

    pub fn accept_proposal(&self) -> Result<()> {
        crate::platform::rename(self.proposal(), &self.answer).cannot("replace", &self.answer)
    }

    pub fn reject_proposal(&self) -> Result<()> {
        files::remove(&self.proposal())
    }
}
