//! Choosing the problem that a command is about.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::config::Config;
use super::{Settings, is_settings_file, kattis, load_folder};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::suggestion;
use crate::build::{Languages, ProgramKind, ProgramSpec};
use crate::event::{EventSink, Warning};
use crate::model::{OriginKind, Owner, PartialLimits, Problem};
use crate::store::is_case_file;

/// What the command line says about the problem.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub name: Option<String>,
    pub config: Option<PathBuf>,
    pub cases: Option<PathBuf>,
    pub settings: Settings,
    pub limits: PartialLimits,
    /// Gives the judge.toml of the problems that come with the judge, when one of them is needed.
    pub bundled: Option<fn() -> Result<PathBuf>>,
}

impl Selection {
    /// The same, with the judge.toml in `folder` if there is one and no other was named.
    pub fn with_config_in(self, folder: &Path) -> Self {
        Self { config: self.config.or(Some(folder.join("judge.toml")).filter(|path| path.exists())), ..self }
    }
}

/// The problems within reach.
pub struct Catalog {
    selection: Selection,
    config: Option<Config>,
}

impl Catalog {
    /// Reads the judge.toml that was named, else the nearest at or above the current folder, else
    /// the nearest above `near`.
    pub fn open(selection: Selection, near: Option<&Path>) -> Result<Self> {
        let here = std::env::current_dir().cannot("find", Path::new("the current folder"))?;
        let path = selection.config.clone().or_else(|| nearest_config(&here)).or_else(|| nearest_config(near?));
        Self::with_config(selection, path)
    }

    /// Reads the nearest judge.toml at or above `folder`, whatever the current folder is.
    pub(crate) fn around(selection: Selection, folder: &Path) -> Result<Self> {
        Self::with_config(selection, nearest_config(folder))
    }

    fn with_config(selection: Selection, path: Option<PathBuf>) -> Result<Self> {
        let config = path.map(|path| Config::read(&path, Owner::User)).transpose()?;
        Ok(Self { selection, config })
    }

    pub fn config_path(&self) -> Option<&Path> {
        self.config.as_ref().map(|config| config.path.as_path())
    }

    pub fn languages(&self) -> Languages {
        self.config.as_ref().map_or_else(Languages::built_in, |config| config.languages.clone())
    }

    /// The problem for a submission, which may have no path.
    pub fn problem_for(&self, submission: Option<&Path>) -> Result<Problem> {
        let problem = match self.described()? {
            Some(problem) => problem,
            None => self.implied(submission)?,
        };
        self.with_flags(problem)
    }

    /// The problem that the command line names, or else all those of judge.toml.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let package = || kattis::enclosing(Path::new(".")).map(|folder| self.package_at(&folder)).transpose();
        let problems = match (self.described()?.map_or_else(package, |problem| Ok(Some(problem)))?, &self.config) {
            (Some(problem), _) => vec![problem],
            (None, Some(config)) if config.names().next().is_some() => all(config)?,
            (None, Some(config)) => refuse!("{} has no problems; `judge init NAME` adds one", shown(&config.path)),
            (None, None) => refuse!(
                "there is no judge.toml here or above. Choose a bundled problem with -p (`judge list` shows them), \
                 start your own with `judge init NAME`, or name a submission: `judge test mine.py`."
            ),
        };
        problems.into_iter().map(|problem| self.with_flags(problem)).collect()
    }

    /// The problems at or under `folder`, else the packages in it, else the one that it makes by itself.
    pub fn problems_in(&self, folder: &Path) -> Result<Vec<Problem>> {
        let real = existing_folder(folder)?;
        let mut problems = Vec::new();
        if let Some(config) = &self.config {
            let is_inside = |name: &&str| config.folder_of(name).canonicalize().is_ok_and(|own| own.starts_with(&real));
            let is_named = |name: &&str| self.selection.name.as_deref().is_none_or(|named| named == *name);
            problems = config
                .names()
                .filter(is_inside)
                .filter(is_named)
                .map(|name| config.problem(name))
                .collect::<Result<_>>()?;
        }
        if let (Some(name), true) = (&self.selection.name, problems.is_empty()) {
            refuse!("no problem `{name}` of judge.toml lies in {}; leave out -p or the folder", shown(folder));
        }
        if problems.is_empty() && !kattis::is_package(folder) {
            let packages = files::entries(folder).into_iter().filter(|inner| kattis::is_package(inner));
            problems = packages.map(|package| self.bare(&package)).collect::<Result<_>>()?;
        }
        if problems.is_empty() {
            problems.push(self.bare(folder)?);
        }
        problems.into_iter().map(|problem| self.with_flags(problem)).collect()
    }

    /// judge.toml's problems, then the bundled ones that those do not hide.
    pub fn everything(&self) -> Result<Vec<Problem>> {
        let mut problems = self.config.as_ref().map(all).transpose()?.unwrap_or_default();
        let is_hidden = |problem: &Problem| self.config.as_ref().is_some_and(|config| config.has(&problem.name));
        let bundled = self.bundled()?.as_ref().map(all).transpose()?.unwrap_or_default();
        problems.extend(bundled.into_iter().filter(|problem| !is_hidden(problem)));
        Ok(problems)
    }

    /// The submissions that were typed, and those in any typed folders, each group with its problem.
    pub fn submissions(
        &self,
        typed: &[OsString],
        events: &mut dyn EventSink,
    ) -> Result<Vec<(Problem, Vec<ProgramSpec>)>> {
        let mut specs = Vec::new();
        for word in typed {
            let spec = ProgramSpec::typed(word)?;
            match &spec.kind {
                ProgramKind::File(folder) if folder.is_dir() => {
                    specs.extend(self.submissions_in(folder, typed.len(), events)?)
                }
                _ => specs.push(spec),
            }
        }
        let mut groups: Vec<(Problem, Vec<ProgramSpec>)> = Vec::new();
        // A class has many files in one folder, and loading a problem for each would be slow.
        let mut group_of_folder = HashMap::new();
        for spec in specs {
            let folder = spec
                .path()
                .and_then(|path| path.canonicalize().ok())
                .map(|path| if path.is_dir() { path } else { files::folder_of(&path).to_owned() });
            let group = match group_of_folder.get(&folder) {
                Some(&group) => group,
                None => {
                    let problem = self.problem_for(spec.path())?;
                    let is_it =
                        |(known, _): &(Problem, _)| (&known.name, &known.folder) == (&problem.name, &problem.folder);
                    let group = groups.iter().position(is_it).unwrap_or(groups.len());
                    groups.extend((group == groups.len()).then(|| (problem, Vec::new())));
                    *group_of_folder.entry(folder).or_insert(group)
                }
            };
            let (problem, members) = &mut groups[group];
            members.push(problem.as_submission(spec));
        }
        Ok(groups)
    }

    /// `arguments` counts all that was typed, this folder too.
    fn submissions_in(&self, folder: &Path, arguments: usize, events: &mut dyn EventSink) -> Result<Vec<ProgramSpec>> {
        if kattis::enclosing(folder).is_some()
            && let examples @ [_, ..] = &self.problem_for(Some(folder))?.examples_at(folder)[..]
        {
            return Ok(examples.to_vec());
        }
        let (mut found, mut passed_over) = ProgramSpec::search_all(folder, &self.languages())?;
        passed_over.retain(|(path, _)| !holds_only_cases(path));
        if !passed_over.is_empty() {
            events.warn(Warning::NotSubmissions(passed_over));
        }
        if found.is_empty() {
            refuse!("there are no source files in {}; for a folder of cases, pass --cases", shown(folder));
        }
        // Beside other arguments, names from inside the folder could be ambiguous.
        for spec in found.iter_mut().filter(|_| arguments > 1) {
            spec.name = shown(&folder.join(&spec.name));
        }
        Ok(found)
    }

    fn bundled(&self) -> Result<Option<Config>> {
        self.selection.bundled.map(|unpack| Config::read(&unpack()?, Owner::Judge)).transpose()
    }

    fn described(&self) -> Result<Option<Problem>> {
        let Selection { name, cases, settings, .. } = &self.selection;
        Ok(Some(match (name, cases) {
            (Some(name), _) => self.named(name)?,
            (None, Some(folder)) => self.bare(folder)?,
            // Whatever cases lie around belong to some other problem.
            _ if settings.reference.is_some() && (settings.description.is_some() || settings.generator.is_some()) => {
                Problem { name: "problem".into(), origin: OriginKind::Flags.into(), ..Problem::default() }
            }
            _ if settings.reference.is_some() => self.bare(Path::new("."))?,
            _ => return Ok(None),
        }))
    }

    fn named(&self, name: &str) -> Result<Problem> {
        if let Some(config) = self.config.as_ref().filter(|config| config.has(name)) {
            return config.problem(name);
        }
        let bundled = self.bundled()?;
        if let Some(bundled) = bundled.as_ref().filter(|bundled| bundled.has(name)) {
            return bundled.problem(name);
        }
        let names = self.config.iter().chain(&bundled).flat_map(Config::names);
        refuse!("there is no problem `{name}`.{} `judge list` shows them all.", suggestion(name, names))
    }

    fn implied(&self, submission: Option<&Path>) -> Result<Problem> {
        if let Some(package) = submission.and_then(kattis::enclosing).or_else(|| kattis::enclosing(Path::new("."))) {
            return self.package_at(&package);
        }
        let Some(config) = &self.config else { return self.bare(Path::new(".")) };
        let folders: Vec<(PathBuf, &str)> =
            config.names().filter_map(|name| Some((config.folder_of(name).canonicalize().ok()?, name))).collect();
        let submission = submission.and_then(|path| path.canonicalize().ok()).unwrap_or_default();
        let holder =
            folders.iter().filter(|(folder, _)| submission.starts_with(folder)).max_by_key(|(folder, _)| folder);
        if let Some(name) = holder.map(|(_, name)| *name).or(config.default_problem()) {
            return config.problem(name);
        }
        // The cases of the current folder must not be a mixture of several problems' cases.
        let here = files::absolute(Path::new("."))?;
        match folders.iter().filter(|(folder, _)| folder.starts_with(&here)).map(|(_, name)| *name).collect::<Vec<_>>()
            [..]
        {
            [] => self.bare(Path::new(".")),
            [only] => config.problem(only),
            ref several => refuse!(
                "choose a problem with -p, or set default-problem in {}: {}",
                shown(&config.path),
                several.join(", ")
            ),
        }
    }

    /// A package as judge.toml has it, if it does.
    fn package_at(&self, real: &Path) -> Result<Problem> {
        let listed = self.config.as_ref().and_then(|config| {
            let name =
                config.names().find(|name| config.folder_of(name).canonicalize().is_ok_and(|own| own == real))?;
            Some(config.problem(name))
        });
        listed.unwrap_or_else(|| self.bare(real))
    }

    /// The problem that a folder makes with no judge.toml.
    fn bare(&self, folder: &Path) -> Result<Problem> {
        let real = existing_folder(folder)?;
        // Some of a package's cases are still to be judged by its rules.
        if let Some(package) = kattis::enclosing(&real).filter(|package| real.starts_with(package.join("data"))) {
            return Ok(Problem { cases: Some(real), ..self.package_at(&package)? });
        }
        let name = real.file_name().map_or("cases".into(), |name| name.to_string_lossy().into_owned());
        load_folder(&name, OriginKind::Folder(folder.to_owned()), folder, &self.languages())
    }

    fn with_flags(&self, mut problem: Problem) -> Result<Problem> {
        self.selection.settings.apply(&mut problem, Path::new("."), "--spec")?;
        problem.limits.from_flags = self.selection.limits;
        if let (Some(_), Some(folder)) = (&self.selection.name, &self.selection.cases) {
            existing_folder(folder)?;
            return Ok(problem.on_other_cases(folder.clone()));
        }
        Ok(problem)
    }
}

/// Whether it is a case file or a problem's settings, or a folder with nothing else.
fn holds_only_cases(path: &Path) -> bool {
    let inside = files::entries(path);
    if inside.is_empty() {
        return path.is_file() && (is_case_file(path) || is_settings_file(path) || path.ends_with("judge.toml"));
    }
    !path.is_symlink() && inside.iter().all(|path| files::is_hidden(path) || holds_only_cases(path))
}

fn nearest_config(start: &Path) -> Option<PathBuf> {
    start.canonicalize().ok()?.ancestors().map(|folder| folder.join("judge.toml")).find(|path| path.exists())
}

fn all(config: &Config) -> Result<Vec<Problem>> {
    config.names().map(|name| config.problem(name)).collect()
}

fn existing_folder(folder: &Path) -> Result<PathBuf> {
    if !folder.is_dir() {
        refuse!("there is no folder {}", shown(folder));
    }
    files::absolute(folder)
}
