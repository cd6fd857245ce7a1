//! The few small cases that show what a problem's inputs and answers are like.

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::model::{Case, Problem};

/// Of more cases, only the first are looked at.
const MOST_CASES: usize = 200;
const LARGEST_SAMPLE: ByteSize = ByteSize::new(64 << 10);

/// Folders of these names hold only cases. The rest of their problem lies one folder up.
pub(crate) const CASE_FOLDERS: [&str; 9] =
    ["sample", "samples", "test", "tests", "testcases", "testdata", "data", "in", "input"];

impl Problem {
    /// [`Self::small_cases`], less those that are cut off.
    pub(crate) fn samples(&self) -> Result<Vec<Case>> {
        let is_cut = |case: &Case| self.read_file(&case.input).is_ok_and(|input| self.whole_tests(&input).is_some());
        Ok(self.small_cases()?.into_iter().filter(|case| !is_cut(case)).collect())
    }

    /// The samples, or else the other small cases. What a search has found shows nothing about the problem.
    pub(in crate::problem) fn small_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.stored_inputs()?;
        if cases.iter().any(Case::is_sample) {
            cases.retain(Case::is_sample);
        }
        cases.retain(|case| !Path::new(&case.name).starts_with("found"));
        Ok(cases.into_iter().take(MOST_CASES).filter(|case| is_small(&case.input)).collect())
    }

    pub fn sample_inputs(&self) -> Result<Vec<String>> {
        inputs_of(&self.samples()?)
    }

    pub(in crate::problem) fn small_inputs(&self) -> Result<Vec<String>> {
        inputs_of(&self.small_cases()?)
    }

    /// Those that are small, and are text.
    pub(crate) fn sample_answers(&self) -> Result<Vec<String>> {
        Ok(self.samples()?.iter().filter_map(|case| files::read_text(&case.answer, LARGEST_SAMPLE).ok()).collect())
    }

    /// Where its statement and its settings may lie.
    pub(crate) fn own_folders(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let holds_cases = CASE_FOLDERS.contains(&files::stem(folder).to_lowercase().as_str());
        [folder.clone()].into_iter().chain(holds_cases.then(|| files::folder_of(folder).to_owned())).collect()
    }
}

fn inputs_of(cases: &[Case]) -> Result<Vec<String>> {
    cases.iter().map(|case| files::read_text(&case.input, LARGEST_SAMPLE)).collect()
}

fn is_small(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() <= LARGEST_SAMPLE.bytes())
}
