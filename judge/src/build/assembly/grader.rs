//! A grader: the setter's files that are built together with each submission, and that call it.

use std::path::{Path, PathBuf};

use super::{Assembly, Parts, language_of_file, text_of};
use crate::base::files;
use crate::build::{Languages, java};

impl Assembly {
    /// Those of the grader's files that are in `language`, or in none, as headers are. `None` if it has no source there.
    pub(crate) fn grader_parts(&self, language: &str, languages: &Languages) -> Option<Parts> {
        let of = |path: &Path| language_of_file(path, path, languages);
        let own = self.grader.iter().filter(|path| of(path).is_none_or(|own| own == language));
        let named = |path: &PathBuf| Some((path.file_name()?.into(), path.clone()));
        own.clone().any(|path| of(path).is_some()).then(|| own.filter_map(named).collect())
    }
}

/// What a submission's file has to be called for a grader to find it: Python's is the module `solution`, and Java's is
/// named after its class.
pub(crate) fn name_for_grader(source: &Path) -> PathBuf {
    match files::extension(source).as_str() {
        "java" => java_file_name(source),
        extension => format!("solution.{extension}").into(),
    }
}

/// The name of a Java source's public class, or else of the one with `main`, or else of its first.
pub(crate) fn java_file_name(source: &Path) -> PathBuf {
    format!("{}.java", java::names(&text_of(source)).leading).into()
}
