//! Which problem is meant. Every command asks here, and a flag then replaces one part of the answer.

use std::path::{Path, PathBuf};

use super::{Catalog, existing_folder, name_in_round};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::suggestion;
use crate::model::{OriginKind, Owner, Problem};
use crate::platform::Real;
use crate::problem::formats::config::Config;
use crate::problem::formats::marker::Marker;
use crate::problem::formats::round::{Round, letter_of};
use crate::problem::formats::{archive, enclosing_package, foreign, is_package, statement};
use crate::problem::store::{CASE_FOLDERS, case_names};

impl Catalog {
    /// The order is that of docs/judging.md.
    pub(super) fn choose(&self, submission: Option<&Path>) -> Result<Problem> {
        match (&self.selection.name, &self.selection.cases) {
            (Some(name), Some(cases)) => return on_cases(self.named(name)?, cases),
            (Some(name), None) => return self.named(name),
            (None, Some(cases)) => return self.with_cases(cases, submission),
            (None, None) => {}
        }
        if let Some(holder) = self.holder_of(submission)? {
            return Ok(holder);
        }
        match submission.and_then(|path| Some((path, Marker::of(path, &self.preferences.languages)?))) {
            Some((path, marker)) => self.marked(path, &marker, || self.at_hand(submission)),
            None => self.at_hand(submission),
        }
    }

    /// Where no flag names a problem, and the submission lies in none.
    fn at_hand(&self, submission: Option<&Path>) -> Result<Problem> {
        let (here, settings) = (Path::new("."), &self.selection.settings);
        if let Some(own) = submission.filter(|_| self.repository.get().is_some()) {
            return self
                .namesake(submission)
                .ok()
                .flatten()
                .map_or_else(|| self.nearest(own).map(Option::unwrap_or_default), Ok);
        }
        if let Some(package) = enclosing_package(here) {
            return self.package_at(&package);
        }
        // These flags make a whole problem, so one that is merely at hand is taken to be another.
        let is_described =
            settings.reference.is_some() && (settings.description.is_some() || settings.generator.is_some());
        let own = self.problems_under(here)?;
        let default = self.config.as_ref().and_then(|config| Some((config, config.default_problem()?)));
        if let Some((config, name)) = default.filter(|_| !is_described)
            && (!own.is_empty() || is_same(config.folder(), here) || !has_cases_of_its_own(here))
        {
            return config.problem(name);
        }
        if (own.len() > 1 || is_described)
            && let Some(named) =
                self.namesake(submission).or_else(|error| if is_described { Ok(None) } else { Err(error) })?
        {
            return Ok(named);
        }
        match (&self.config, &own[..]) {
            (Some(config), [only]) if !is_described => config.problem(only),
            // The cases of the current folder must not be a mixture of several problems' cases.
            (Some(config), [_, _, ..]) if !is_described => {
                refuse!(
                    "choose a problem with -p, or set default-problem in {}: {}",
                    shown(&config.path),
                    own.join(", ")
                )
            }
            _ => {
                let whole = self.bare(here)?;
                let part = submission.and_then(name_in_round).and_then(|name| self.part_of_round(&whole, &name));
                let part = match submission.filter(|_| part.is_none() && !is_described) {
                    Some(program) => self.nearest(program)?,
                    None => part,
                };
                let is_another = is_described && (!own.is_empty() || !is_problem_folder(here));
                let of_flags =
                    || Problem { name: "problem".into(), origin: OriginKind::Flags.into(), ..Problem::default() };
                Ok(part.unwrap_or_else(|| if is_another { of_flags() } else { whole }))
            }
        }
    }

    /// `--cases` names a problem if they lie in one or are one. Otherwise it replaces the cases of the submission's own.
    fn with_cases(&self, cases: &Path, submission: Option<&Path>) -> Result<Problem> {
        let real = existing_folder(cases)?;
        if archive::is_archive(cases) || enclosing_package(cases).is_some() {
            return self.bare(cases);
        }
        let is_problem = is_problem_folder(cases);
        match self.holder_of(Some(cases))? {
            Some(holder) if holder.cases.as_deref().is_some_and(|own| is_same(own, &real)) => return Ok(holder),
            Some(holder) if !is_problem => return on_cases(holder, cases),
            _ if is_problem => return self.bare(cases),
            _ => {}
        }
        match self.holder_of(submission)?.or_else(|| self.namesake(submission).ok()?) {
            Some(own) => on_cases(own, cases),
            None => self.bare(cases),
        }
    }

    /// The package, or else the problem of judge.toml, whose folder holds `path`.
    pub(super) fn holder_of(&self, path: Option<&Path>) -> Result<Option<Problem>> {
        if let Some(package) = path.and_then(enclosing_package) {
            return self.package_at(&package).map(Some);
        }
        let (Some(config), Some(real)) = (&self.config, path.and_then(|path| path.real().ok())) else {
            return Ok(None);
        };
        let holder = folders_of(config).filter(|(folder, _)| real.starts_with(folder)).max();
        holder.map(|(_, name)| config.problem(name)).transpose()
    }

    /// The problem of judge.toml that a submission is named after.
    pub(super) fn namesake(&self, submission: Option<&Path>) -> Result<Option<Problem>> {
        let (Some(config), Some(stem)) = (&self.config, submission.map(files::stem)) else { return Ok(None) };
        if config.has(&stem) {
            return config.problem(&stem).map(Some);
        }
        let in_round = submission.and_then(name_in_round).filter(|_| letter_of(&stem).is_none());
        self.by_letter(&in_round.unwrap_or(stem))
    }

    /// The names of judge.toml's problems at or under `folder`.
    pub(super) fn problems_under(&self, folder: &Path) -> Result<Vec<&str>> {
        let real = files::absolute(folder)?;
        let all = self.config.iter().flat_map(folders_of);
        Ok(all.filter(|(own, _)| own.starts_with(&real)).map(|(_, name)| name).collect())
    }

    fn named(&self, name: &str) -> Result<Problem> {
        if let Some(config) = self.config.as_ref().filter(|config| config.has(name)) {
            return config.problem(name);
        }
        let bundled = self.bundled()?;
        if let Some(bundled) = bundled.as_ref().filter(|bundled| bundled.has(name)) {
            return bundled.problem(name);
        }
        if let Some(problem) = self.by_letter(name)? {
            return Ok(problem);
        }
        let has_cases = |problem: &Problem| problem.round.as_ref().is_none_or(|round| !round.own.is_empty());
        if let Some(problem) = self.part_of_round(&self.bare(Path::new("."))?, name).filter(has_cases) {
            return Ok(problem);
        }
        let names = self.config.iter().chain(&bundled).flat_map(Config::names);
        refuse!("there is no problem `{name}`.{} `judge list` shows them all.", suggestion(name, names))
    }

    /// The problem of judge.toml that `name` stands for, as `A` and `a-slow` do for `a-two-numbers`.
    /// Those under the current folder come first.
    fn by_letter(&self, name: &str) -> Result<Option<Problem>> {
        let (Some(config), Some(letter)) = (&self.config, letter_of(name)) else { return Ok(None) };
        let first_word = |name: &str| name.to_lowercase().split(['-', '_', '.', ' ']).next().map(str::to_owned);
        let starting = |word: Option<String>| config.names().filter(|own| first_word(own) == word).collect::<Vec<_>>();
        let all =
            Some(starting(first_word(name))).filter(|all| !all.is_empty()).unwrap_or_else(|| starting(Some(letter)));
        let mut near = self.problems_under(Path::new("."))?;
        near.retain(|name| all.contains(name));
        match if near.is_empty() { &all[..] } else { &near } {
            [] => Ok(None),
            [only] => config.problem(only).map(Some),
            several => refuse!("`{name}` could be any of {}; choose one with -p", several.join(", ")),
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

    /// A package as judge.toml has it, if it does.
    pub(super) fn package_at(&self, real: &Path) -> Result<Problem> {
        let listed = self.config.as_ref().and_then(|config| {
            let (_, name) = folders_of(config).find(|(own, _)| own == real)?;
            Some(config.problem(name))
        });
        listed.unwrap_or_else(|| self.bare(real))
    }
}

pub(super) fn on_cases(problem: Problem, cases: &Path) -> Result<Problem> {
    existing_folder(cases)?;
    Ok(problem.on_other_cases(if archive::is_archive(cases) { archive::unpacked(cases)? } else { cases.to_owned() }))
}

/// The real folder and the name of each of its problems that has a folder.
fn folders_of(config: &Config) -> impl Iterator<Item = (PathBuf, &str)> {
    config.names().filter_map(|name| Some((config.folder_of(name).real().ok()?, name)))
}

fn is_same(folder: &Path, other: &Path) -> bool {
    folder.real().ok() == other.real().ok()
}

/// Whether a folder has more of one problem than loose cases.
fn is_problem_folder(folder: &Path) -> bool {
    ["input.spec", "sample"].iter().any(|name| folder.join(name).exists())
        || is_package(folder)
        || foreign::has_settings(folder)
        || statement::is_in(folder)
}

fn has_cases_of_its_own(folder: &Path) -> bool {
    let holds_cases = |inner: &Path| CASE_FOLDERS.iter().any(|name| inner.ends_with(name));
    is_problem_folder(folder) || case_names(folder, &holds_cases).is_ok_and(|names| !names.is_empty())
}
