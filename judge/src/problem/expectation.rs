//! A problem's own submissions, each in a folder that says how it must fare.

use super::Problem;
use crate::base::error::Result;
use crate::base::files;
use crate::program::{Languages, Recipe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expectation {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Expectation {
    const FOLDERS: [(&str, Self); 4] = [
        ("accepted", Self::Accepted),
        ("wrong_answer", Self::WrongAnswer),
        ("time_limit_exceeded", Self::TimeLimitExceeded),
        ("run_time_error", Self::RunTimeError),
    ];
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// Named by its path from submissions/.
    pub recipe: Recipe,
    /// `None` in a folder whose name means nothing to the judge.
    pub expectation: Option<Expectation>,
}

impl Problem {
    pub(crate) fn examples(&self, languages: &Languages) -> Result<Vec<Example>> {
        let Some(folder) =
            self.folder.as_ref().map(|folder| folder.join("submissions")).filter(|folder| folder.is_dir())
        else {
            return Ok(Vec::new());
        };
        let example = |recipe: Recipe| {
            let mut folders = Expectation::FOLDERS.into_iter();
            let expectation = folders
                .find(|(name, _)| recipe.name.split('/').next() == Some(name))
                .map(|(_, expectation)| expectation);
            Example { recipe, expectation }
        };
        Ok(Recipe::search(&files::absolute(&folder)?, languages)?.into_iter().map(example).collect())
    }
}
