//! What lies beside a program that the user has named: its editor's cases, and its helpers.
//!
//! Students' folders have such files too. So they count only in the current folder, or where nothing else could judge it.

use std::path::Path;

use super::Catalog;
use crate::base::error::Result;
use crate::base::files;
use crate::base::text::shell_word;
use crate::build::ProgramSpec;
use crate::model::{Owner, Problem};
use crate::platform::Real;
use crate::problem::formats::borrowed::Kept;
use crate::problem::formats::helpers::{self, Helpers, owner_of};
use crate::problem::formats::round::Round;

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
