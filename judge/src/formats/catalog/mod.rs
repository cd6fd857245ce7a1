//! Choosing the problem that a command is about.

mod submissions;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::config::{Config, Preferences};
use super::round::{Round, letter_of};
use super::{Settings, archive, enclosing_package, is_package, load_folder, packages_in, subtask};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::suggestion;
use crate::build::Languages;
use crate::model::{OriginKind, Owner, PartialLimits, Problem};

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
    pub subtask: Option<String>,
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
    preferences: Preferences,
    /// The current folder, read as a round.
    round: OnceCell<Round>,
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
        let users = selection.user_config.as_deref().filter(|path| path.exists());
        let users = users.map_or_else(|| Ok(Preferences::default()), Config::read_users)?;
        let config = path.map(|path| Config::read(&path, Owner::User, users.clone())).transpose()?;
        let mut preferences = config.as_ref().map_or(users, |config| config.preferences.clone());
        selection.language.iter().try_for_each(|name| preferences.languages.prefer(name))?;
        Ok(Self { selection, config, preferences, round: OnceCell::new() })
    }

    pub fn config_path(&self) -> Option<&Path> {
        self.config.as_ref().map(|config| config.path.as_path())
    }

    pub fn languages(&self) -> Languages {
        self.preferences.languages.clone()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The problem for a submission, which may have no path.
    pub fn problem_for(&self, submission: Option<&Path>) -> Result<Problem> {
        let problem = match self.described()? {
            Some(problem) => problem,
            None => self.implied(submission)?,
        };
        if let (OriginKind::Flags, Some(name)) = (&problem.origin.kind, submission.and_then(name_in_round))
            && let Ok(Some(named)) = self.in_round(&name)
        {
            return self.with_flags(named);
        }
        let is_whole_folder = matches!(&problem.origin.kind, OriginKind::Folder(folder) if folder == Path::new("."));
        let program = submission
            .filter(|_| is_whole_folder && self.selection.cases.is_none() && problem.round.is_none())
            .and_then(name_in_round);
        self.with_flags(program.and_then(|program| self.part_of_round(&problem, &program)).unwrap_or(problem))
    }

    /// [`Self::problem_for`], for a search. `--reference` alone means the current folder, but where that has no
    /// description, the samples to guess one from are those of the submission's own problem.
    pub fn problem_to_search(&self, submission: Option<&Path>) -> Result<Problem> {
        let problem = self.problem_for(submission)?;
        let is_by_default = self.selection.name.is_none() && self.selection.cases.is_none() && problem.round.is_none();
        if !is_by_default
            || problem.can_make_inputs()
            || problem.can_validate()
            || !matches!(problem.origin.kind, OriginKind::Folder(_))
        {
            return Ok(problem);
        }
        match self.implied(submission) {
            Ok(own) if matches!(own.origin.kind, OriginKind::Config(_)) && !own.can_make_inputs() => {
                self.with_flags(own)
            }
            _ => Ok(problem),
        }
    }

    /// The problem that a letter, or a program of a round, stands for.
    fn in_round(&self, name: &str) -> Result<Option<Problem>> {
        match self.by_letter(name)? {
            Some(problem) => Ok(Some(problem)),
            None => Ok(self.part_of_round(&self.bare(Path::new("."))?, name)),
        }
    }

    /// The problem of one program, if the `whole` current folder has the cases of several.
    fn part_of_round(&self, whole: &Problem, program: &str) -> Option<Problem> {
        if whole.owner != Owner::User {
            return None;
        }
        let round = self.round.get_or_init(|| Round::read(Path::new("."), &self.preferences.languages));
        let (name, part) = round.part_of(program)?;
        Some(Problem { name, round: Some(part), ..whole.clone() })
    }

    /// A problem with no cases, which has only what flags say.
    pub fn problem_of_flags(&self) -> Result<Problem> {
        self.with_flags(Problem { name: "problem".into(), ..Problem::default() })
    }

    /// The problem that the command line names, or else all those of judge.toml.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let package = || enclosing_package(Path::new(".")).map(|folder| self.package_at(&folder)).transpose();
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
        if problems.is_empty() {
            let inside = if archive::is_archive(folder) { archive::unpacked(folder)? } else { folder.to_owned() };
            let packages = if is_package(&inside) { Vec::new() } else { packages_in(&inside) };
            problems = packages.iter().map(|package| self.bare(package)).collect::<Result<_>>()?;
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

    fn bundled(&self) -> Result<Option<Config>> {
        self.selection
            .bundled
            .map(|unpack| Config::read(&unpack()?, Owner::Judge, self.preferences.clone()))
            .transpose()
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
        let has_cases = |problem: &Problem| problem.round.as_ref().is_none_or(|round| !round.own.is_empty());
        if let Some(problem) = self.in_round(name)?.filter(has_cases) {
            return Ok(problem);
        }
        let names = self.config.iter().chain(&bundled).flat_map(Config::names);
        refuse!("there is no problem `{name}`.{} `judge list` shows them all.", suggestion(name, names))
    }

    /// The problem of judge.toml that `name` stands for, as `A` and `a-slow` do for `a-two-numbers`.
    /// Those under the current folder come first.
    fn by_letter(&self, name: &str) -> Result<Option<Problem>> {
        let (Some(config), here) = (&self.config, files::absolute(Path::new("."))?) else { return Ok(None) };
        let first_word = |name: &str| name.to_lowercase().split(['-', '_', '.', ' ']).next().map(str::to_owned);
        let Some(letter) = letter_of(name) else { return Ok(None) };
        let starting = |word: Option<String>| config.names().filter(|own| first_word(own) == word).collect::<Vec<_>>();
        let all =
            Some(starting(first_word(name))).filter(|all| !all.is_empty()).unwrap_or_else(|| starting(Some(letter)));
        let is_here = |name: &&str| config.folder_of(name).canonicalize().is_ok_and(|folder| folder.starts_with(&here));
        let near: Vec<&str> = all.iter().copied().filter(is_here).collect();
        match if near.is_empty() { &all[..] } else { &near } {
            [] => Ok(None),
            [only] => config.problem(only).map(Some),
            several => refuse!("`{name}` could be any of {}; choose one with -p", several.join(", ")),
        }
    }

    fn implied(&self, submission: Option<&Path>) -> Result<Problem> {
        if let Some(package) = submission.and_then(enclosing_package).or_else(|| enclosing_package(Path::new("."))) {
            return self.package_at(&package);
        }
        let Some(config) = &self.config else { return self.bare(Path::new(".")) };
        let folders: Vec<(PathBuf, &str)> =
            config.names().filter_map(|name| Some((config.folder_of(name).canonicalize().ok()?, name))).collect();
        let stem = submission.map(files::stem).unwrap_or_default();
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
            _ if config.has(&stem) => config.problem(&stem),
            ref several => match self.by_letter(&stem)? {
                Some(problem) => Ok(problem),
                None => refuse!(
                    "choose a problem with -p, or set default-problem in {}: {}",
                    shown(&config.path),
                    several.join(", ")
                ),
            },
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
        let has_cases_here =
            |package: &PathBuf| ["data", "tests"].iter().any(|cases| real.starts_with(package.join(cases)));
        if let Some(package) = enclosing_package(&real).filter(has_cases_here) {
            return Ok(Problem { cases: Some(real), ..self.package_at(&package)? });
        }
        let name = if real.is_file() { real.file_stem() } else { real.file_name() };
        let name = name.map_or("cases".into(), |name| name.to_string_lossy().into_owned());
        load_folder(&name, OriginKind::Folder(folder.to_owned()), folder, &self.preferences.languages)
    }

    fn with_flags(&self, mut problem: Problem) -> Result<Problem> {
        self.selection.settings.apply(&mut problem, Path::new("."), "--spec")?;
        problem.limits.from_flags = self.selection.limits;
        if let (Some(_), Some(folder)) = (&self.selection.name, &self.selection.cases) {
            existing_folder(folder)?;
            let folder = if archive::is_archive(folder) { archive::unpacked(folder)? } else { folder.clone() };
            problem = problem.on_other_cases(folder);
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
    start.canonicalize().ok()?.ancestors().map(|folder| folder.join("judge.toml")).find(|path| path.exists())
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
