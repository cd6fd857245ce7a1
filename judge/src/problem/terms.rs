//! What a single case adds to its problem's way of judging. Only Kattis packages set any of it.

use std::collections::BTreeMap;
use std::path::Path;

use super::Comparison;
use crate::base::files;

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    /// For the submission.
    pub args: Vec<String>,
    pub validator_args: ValidatorArgs,
    /// For the checker or the interactor.
    pub checker_args: Vec<String>,
    /// Takes the place of the problem's.
    pub comparison: Option<Comparison>,
    /// The most that the case can score, if that is known.
    pub worth: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ValidatorArgs {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl Terms {
    /// The arguments for the validator at `path`, which is named with or without its extension.
    pub(crate) fn for_validator(&self, path: &Path) -> impl Iterator<Item = &String> {
        let ValidatorArgs { for_all, by_name } = &self.validator_args;
        let own = by_name.iter().find(|(name, _)| path.ends_with(name) || files::stem(path) == **name);
        own.map_or(for_all, |(_, args)| args).iter().chain(&self.args)
    }
}
