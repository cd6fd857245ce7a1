//! What lies beside a program that the user has named: its editor's cases, and its helpers.
//!
//! Students' folders have such files too. So they count only in the current folder, or where nothing else could judge it.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Catalog;
use super::nearest::has_helpers_name;
use crate::base::error::Result;
use crate::base::files;
use crate::base::text::shell_word;
use crate::build::ProgramSpec;
use crate::model::{CaseSource, OriginKind, Owner, Problem};
use crate::platform::Real;
use crate::problem::formats::borrowed::Kept;
use crate::problem::formats::helpers::{self, Helpers, owner_of};
use crate::problem::formats::round::{Round, is_for_cases, is_named_after};
use crate::problem::store::{all_cases, has_case_extension};

/// A subfolder is looked into this far for programs of its own, as in `old/abc100/a/main.cpp`.
const DEEPEST_SOURCE: usize = 3;

impl Catalog {
    /// [`Self::problem_for`] a program that was named by itself, and not found in a folder.
    pub(crate) fn problem_for_own(&self, program: Option<&Path>) -> Result<Problem> {
        let Some(program) = program.filter(|path| path.is_file()) else { return self.problem_for(program) };
        let is_here = files::folder_of(program).real().ok() == Path::new(".").real().ok();
        let is_chosen = self.selection.name.is_some() || self.selection.cases.is_some();
        let chosen = self.choose(Some(program));
        let has_cases = || chosen.as_ref().is_ok_and(|own| own.stored_inputs().is_ok_and(|cases| !cases.is_empty()));
        let mut problem = match Kept::of(program).filter(|_| !is_chosen && (is_here || !has_cases())) {
            Some(kept) => self.with_kept(kept, program)?,
            None => chosen?,
        };
        let is_set = problem.reference.is_some() || is_chosen;
        if is_here || !is_set {
            Helpers::beside(program, &self.preferences.languages).lend_to(&mut problem)?;
        }

        let mut problem = self.with_flags(problem, Some(program))?;

        let parts = [&problem.reference, &problem.checker, &problem.generator, &problem.interactor];
        let is_kept =
            |path: &Path| parts.iter().copied().flatten().any(|own| own.is_contained && own.path() == Some(path));
        let has_own_description = self.selection.settings.description.is_none();
        let mut found = problem.origin.helpers.clone();
        found.retain(|path| is_kept(path) || (has_own_description && files::extension(path) == "spec"));
        problem.origin.helpers = found;
        if let Some(missing) = problem.interactor.as_ref().and_then(ProgramSpec::path).filter(|path| !path.exists())
            && problem.reference.is_none()
        {
            let stub = format!("judge stub interactor {} --spec 'WHAT IS HIDDEN'", shell_word(files::short(program)));
            problem.unused_part =
                Some(format!("it is interactive, and there is no {} yet. Start one: {stub}", files::shown(missing)));
        }
        helpers::set_exchanges_aside(&mut problem).map(|()| problem)
    }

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

    /// The problem that a program lies in or is named after, or else one of its own, with its editor's cases.
    fn with_kept(&self, kept: Kept, program: &Path) -> Result<Problem> {
        let known = self.holder_of(Some(program))?.or_else(|| self.namesake(Some(program)).ok()?);
        let mut problem = match known {
            Some(problem) if problem.owner != Owner::User || problem.reference.is_some() => return Ok(problem),
            Some(problem) => problem,
            None => {
                let (folder, name) = (files::folder_of(program), owner_of(program));
                let part = Round::read(folder, &self.preferences.languages).part(&name, kept.is_one_of_several);
                Problem { name, round: Some(part), ..self.bare(folder)? }
            }
        };
        kept.lend_to(&mut problem).map(|()| problem)
    }
}
