//! The subfolders whose cases are not those of a program, such as an earlier contest's.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Catalog;
use super::nearest::has_helpers_name;
use crate::base::files;
use crate::model::{CaseSource, OriginKind, Problem};
use crate::platform::Real;
use crate::problem::formats::round::{is_for_cases, is_named_after};
use crate::problem::store::{all_cases, has_case_extension};

/// A subfolder is looked into this far for programs of its own, as in `old/abc100/a/main.cpp`.
const DEEPEST_SOURCE: usize = 3;

impl Catalog {
    /// Among loose cases, the subfolders that have both cases and programs of their own.
    pub(super) fn other_folders(&self, problem: &Problem, program: &Path) -> Vec<PathBuf> {
        let is_loose =
            matches!((&problem.origin.kind, &problem.case_source), (OriginKind::Folder(_), CaseSource::Discovered));
        let Some(top) = problem.cases.as_deref().filter(|_| is_loose && self.selection.cases.is_none()) else {
            return Vec::new();
        };
        // A program in a subfolder may be a student's, and a class has one set of cases.
        if problem.round.is_none() && files::folder_of(program).real().ok() != top.real().ok() {
            return Vec::new();
        }
        let names = [files::stem(program), problem.name.clone()];
        let is_own = |folder: &Path| {
            let name = files::stem(folder).to_lowercase();
            is_for_cases(&name) || names.iter().any(|own| is_named_after(&own.to_lowercase(), &name))
        };
        let is_source = |path: PathBuf| {
            !has_case_extension(&path)
                && self.preferences.languages.of(&path).is_some()
                && !has_helpers_name(path.strip_prefix(top).unwrap_or(&path))
        };
        let is_anothers = |folder: &PathBuf| {
            let mut near =
                WalkDir::new(folder).max_depth(DEEPEST_SOURCE).into_iter().flatten().map(DirEntry::into_path);
            near.any(is_source) && all_cases(folder).is_ok_and(|cases| !cases.is_empty())
        };
        let mut folders = files::entries(top);
        folders.retain(|own| !has_case_extension(own) && own.is_dir() && !files::is_hidden(own) && !is_own(own));
        folders.retain(is_anothers);
        folders
    }
}
