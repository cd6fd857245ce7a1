//! Reading judge.toml, strictly: every error points at its line.

mod batches;
mod limits;
mod preferences;
mod schema;
mod subtasks;

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;

pub(crate) use self::preferences::Preferences;
use self::schema::{Document, Lines, ProblemTable, ProgramEntry};
use super::{Settings, check_file_name, load_folder, parse_tolerance};
use crate::base::error::{Error, Result};
use crate::base::files::{self, shown};
use crate::base::text::suggestion;
use crate::build::{ProgramKind, ProgramSpec};
use crate::model::{OriginKind, Owner, Problem};
use crate::platform::Real;
use crate::problem::store::LARGEST_DOCUMENT;

const VERSION: i64 = 1;

pub(super) struct Config {
    pub path: PathBuf,
    /// Its own, over those of the file below it.
    pub preferences: Preferences,
    /// In the judge's own copy, `cargo` programs are those that are installed beside it.
    owner: Owner,
    text: String,
    document: Document,
}

impl Config {
    pub(super) fn read(path: &Path, owner: Owner, below: Preferences) -> Result<Self> {
        let text = files::read_text(path, LARGEST_DOCUMENT)?;
        let mut config = Self { path: path.to_owned(), preferences: below, owner, text, document: Document::default() };
        config.document = config.parse()?;
        config.read_preferences()?;
        // Mistakes in one problem's table are not to wait until that problem is chosen.
        for table in config.document.problems.values() {
            config.read_table(table, &mut Problem::default())?;
        }
        if let Some(default) = &config.document.default_problem
            && !config.has(default.get_ref())
        {
            let message = format!("there is no [problems.{default}].{}", suggestion(default.get_ref(), config.names()));
            return Err(config.error_at(default.span(), &message));
        }
        Ok(config)
    }

    /// What the user's own configuration file says, which is nothing about problems.
    pub(super) fn read_users(path: &Path) -> Result<Preferences> {
        let config = Self::read(path, Owner::User, Preferences::default())?;
        if let Some(name) = config.names().next() {
            let at = config.text.find("problems").unwrap_or(0);
            return Err(config.error_at(at..at, &format!("the problem `{name}` belongs in a project's judge.toml")));
        }
        Ok(config.preferences)
    }

    fn parse(&self) -> Result<Document> {
        let to_error =
            |error: toml::de::Error| self.error_at(error.span().unwrap_or_default(), &helpful(error.message()));
        // The version comes first, since a later format's keys would be unknown.
        let header: schema::Header = toml::from_str(&self.text).map_err(to_error)?;
        if let Some(version) = &header.version {
            self.checked(version, |version| match version.as_integer() {
                Some(VERSION) => Ok(()),
                Some(other) => Err(format!("this Gavel reads version {VERSION} of judge.toml, not {other}")),
                None => Err(format!("the version is a whole number with no quotes: write `version = {VERSION}`")),
            })?;
        }
        toml::from_str(&self.text).map_err(to_error)
    }

    pub(super) fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.document.problems.keys().map(String::as_str)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.document.problems.contains_key(name)
    }

    pub(super) fn default_problem(&self) -> Option<&str> {
        self.document.default_problem.as_ref().map(|name| name.get_ref().as_str())
    }

    /// The folder of one of [`Self::names`].
    pub(super) fn folder_of(&self, name: &str) -> PathBuf {
        let named = self.document.problems[name].folder.clone();
        self.folder().join(named.unwrap_or_else(|| Path::new("cases").join(name)))
    }

    /// Loads one of [`Self::names`].
    pub(super) fn problem(&self, name: &str) -> Result<Problem> {
        let origin =
            if self.owner == Owner::Judge { OriginKind::Bundled } else { OriginKind::Config(self.path.clone()) };
        let mut problem = load_folder(name, origin, &self.folder_of(name), &self.preferences.languages)?;
        let table = &self.document.problems[name];
        if let Some(folder) =
            table.folder.as_ref().filter(|_| table.generate.is_empty() && !self.folder_of(name).exists())
        {
            let (config, folder) = (shown(&self.path), folder.display());
            problem.unused_part = Some(format!("{config} gives {name} the folder {folder}, which does not exist"));
        }
        if problem.owner == Owner::User {
            problem.owner = self.owner;
        }
        let settings = self.read_table(&self.document.problems[name], &mut problem)?;
        settings.apply(&mut problem, self.folder(), &format!("{}, the spec of {name}", shown(&self.path)))?;
        let table = &self.document.problems[name];
        problem.grader = table.grader.as_ref().map(|grader| self.grader(grader)).transpose()?.unwrap_or_default();
        subtasks::read(self, table, &mut problem)?;
        Ok(problem)
    }

    /// The files that are named, and those in the folders that are.
    fn grader(&self, written: &Spanned<Lines>) -> Result<Vec<PathBuf>> {
        self.checked(written, |written| {
            let mut found = Vec::new();
            for name in match written {
                Lines::Text(name) => std::slice::from_ref(name),
                Lines::List(names) => names,
            } {
                let path = self.folder().join(name).real().map_err(|_| format!("there is no file or folder {name}"))?;
                found.extend(if path.is_dir() { files::entries(&path) } else { vec![path] });
            }
            found.retain(|path| path.is_file() && !files::is_hidden(path));
            let has_source = found.iter().any(|path| self.preferences.languages.of(path).is_some());
            if has_source { Ok(found) } else { Err("the grader has no source file".into()) }
        })
    }

    /// Sets what only judge.toml can set, and returns the rest.
    fn read_table(&self, table: &ProblemTable, problem: &mut Problem) -> Result<Settings> {
        let program =
            |entry: &Option<Spanned<ProgramEntry>>| entry.as_ref().map(|entry| self.program(entry)).transpose();
        let file_name = |name: &Option<Spanned<String>>| {
            name.as_ref().map(|name| self.checked(name, |name| check_file_name(name))).transpose()
        };
        problem.explain = program(&table.explain)?;
        problem.picture = program(&table.picture)?;
        problem.mistakes = program(&table.mistakes)?;
        limits::read(self, &table.limits, &mut problem.limits)?;
        for batch in &table.generate {
            let generator = program(&batch.get_ref().generator)?.or(program(&table.generator)?);
            problem.batches.push(self.checked(batch, |batch| batches::read(batch, generator, &problem.batches))?);
        }
        Ok(Settings {
            reference: program(&table.reference)?,
            description: table.spec.clone(),
            generator: program(&table.generator)?,
            validator: program(&table.validator)?,
            checker: program(&table.checker)?,
            interactor: program(&table.interactor)?,
            protocol: table.protocol,
            compare: table.compare,
            tolerance: table
                .tolerance
                .as_ref()
                .map(|bound| self.checked(bound, |bound| parse_tolerance(&limits::as_typed(bound))))
                .transpose()?,
            input_file: file_name(&table.input_file)?,
            output_file: file_name(&table.output_file)?,
            ignore_case: table.ignore_case,
            exact_integers: table.exact_integers,
            raw: table.raw,
        })
    }

    fn program(&self, entry: &Spanned<ProgramEntry>) -> Result<ProgramSpec> {
        let ProgramEntry(table) = entry.get_ref();
        let spec = match (&table.file, &table.command, &table.cargo) {
            (Some(file), None, None) => ProgramSpec::parse(file.as_ref(), self.folder()),
            (None, Some(command), None) => ProgramSpec::parse(format!("cmd:{command}").as_ref(), self.folder()),
            (None, None, Some(binary)) => {
                let kind = if self.owner == Owner::Judge {
                    ProgramKind::Installed(binary.clone())
                } else {
                    ProgramKind::Workspace(binary.clone())
                };
                ProgramSpec::new([std::slice::from_ref(binary), &table.args].concat().join(" "), kind, self.folder())
            }
            _ => {
                return Err(self.error_at(entry.span(), "a program needs exactly one of `file`, `command` and `cargo`"));
            }
        };
        let stand_in = table.export.as_ref().map(|path| self.folder().join(path));
        Ok(ProgramSpec { args: table.args.clone(), serve: table.serve.clone(), stand_in, ..spec })
    }

    fn checked<T, U>(&self, value: &Spanned<T>, check: impl FnOnce(&T) -> std::result::Result<U, String>) -> Result<U> {
        check(value.get_ref()).map_err(|cause| self.error_at(value.span(), &cause))
    }

    fn error_at(&self, span: Range<usize>, message: &str) -> Error {
        let (line, _, quoted) = gavel_generator::text::point(&self.text, span);
        Error::at_line(&self.path, line, format!("{message}\n{quoted}"))
    }
}

/// serde's words, and TOML's or a user's.
const PLAIN_WORDS: [(&str, &str); 16] = [
    ("missing field", "missing key"),
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("expected u32", "expected a whole number from 0"),
    ("expected u64", "expected a whole number from 0"),
    ("expected usize", "expected a whole number from 0"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list in [brackets]"),
    ("expected a map", "expected a table"),
    ("expected struct ProblemTable", "expected a table"),
    ("expected struct BatchTable", "expected a table"),
    ("expected struct SubtaskTable", "expected a table"),
    ("expected f64", "expected a number"),
    ("expected path string", "expected a path in quotes"),
    ("found map", "found a table"),
    ("found sequence", "found a list"),
];

/// The word that serde did not know, if that is what its error says.
fn unknown_word(message: &str) -> Option<&str> {
    message.starts_with("unknown ").then(|| message.split('`').nth(1)).flatten()
}

/// Rewords serde's error about an unknown key or value, with the near miss.
fn helpful(message: &str) -> String {
    let Some(word) = unknown_word(message) else {
        return PLAIN_WORDS
            .iter()
            .fold(message.trim_end().to_owned(), |message, (own, plain)| message.replace(own, plain));
    };
    let known: Vec<&str> = message.split('`').skip(3).step_by(2).collect();
    let kind = if message.starts_with("unknown field") { "key" } else { "value" };
    unknown(kind, word, &known)
}

fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    match suggestion(word, known.iter().copied()) {
        near if near.is_empty() => format!("unknown {kind} `{word}`; there are {}", known.join(", ")),
        near => format!("unknown {kind} `{word}`.{near}"),
    }
}
