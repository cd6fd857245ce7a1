//! Writing cases, in an order that a kill at any moment cannot spoil.

use std::path::{Path, PathBuf};

use super::discover;
use super::proposals::proposal_beside;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files::{self, AtomicFile};
use crate::base::text::plain_name;
use crate::model::{Case, Owner, Problem};

/// Writes `NAME.in` and `NAME.ans` in `folder`, and returns the input's path.
///
/// The input goes first and comes back last, so no input ever lies beside another's answer.
pub(crate) fn write_pair(folder: &Path, name: &str, input: &Blob, answer: &Blob) -> Result<PathBuf> {
    let (input_path, answer_path) = (folder.join(format!("{name}.in")), folder.join(format!("{name}.ans")));
    let (input, answer) =
        (AtomicFile::begin(&input_path)?.fill(input)?, AtomicFile::begin(&answer_path)?.fill(answer)?);
    files::remove(&proposal_beside(&answer_path))?;
    files::remove(&input_path)?;
    answer.publish()?;
    input.publish()?;
    Ok(input_path)
}

impl Problem {
    /// Adds a case to found/, unless a case has that input already, and returns the input's path.
    ///
    /// Where the problem's cases are not the user's, found/ lies in the current folder.
    pub(crate) fn save_case(&self, label: Option<&str>, input: &Blob, answer: &Blob) -> Result<PathBuf> {
        let own = self.cases.as_ref().filter(|_| self.owner == Owner::User);
        let folder = own.cloned().unwrap_or_default().join("found");
        let searched = own.unwrap_or(&folder);
        let stored = if searched.exists() { discover::scan(searched)?.cases } else { Vec::new() };
        let is_same = |case: &Case| self.load_input(&case.input).is_ok_and(|stored| stored.input.is_same_as(input));
        if let Some(case) = stored.into_iter().find(|case| case.has_answer && is_same(case)) {
            return Ok(case.input);
        }
        let digest = &input.digest()?.to_hex()[..8];
        let name = label.map_or_else(|| digest.to_owned(), |label| format!("{}-{digest}", plain_name(label)));
        // A case of that name has since been edited, or it would have been found above.
        let is_taken = |name: &str| {
            ["in", "ans"].iter().any(|side| folder.join(format!("{name}.{side}")).symlink_metadata().is_ok())
        };
        let mut free = name.clone();
        for number in 2.. {
            if !is_taken(&free) {
                break;
            }
            free = format!("{name}-{number}");
        }
        write_pair(&folder, &free, input, answer)
    }
}
