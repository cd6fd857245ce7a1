//! A program as the user names it, before anything is built.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::source::SourceFile;
use super::{Assembly, Languages, Neighbours};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{shell_word, suggestion};

#[derive(Clone, Debug)]
pub struct ProgramSpec {
    /// What reports call it.
    pub name: String,
    pub kind: ProgramKind,
    pub args: Vec<String>,
    /// Further arguments that make it serve many inputs.
    pub serve: Option<Vec<String>>,
    /// Where a command, or a helper that reads files of its own, runs.
    pub folder: PathBuf,
    /// A source that does the same, for an export of a program that has none.
    pub stand_in: Option<PathBuf>,
    /// A folder that its headers or modules are also looked for in.
    pub root: Option<PathBuf>,
    /// Those whose files it must not use.
    pub neighbours: Neighbours,
    pub objection: Option<Objection>,
    /// It is a helper that nobody named, and so gets no more rights than a submission.
    pub is_contained: bool,
}

/// Why what a student sent is a compile error, with no compiler asked.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Objection {
    #[error("this folder holds no source file in a language that the judge knows")]
    NoSources,
    #[error("this file is no source in a language that the judge knows")]
    UnknownLanguage,
    #[error("this is a link to another's submission")]
    LinkToAnother,
}

#[derive(Clone, Debug)]
pub enum ProgramKind {
    /// A source file or an executable.
    File(PathBuf),
    /// A source that is built as if it were saved at `path`, which gives its language and its siblings.
    InMemory {
        path: PathBuf,
        text: Arc<str>,
    },
    /// The folder of a Cargo package.
    CargoPackage(PathBuf),
    /// A binary of the Cargo workspace in the spec's folder.
    Workspace(String),
    /// A binary that is installed beside the judge.
    Installed(String),
    Command(String),
    /// A file or a folder, built from a copy to which other files may be added.
    Assembled(Box<Assembly>),
}

impl ProgramSpec {
    pub fn new(name: impl Into<String>, kind: ProgramKind, folder: &Path) -> Self {
        Self {
            name: name.into(),
            kind,
            args: Vec::new(),
            serve: None,
            folder: folder.to_owned(),
            stand_in: None,
            root: None,
            neighbours: Neighbours::default(),
            objection: None,
            is_contained: false,
        }
    }

    /// Reads `cmd:COMMAND`, or a path from `folder`. Whether the path exists shows when it is built.
    pub fn parse(typed: &OsStr, folder: &Path) -> Self {
        let name = typed.to_string_lossy();
        let path = folder.join(typed);
        let kind = match name.strip_prefix("cmd:") {
            Some(command) => ProgramKind::Command(command.to_owned()),
            None if is_cargo_package(&path) => ProgramKind::CargoPackage(path),
            None => ProgramKind::File(path),
        };
        Self::new(name, kind, folder)
    }

    /// [`Self::parse`] for the command line, where a mistyped path is an error at once.
    pub fn typed(typed: &OsStr) -> Result<Self> {
        let spec = Self::parse(typed, Path::new("."));
        spec.check()?;
        Ok(spec)
    }

    /// How a command line names it.
    pub(crate) fn argument(&self) -> std::ffi::OsString {
        match self.path() {
            Some(path) if cfg!(windows) => crate::base::files::shown(path).into(),
            Some(path) => crate::base::files::short(path).into(),
            None => self.name.clone().into(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let ProgramKind::File(path) = &self.kind else { return Ok(()) };
        if path.exists() {
            return Ok(());
        }
        if self.name.contains(' ') && self.name.split(' ').next().is_some_and(|first| which::which(first).is_ok()) {
            refuse!(
                "there is no file {}; to run a command, write {}",
                self.name,
                shell_word(format!("cmd:{}", self.name))
            );
        }
        let neighbours: Vec<String> = files::entries(files::folder_of(path)).iter().map(|path| shown(path)).collect();
        refuse!("there is no file {}.{}", shown(path), suggestion(&shown(path), neighbours.iter().map(String::as_str)))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.kind {
            ProgramKind::File(path) | ProgramKind::CargoPackage(path) | ProgramKind::InMemory { path, .. } => {
                Some(path)
            }
            ProgramKind::Assembled(assembly) => Some(&assembly.path),
            ProgramKind::Workspace(_) | ProgramKind::Installed(_) | ProgramKind::Command(_) => None,
        }
    }

    /// What tells it from other programs, on any machine. Of a binary, that is only its name.
    pub(crate) fn fingerprint(&self, languages: &Languages) -> String {
        let source = self.path().and_then(|path| SourceFile::read(path, languages.of(path)?.1).ok());
        format!("{} {:?}", source.map_or_else(|| self.name.clone(), |source| source.fingerprint()), self.args)
    }
}

pub(super) fn is_cargo_package(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}
