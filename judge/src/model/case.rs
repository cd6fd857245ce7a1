//! A stored case, an input with its answer, and what one case can change about judging.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Comparison;
use crate::base::blob::Blob;
use crate::base::files;

/// The files of a stored case.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path from the folder of cases, without its extension.
    pub name: String,
    pub input: PathBuf,
    /// Where the answer is, or belongs.
    pub answer: PathBuf,
    pub has_answer: bool,
    /// Whether the answer is reached through a link, and so may really lie elsewhere.
    pub is_linked: bool,
    /// With none, the problem's hold.
    pub options: Option<Arc<CaseOptions>>,
}

impl Case {
    /// A sample's answer comes from the statement, never from the reference.
    pub(crate) fn is_sample(&self) -> bool {
        let in_folder = |folder: &Path| ["sample", "samples"].contains(&files::stem(folder).to_lowercase().as_str());
        Path::new(&self.name).ancestors().skip(1).any(in_folder) || in_folder(files::folder_of(&self.input))
    }
}

/// An input and its answer, as programs get them.
#[derive(Clone, Debug)]
pub struct CaseData {
    pub input: Blob,
    /// With none, the program is only held to its limits and to ending well.
    pub answer: Option<Blob>,
    /// With none, the problem's hold.
    pub options: Option<Arc<CaseOptions>>,
}

impl CaseData {
    /// For an input that is no stored case.
    pub fn fresh(input: Blob, answer: Option<Blob>) -> Self {
        Self { input, answer, options: None }
    }
}

/// An input or an output that the problem's own validators have to accept, or to reject.
#[derive(Clone, Debug)]
pub struct ValidatorTest {
    pub case: Case,
    /// With none, it is the input that is tested.
    pub output: Option<PathBuf>,
    pub is_valid: bool,
}

/// What a single case adds to its problem's way of judging.
#[derive(Clone, Debug, Default)]
pub struct CaseOptions {
    /// For the submission.
    pub args: Vec<String>,
    pub validator_args: ValidatorArgs,
    /// For the checker or the interactor.
    pub checker_args: Vec<String>,
    /// Takes the place of the problem's.
    pub comparison: Option<Comparison>,
    /// The most that the case can score, if that is known.
    pub max_score: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl CaseOptions {
    /// The arguments for the validator at `path`, which is named with or without its extension.
    pub(crate) fn for_validator(&self, path: &Path) -> impl Iterator<Item = &String> {
        let ValidatorArgs { for_all, by_name } = &self.validator_args;
        let own = by_name.iter().find(|(name, _)| path.ends_with(name) || files::stem(path) == **name);
        own.map_or(for_all, |(_, args)| args).iter().chain(&self.args)
    }
}
