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

/// Where a case that was to be saved is now.
pub struct SavedCase {
    pub input: PathBuf,
    pub answer: PathBuf,
    /// It was a whole case already, and is unchanged.
    pub was_there: bool,
}

impl Problem {
    /// Adds a case to found/, unless a case has that input already. Such a case gets the answer if it has none.
    ///
    /// Where a subtask is chosen, it goes among that one's. Where the problem's cases are not the user's, found/ lies in the current folder.
    pub fn save_case(&self, label: Option<&str>, input: &Blob, answer: Option<&Blob>) -> Result<SavedCase> {
        let own = self.cases.as_ref().filter(|_| self.owner == Owner::User);
        let subtask = self.chosen_subtask.as_ref().filter(|_| own.is_some());
        let folder = own.cloned().unwrap_or_default().join(subtask.map_or("found", |subtask| &subtask.name));
        let stored = match own {
            Some(_) => self.stored_inputs()?,
            None if folder.exists() => discover::scan(&folder, &[])?.cases,
            None => Vec::new(),
        };
        let is_kept = |case: &Case| case.has_answer || !(case.is_sample() || self.is_borrowed(case));
        let is_same = |case: &Case| self.load_input(&case.input).is_ok_and(|stored| stored.input.is_same_as(input));
        if let Some(case) = stored.into_iter().find(|case| is_kept(case) && is_same(case)) {
            answer.filter(|_| !case.has_answer).map_or(Ok(()), |answer| files::write(&case.answer, answer))?;
            return Ok(SavedCase { input: case.input, answer: case.answer, was_there: case.has_answer });
        }

        let digest = &input.digest()?.to_hex()[..8];
        let labels = self.round.as_ref().map(|_| self.name.as_str()).into_iter().chain(label);
        let name = labels.map(|label| plain_name(label) + "-").collect::<String>() + digest;
        let file = |name: &str, side: &str| folder.join(format!("{name}.{side}"));
        // A case of that name has since been edited, or it would have been found above.
        let is_free = |name: &String| ["in", "ans"].iter().all(|side| file(name, side).symlink_metadata().is_err());
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let name = names.find(is_free).unwrap_or_default();
        match answer {
            Some(answer) => write_pair(&folder, &name, input, answer).map(drop)?,
            None => files::write(&file(&name, "in"), input)?,
        }
        Ok(SavedCase { input: file(&name, "in"), answer: file(&name, "ans"), was_there: false })
    }
}
