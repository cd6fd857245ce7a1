//! The files that a command's verdicts depend on, as they are at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Scope;
use crate::base::error::Result;
use crate::base::files::{self, shown};
use crate::base::text::count;
use crate::build::{Languages, ProgramKind, ProgramSpec, files_of, stamp};
use crate::model::event::Event;
use crate::model::{Problem, StatementSource};
use crate::problem::formats::{Catalog, Selection, is_settings_file};

#[derive(Clone, Default, PartialEq)]
pub(super) struct FileSnapshot {
    /// Each with its stamp.
    files: BTreeMap<PathBuf, String>,
    /// What kept the snapshot from going on. It changes when the cause is fixed, wherever that lies.
    obstacle: Option<String>,
}

impl FileSnapshot {
    pub(super) fn take(selection: &Selection, scope: &Scope) -> Self {
        let mut snapshot = Self::default();
        snapshot.obstacle = snapshot.add_all(selection, scope).err().map(|error| error.to_string());
        snapshot
    }

    pub(super) fn folders(&self) -> BTreeSet<PathBuf> {
        self.files.keys().map(|path| files::folder_of(path).to_owned()).collect()
    }

    pub(super) fn change_from(&self, earlier: &Self) -> String {
        // A snapshot that met an obstacle says nothing of the files that it did not reach.
        let are_whole = self.obstacle.is_none() && earlier.obstacle.is_none();
        let paths: BTreeSet<&PathBuf> = self.files.keys().chain(earlier.files.keys()).collect();
        let mut changed = paths.into_iter().filter(|path| match (self.files.get(*path), earlier.files.get(*path)) {
            (Some(now), Some(before)) => now != before,
            _ => are_whole,
        });
        match (changed.next(), changed.count()) {
            (None, _) => "the set-up changed".to_owned(),
            (Some(only), 0) => format!("{} changed", shown(only)),
            (Some(first), more) => format!("{} and {} changed", shown(first), count(more, "more file")),
        }
    }

    fn add_all(&mut self, selection: &Selection, scope: &Scope) -> Result<()> {
        let mut selection = selection.clone();
        let typed = match scope {
            Scope::Submissions(typed) => typed.as_slice(),
            Scope::Problems(folder) => folder.as_slice(),
        };
        if let Scope::Problems(Some(folder)) = scope {
            selection = selection.with_config_in(folder);
        }
        typed.iter().filter(|path| !path.is_dir()).for_each(|path| self.add(path));
        selection.statement.iter().for_each(|path| self.add(path));
        self.add(selection.config.as_deref().unwrap_or(Path::new("judge.toml")));
        selection.user_config.iter().filter(|path| path.exists()).for_each(|path| self.add(path));
        selection
            .settings
            .description
            .iter()
            .map(Path::new)
            .filter(|path| path.is_file())
            .for_each(|path| self.add(path));

        let catalog = Catalog::open(selection, typed.first().map(PathBuf::as_path))?;
        if let Some(config) = catalog.config_path() {
            self.add(config);
            self.add_settings(files::folder_of(config));
        }
        let languages = catalog.languages();
        let problems = match scope {
            Scope::Submissions(typed) if !typed.is_empty() => self.add_submissions(typed, &catalog, &languages)?,
            Scope::Problems(Some(folder)) => catalog.problems_in(folder)?,
            Scope::Submissions(_) | Scope::Problems(None) => catalog.problems()?,
        };
        for problem in &problems {
            self.add_problem(problem, &languages)?;
            if matches!(scope, Scope::Problems(_)) {
                problem.examples(&languages)?.iter().for_each(|example| self.add_program(&example.spec, &languages));
            }
        }
        Ok(())
    }

    /// Returns the problems that they are judged on.
    fn add_submissions(&mut self, typed: &[PathBuf], catalog: &Catalog, languages: &Languages) -> Result<Vec<Problem>> {
        let mut problems = BTreeMap::new();
        for word in typed {
            let spec = ProgramSpec::parse(word.as_os_str(), Path::new("."));
            let is_folder = spec.path().is_some_and(Path::is_dir);
            let specs = match &spec.kind {
                ProgramKind::File(folder) if folder.is_dir() => ProgramSpec::search(folder, languages)?,
                _ => vec![spec],
            };
            for spec in specs {
                self.add_program(&spec, languages);
                let problem =
                    if is_folder { catalog.problem_for(spec.path()) } else { catalog.problem_for_own(spec.path()) }?;
                problems.insert(problem.name.clone(), problem);
            }
        }
        Ok(problems.into_values().collect())
    }

    fn add_problem(&mut self, problem: &Problem, languages: &Languages) -> Result<()> {
        let Problem { reference, generator, checker, interactor, explain, picture, mistakes, .. } = problem;
        let helpers = [reference, generator, checker, interactor, explain, picture, mistakes].into_iter().flatten();
        helpers.chain(&problem.validators).for_each(|spec| self.add_program(spec, languages));
        problem.grader.iter().chain(&problem.archive).for_each(|file| self.add(file));
        problem
            .origin
            .helpers
            .iter()
            .chain(problem.origin.lender.iter().map(|(_, file)| file))
            .for_each(|file| self.add(file));
        if let Some(StatementSource::File(statement) | StatementSource::Part(statement, _)) =
            problem.stated.as_ref().map(|stated| &stated.source)
        {
            self.add(statement);
        }
        problem.folder.iter().for_each(|folder| self.add_settings(folder));
        for case in problem.stored_inputs()? {
            self.add(&case.input);
            self.add(&case.answer);
        }
        // An answer that has no input is an obstacle too.
        problem.find_cases(&mut |_: Event<'_>| {}).map(drop)
    }

    fn add_settings(&mut self, folder: &Path) {
        files::entries(folder).iter().filter(|path| is_settings_file(path)).for_each(|path| self.add(path));
    }

    fn add_program(&mut self, spec: &ProgramSpec, languages: &Languages) {
        match &spec.kind {
            ProgramKind::File(path) if path.is_dir() => self.add_sources(path, languages),
            ProgramKind::File(path) => files_of(path, languages).iter().for_each(|path| self.add(path)),
            ProgramKind::CargoPackage(folder) => self.add_sources(folder, languages),
            ProgramKind::Workspace(_) => self.add_sources(&spec.folder, languages),
            // Any other file that a command names could be one that it writes.
            ProgramKind::Command(command) => {
                for (position, word) in shlex::split(command).unwrap_or_default().iter().enumerate() {
                    let path = spec.folder.join(word);
                    if (position == 0 || languages.of(&path).is_some()) && path.is_file() {
                        files_of(&path, languages).iter().for_each(|path| self.add(path));
                    }
                }
            }
            ProgramKind::Assembled(assembly) if assembly.path.is_dir() => self.add_sources(&assembly.path, languages),
            ProgramKind::Assembled(assembly) => self.add(&assembly.path),
            ProgramKind::Installed(_) | ProgramKind::InMemory { .. } => {}
        }
    }

    fn add_sources(&mut self, folder: &Path, languages: &Languages) {
        let is_built = |path: &Path| files::is_hidden(path) || path.ends_with("target");
        let walk = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !is_built(entry.path()));
        for entry in walk.flatten().filter(|entry| !entry.file_type().is_dir()) {
            let path = entry.path();
            if path.ends_with("Cargo.toml") || languages.of(path).is_some() {
                self.add(path);
            }
        }
    }

    fn add(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.files.insert(path.clone(), stamp(&path));
    }
}
