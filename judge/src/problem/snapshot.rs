//! Writing cases and proposing answers, in an order that a kill at any moment cannot spoil.

use std::path::{Path, PathBuf};

use super::Case;
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::files::{self, Draft};

/// Writes `NAME.in` and `NAME.ans` in `folder`, and returns the input's path.
///
/// The input goes first and comes back last, so no input ever lies beside another's answer.
pub(crate) fn write_pair(folder: &Path, name: &str, input: &Blob, answer: &Blob) -> Result<PathBuf> {
    let (input_path, answer_path) = (folder.join(format!("{name}.in")), folder.join(format!("{name}.ans")));
    let (input, answer) = (Draft::begin(&input_path)?.fill(input)?, Draft::begin(&answer_path)?.fill(answer)?);
    files::remove(&proposal_beside(&answer_path))?;
    files::remove(&input_path)?;
    answer.publish()?;
    input.publish()?;
    Ok(input_path)
}

fn proposal_beside(answer: &Path) -> PathBuf {
    answer.with_added_extension("new")
}

impl Case {
    pub(crate) fn proposal(&self) -> PathBuf {
        proposal_beside(&self.answer)
    }

    /// Whether the input or the answer was edited after the proposal was made, which then no longer applies.
    pub(crate) fn proposal_is_stale(&self) -> bool {
        let modified = |path: &Path| path.metadata().and_then(|meta| meta.modified()).ok();
        modified(&self.input).max(modified(&self.answer)) > modified(&self.proposal())
    }

    pub(crate) fn accept_proposal(&self) -> Result<()> {
        std::fs::rename(self.proposal(), &self.answer).cannot("replace", &self.answer)
    }
}
