//! A program as the user names it, before anything is built.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Assembly, Languages};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{natural_order, shell_word, suggestion};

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
        Self { name: name.into(), kind, args: Vec::new(), serve: None, folder: folder.to_owned() }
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

    pub(super) fn check(&self) -> Result<()> {
        let ProgramKind::File(path) = &self.kind else { return Ok(()) };
        if path.exists() {
            return Ok(());
        }
        if self.name.contains(' ') && self.name.split(' ').next().is_some_and(|first| which::which(first).is_ok()) {
            refuse!(
                "there is no file {}; to run a command, write {}",
                self.name,
                shell_word(&format!("cmd:{}", self.name))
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

    /// The source files and Cargo packages under `folder`, each named by its path from there.
    pub fn search(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
        let named = |path: &Path, kind| {
            Self::new(path.strip_prefix(folder).unwrap_or(path).to_string_lossy(), kind, Path::new("."))
        };
        let mut found = Vec::new();
        let mut walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry.as_ref().map_err(|error| (error.path(), error.loop_ancestor())) {
                // A link back to a folder that is being searched adds nothing.
                Err((_, Some(_))) => continue,
                // What cannot be read costs one submission, whose build will say why.
                Err((Some(path), None)) if path != folder => {
                    let may_matter = !files::is_hidden(path) && (path.is_dir() || languages.of(path).is_some());
                    found.extend(may_matter.then(|| named(path, ProgramKind::File(path.to_owned()))));
                    continue;
                }
                _ => entry.cannot("search", folder)?,
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let is_ignored = files::is_hidden(path)
                || ["__MACOSX", "__pycache__", "node_modules"].iter().any(|name| path.ends_with(name));
            if is_folder && (is_ignored || is_cargo_package(path)) {
                walk.skip_current_dir();
            }
            let kind = match is_folder {
                _ if is_ignored => continue,
                true if is_cargo_package(path) => ProgramKind::CargoPackage(path.to_owned()),
                false if languages.of(path).is_some() => ProgramKind::File(path.to_owned()),
                _ => continue,
            };
            found.push(named(path, kind));
        }
        let modules = super::source::imported_modules(found.iter().filter_map(Self::path), languages);
        found.retain(|spec| spec.path().is_none_or(|path| !modules.contains(path)));
        found.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(found)
    }
}

fn is_cargo_package(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}
