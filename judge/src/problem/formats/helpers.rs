//! The helpers that lie beside a program and are named after it: `a-brute.py` for `a.cpp`.

use std::path::{Path, PathBuf};

use super::round::letter_of;
use super::settings::read_description;
use crate::base::error::Result;
use crate::base::files::{self, shown};
use crate::build::{Languages, ProgramKind, ProgramSpec};
use crate::model::{Owner, Problem};

/// What follows the program's name and a dash.
pub(crate) const BRUTE: &str = "brute";
pub(crate) const CHECK: &str = "check";
pub(crate) const INTERACTOR: &str = "interactor";
const GENERATOR: &str = "gen";
const ROLES: [&str; 4] = [BRUTE, CHECK, GENERATOR, INTERACTOR];

#[derive(Default, PartialEq)]
pub(super) struct Helpers {
    /// In the order of [`ROLES`].
    programs: [Option<PathBuf>; 4],
    description: Option<PathBuf>,
}

/// The name that a program's helpers begin with. A helper has that of its own program.
pub(crate) fn owner_of(program: &Path) -> String {
    let stem = files::stem(program);
    let owner = stem.rsplit_once('-').filter(|(owner, role)| !owner.is_empty() && ROLES.contains(role));
    owner.map_or(stem.clone(), |(owner, _)| owner.to_owned())
}

/// Whether a file is the helper of some program beside it.
pub(super) fn is_helper(path: &Path) -> bool {
    let owner = owner_of(path);
    owner != files::stem(path) && files::entries(files::folder_of(path)).iter().any(|other| files::stem(other) == owner)
}

impl Helpers {
    /// `a2.cpp` and `a-slow.py` share those of `a.cpp`. Of two in different languages, the newer is taken.
    pub(super) fn beside(program: &Path, languages: &Languages) -> Self {
        let (owner, entries) = (owner_of(program), files::entries(files::folder_of(program)));
        let owners = [Some(owner.clone()), owner.split_once('-').map(|(first, _)| first.to_owned()), letter_of(&owner)];
        let find = |ending: &str, is_fit: &dyn Fn(&Path) -> bool| {
            owners.iter().flatten().find_map(|owner| {
                let is_named = |path: &&PathBuf| files::stem(path).eq_ignore_ascii_case(&format!("{owner}{ending}"));
                let all = entries.iter().filter(is_named).filter(|path| path.is_file() && is_fit(path));
                all.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok()).cloned()
            })
        };
        let is_source = |path: &Path| languages.of(path).is_some() && path.file_name() != program.file_name();
        Self {
            programs: ROLES.map(|role| find(&format!("-{role}"), &is_source)),
            description: find("", &|path| files::extension(path) == "spec"),
        }
    }

    /// Less the brute force, which may be among those that are judged.
    pub(super) fn without_brute(mut self) -> Self {
        self.programs[0] = None;
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Gives a problem those that it lacks. One that has a reference was set by someone, who also says how it is judged.
    pub(super) fn lend_to(self, problem: &mut Problem) -> Result<()> {
        let is_open = problem.reference.is_none() && problem.owner == Owner::User && problem.archive.is_none();
        let takes_checker = is_open && !problem.comparison_is_fixed;
        // `judge listen` names an interactor before there is one.
        let [brute, check, generator, interactor] = self.programs;
        problem.interactor.take_if(|own| interactor.is_some() && own.path().is_some_and(|path| !path.exists()));
        let parts = [
            (&mut problem.reference, brute),
            (&mut problem.checker, check.filter(|_| takes_checker)),
            (&mut problem.generator, generator),
            (&mut problem.interactor, interactor.filter(|_| is_open)),
        ];
        for (part, path) in parts.into_iter().filter(|(part, _)| part.is_none()) {
            problem.origin.helpers.extend(path.clone());
            *part = path.map(|path| {
                let spec = ProgramSpec::new(shown(&path), ProgramKind::File(path), Path::new("."));
                ProgramSpec { is_contained: true, ..spec }
            });
        }
        if let Some(path) = self.description.filter(|_| problem.description.is_none()) {
            problem.description = Some(read_description(&path)?);
            problem.origin.helpers.push(path);
        }
        Ok(())
    }
}

impl Problem {
    /// Whether its reference is the brute force beside the program.
    pub(crate) fn has_brute_force(&self) -> bool {
        let path = self.reference.as_ref().and_then(ProgramSpec::path);
        self.origin.helpers.iter().any(|own| Some(&**own) == path)
    }
}

/// A site's samples of an interactive problem show what is said, and its interactor reads something else.
pub(super) fn set_exchanges_aside(problem: &mut Problem) -> Result<()> {
    let Some(description) =
        problem.description.as_ref().filter(|_| problem.interactor.as_ref().is_some_and(|own| own.is_contained))
    else {
        return Ok(());
    };
    let is_input = |path| {
        problem.read_file(path).ok()?.to_vec().ok().map(|own| description.has_layout(&String::from_utf8_lossy(&own)))
    };
    let samples = problem.small_cases()?;
    let exchanges = samples.iter().filter(|case| is_input(&case.input) == Some(false)).map(|case| case.name.clone());
    problem.exchanges = exchanges.collect();
    Ok(())
}
