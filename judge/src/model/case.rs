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

/// What the name of a case begins with, if the user has given its answer for an input that split programs.
pub(crate) const RULED: &str = "ruled";

impl Case {
    pub(crate) fn is_ruling(&self) -> bool {
        files::stem(&self.input).split('-').any(|word| word == RULED)
            && files::folder_of(&self.input).ends_with("found")
    }

    /// A sample's answer comes from the statement, never from the reference.
    pub(crate) fn is_sample(&self) -> bool {
        let mut folders = Path::new(&self.name).ancestors().skip(1).chain([files::folder_of(&self.input)]);
        let name = files::stem(&self.input).to_lowercase();
        let is_named_so =
            name.split(|own: char| !own.is_alphabetic()).any(|word| ["sample", "example"].contains(&word));
        self.is_public() || is_named_so || folders.any(|folder| is_for_samples(&files::stem(folder)))
    }

    /// Whether the problem itself marks it as one that contestants may see. `secret/samples/1` is not.
    pub(crate) fn is_public(&self) -> bool {
        self.name.split_once('/').is_some_and(|(top, _)| is_for_samples(top))
            || self.options.as_ref().is_some_and(|own| own.is_sample)
    }
}

fn is_for_samples(folder: &str) -> bool {
    ["sample", "samples"].contains(&folder.to_lowercase().as_str())
}

/// An input and its answer, as programs get them.
#[derive(Clone, Debug)]
pub(crate) struct CaseData {
    pub input: Blob,
    /// With none, the program is only held to its limits and to ending well.
    pub answer: Option<Blob>,
    /// With none, the problem's hold.
    pub options: Option<Arc<CaseOptions>>,
}

impl CaseData {
    /// For an input that is no stored case.
    pub(crate) fn fresh(input: Blob, answer: Option<Blob>) -> Self {
        Self { input, answer, options: None }
    }
}

/// An input or an output that the problem's own validators have to accept, or to reject.
#[derive(Clone, Debug)]
pub struct ValidatorTest {
    pub case: Case,
    /// What the input validators must say of it, if they are tested.
    pub is_input_valid: Option<bool>,
    /// An output, and whether the checker must accept it.
    pub output: Option<(PathBuf, bool)>,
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
    /// Where a case's score is a share of its worth, from 0 to 1: the checker's points for all of it.
    pub full_points: Option<f64>,
    /// Whether it is a sample, whichever folder it is in.
    pub is_sample: bool,
    /// Set where its input was cut off. Its answer then goes further than the input, or less far.
    pub cut: Option<Cut>,
}

/// What is left of a file of tests that ends in `...`.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The tests that are there to their end.
    pub whole: usize,
    pub count: usize,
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
