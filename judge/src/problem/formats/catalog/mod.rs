//! The problems within reach, as the command line changes them.

mod choice;
mod nearest;
mod own;
mod repository;
mod subfolders;
mod submissions;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use self::nearest::Tree;
pub(crate) use self::repository::Repository;
use super::config::{Config, Preferences};
use super::round::{Round, letter_of};
use super::{Settings, archive, enclosing_package, foreign, is_package, load_folder, packages_in, statement, subtask};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::build::{Cache, Languages};
use crate::model::{OriginKind, Owner, PartialLimits, Problem};
use crate::platform::Real;

/// What the command line says about the problem.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub name: Option<String>,
    pub config: Option<PathBuf>,
    /// The user's own configuration file, which need not exist.
    pub user_config: Option<PathBuf>,
    /// The row that gets every file that it can take.
    pub language: Option<String>,
    pub cases: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    /// A checkout of Library Checker's problems.
    pub problems: Option<PathBuf>,
    pub subtask: Option<String>,
    pub settings: Settings,
    pub limits: PartialLimits,
    /// Gives the problems that come with the judge, when one of them is needed.
    pub bundled: Option<fn() -> BundledFiles>,
}

/// A judge.toml and the files of its problems, each after its path.
pub(crate) type BundledFiles = Vec<(String, &'static [u8])>;

impl Selection {
    /// The same, with the judge.toml in `folder` if there is one and no other was named.
    pub fn with_config_in(self, folder: &Path) -> Self {
        Self { config: self.config.or(Some(folder.join("judge.toml")).filter(|path| path.exists())), ..self }
    }
}

/// The problems within reach.
pub(crate) struct Catalog {
    selection: Selection,
    config: Option<Config>,
    preferences: Preferences,
    /// The current folder, read as a round.
    round: OnceLock<Round>,
    /// The same, if it holds many problems in folders.
    tree: OnceLock<Option<Tree>>,
    /// Set once all programs are to be judged on their own cases.
    repository: OnceLock<Tree>,
}

impl Catalog {
    /// Reads the judge.toml that was named, else the nearest at or above the current folder, else
    /// the nearest above `near`.
    pub(crate) fn open(selection: Selection, near: Option<&Path>) -> Result<Self> {
        let here = std::env::current_dir().cannot("find", Path::new("the current folder"))?;
        let path = selection.config.clone().or_else(|| nearest_config(&here)).or_else(|| nearest_config(near?));
        Self::with_config(selection, path)
    }

    /// Reads the nearest judge.toml at or above `folder`, whatever the current folder is.
    pub(crate) fn around(selection: Selection, folder: &Path) -> Result<Self> {
        Self::with_config(selection, nearest_config(folder))
    }

    fn with_config(selection: Selection, path: Option<PathBuf>) -> Result<Self> {
        let users = selection.user_config.as_deref().filter(|path| path.exists());
        let users = users.map_or_else(|| Ok(Preferences::default()), Config::read_users)?;
        let config = path.map(|path| Config::read(&path, Owner::User, users.clone())).transpose()?;
        let mut preferences = config.as_ref().map_or(users, |config| config.preferences.clone());
        selection.language.iter().try_for_each(|name| preferences.languages.prefer(name))?;
        Ok(Self {
            selection,
            config,
            preferences,
            round: OnceLock::new(),
            tree: OnceLock::new(),
            repository: OnceLock::new(),
        })
    }

    pub(crate) fn config_path(&self) -> Option<&Path> {
        self.config.as_ref().map(|config| config.path.as_path())
    }

    pub(crate) fn languages(&self) -> Languages {
        self.preferences.languages.clone()
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The problem for a submission, which may have no path.
    pub(crate) fn problem_for(&self, submission: Option<&Path>) -> Result<Problem> {
        self.with_flags(self.choose(submission)?, submission)
    }

    /// A problem with no cases, which has only what flags say.
    pub(crate) fn problem_of_flags(&self) -> Result<Problem> {
        self.with_flags(Problem { name: "problem".into(), ..Problem::default() }, None)
    }

    /// The problem that the command line names, or else all those of judge.toml.
    pub(crate) fn problems(&self) -> Result<Vec<Problem>> {
        let Selection { name, cases, settings, .. } = &self.selection;
        let is_one = name.is_some() || cases.is_some() || settings.reference.is_some();
        let problems = match &self.config {
            _ if is_one || enclosing_package(Path::new(".")).is_some() => vec![self.choose(None)?],
            Some(config) if config.names().next().is_some() => all(config)?,
            Some(config) => refuse!("{} has no problems; `judge init NAME` adds one", shown(&config.path)),
            None => refuse!(
                "there is no judge.toml here or above. Choose a bundled problem with -p (`judge list` shows them), \
                 start your own with `judge init NAME`, or name a submission: `judge test mine.py`."
            ),
        };
        problems.into_iter().map(|problem| self.with_flags(problem, None)).collect()
    }

    /// The problems at or under `folder`, else the packages in it, else the one that it makes by itself.
    pub(crate) fn problems_in(&self, folder: &Path) -> Result<Vec<Problem>> {
        existing_folder(folder)?;
        let mut problems = Vec::new();
        if let Some(config) = &self.config {
            let mut names = self.problems_under(folder)?;
            names.retain(|name| self.selection.name.as_deref().is_none_or(|named| named == *name));
            problems = names.into_iter().map(|name| config.problem(name)).collect::<Result<_>>()?;
        }
        if let (Some(name), true) = (&self.selection.name, problems.is_empty()) {
            refuse!("no problem `{name}` of judge.toml lies in {}; leave out -p or the folder", shown(folder));
        }
        if problems.is_empty() {
            let inside = if archive::is_archive(folder) { archive::unpacked(folder)? } else { folder.to_owned() };
            let packages = if is_package(&inside) { Vec::new() } else { packages_in(&inside) };
            problems = packages.iter().map(|package| self.bare(package)).collect::<Result<_>>()?;
        }
        if problems.is_empty() {
            problems.push(self.bare(folder)?);
        }
        let on_cases =
            |problem| self.selection.cases.iter().try_fold(problem, |own, cases| choice::on_cases(own, cases));
        problems.into_iter().map(|problem| self.with_flags(on_cases(problem)?, None)).collect()
    }

    /// judge.toml's problems, then the bundled ones that those do not hide.
    pub(crate) fn everything(&self) -> Result<Vec<Problem>> {
        let mut problems = self.config.as_ref().map(all).transpose()?.unwrap_or_default();
        let is_hidden = |problem: &Problem| self.config.as_ref().is_some_and(|config| config.has(&problem.name));
        let bundled = self.bundled()?.as_ref().map(all).transpose()?.unwrap_or_default();
        problems.extend(bundled.into_iter().filter(|problem| !is_hidden(problem)));
        Ok(problems)
    }

    fn bundled(&self) -> Result<Option<Config>> {
        let Some(files) = self.selection.bundled.map(|files| files()) else { return Ok(None) };
        let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
        let config = Cache::default().unpacked("bundled", &files)?.join("judge.toml");
        Config::read(&config, Owner::Judge, self.preferences.clone()).map(Some)
    }

    /// The problem that a folder makes with no judge.toml.
    fn bare(&self, folder: &Path) -> Result<Problem> {
        let real = existing_folder(folder)?;
        // Some of a package's cases are still to be judged by its rules.
        let has_cases_here =
            |package: &PathBuf| ["data", "tests"].iter().any(|cases| real.starts_with(package.join(cases)));
        if let Some(package) = enclosing_package(&real).filter(has_cases_here) {
            return Ok(Problem { cases: Some(real), ..self.package_at(&package)? });
        }
        let name = if real.is_file() { real.file_stem() } else { real.file_name() };
        let name = name.map_or("cases".into(), |name| name.to_string_lossy().into_owned());
        load_folder(&name, OriginKind::Folder(folder.to_owned()), folder, &self.preferences.languages)
    }

    fn with_flags(&self, mut problem: Problem, program: Option<&Path>) -> Result<Problem> {
        self.selection.settings.apply(&mut problem, Path::new("."), "--spec")?;
        problem.limits.from_flags = self.selection.limits;
        problem.unused_part = foreign::unused_part(&problem, &self.preferences.languages).or(problem.unused_part);
        problem.other_folders = program.map(|program| self.other_folders(&problem, program)).unwrap_or_default();
        statement::read(&mut problem, self.selection.statement.as_deref(), program, &self.preferences.languages)?;
        if !problem.other_folders.is_empty() && problem.round.is_none() && problem.stored_inputs()?.is_empty() {
            problem.other_folders.clear();
        }
        problem.reference = problem.reference.take().map(|reference| problem.with_grader(reference));
        self.selection.subtask.iter().try_fold(problem, |problem, name| subtask::only(problem, name))
    }
}

/// What a program is called among those of the current folder: `a` for a.cpp, and for a/main.cpp too.
fn name_in_round(program: &Path) -> Option<String> {
    let mut parts = files::short(program).iter().map(Path::new);
    let name = files::stem(parts.next()?);
    (parts.next().is_none() || letter_of(&name).is_some()).then_some(name)
}

fn nearest_config(start: &Path) -> Option<PathBuf> {
    start.real().ok()?.ancestors().map(|folder| folder.join("judge.toml")).find(|path| path.exists())
}

fn all(config: &Config) -> Result<Vec<Problem>> {
    config.names().map(|name| config.problem(name)).collect()
}

fn existing_folder(folder: &Path) -> Result<PathBuf> {
    if folder.is_file() && !archive::is_archive(folder) {
        refuse!("{} is no folder, and no .zip or .kpp archive; unpack any other kind first", shown(folder));
    }
    if !folder.exists() {
        refuse!("there is no folder {}", shown(folder));
    }
    files::absolute(folder)
}
