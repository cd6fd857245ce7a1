//! A program as the user names it, before anything is built.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Assembly, Languages};
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{natural_order, shell_word, suggestion};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    /// What reports call it.
    pub name: String,
    pub kind: Kind,
    pub args: Vec<String>,
    /// Further arguments that make it serve many inputs.
    pub serve: Option<Vec<String>>,
    /// Where a command, or a helper that reads files of its own, runs.
    pub folder: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// A source file or an executable.
    File(PathBuf),
    /// The folder of a Cargo package.
    Package(PathBuf),
    /// A binary of the Cargo workspace in the recipe's folder.
    Workspace(String),
    /// A binary that is installed beside the judge.
    Installed(String),
    Command(String),
    /// A program of a Kattis package.
    Assembled(Box<Assembly>),
}

impl Recipe {
    pub(crate) fn new(name: impl Into<String>, kind: Kind, folder: &Path) -> Self {
        Self { name: name.into(), kind, args: Vec::new(), serve: None, folder: folder.to_owned() }
    }

    /// Reads `cmd:COMMAND`, or a path from `folder`. Whether the path exists shows when it is built.
    pub(crate) fn parse(typed: &OsStr, folder: &Path) -> Self {
        let name = typed.to_string_lossy();
        let path = folder.join(typed);
        let kind = match name.strip_prefix("cmd:") {
            Some(command) => Kind::Command(command.to_owned()),
            None if is_package(&path) => Kind::Package(path),
            None => Kind::File(path),
        };
        Self::new(name, kind, folder)
    }

    /// [`Self::parse`] for the command line, where a mistyped path is an error at once.
    pub(crate) fn typed(typed: &OsStr) -> Result<Self> {
        let recipe = Self::parse(typed, Path::new("."));
        recipe.check()?;
        Ok(recipe)
    }

    pub(super) fn check(&self) -> Result<()> {
        let Kind::File(path) = &self.kind else { return Ok(()) };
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

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.kind {
            Kind::File(path) | Kind::Package(path) => Some(path),
            Kind::Assembled(assembly) => Some(&assembly.path),
            Kind::Workspace(_) | Kind::Installed(_) | Kind::Command(_) => None,
        }
    }

    /// The source files and Cargo packages under `folder`, each named by its path from there.
    pub(crate) fn search(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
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
                    found.extend(may_matter.then(|| named(path, Kind::File(path.to_owned()))));
                    continue;
                }
                _ => entry.cannot("search", folder)?,
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let is_litter = files::is_hidden(path)
                || ["__MACOSX", "__pycache__", "node_modules"].iter().any(|name| path.ends_with(name));
            if is_folder && (is_litter || is_package(path)) {
                walk.skip_current_dir();
            }
            let kind = match is_folder {
                _ if is_litter => continue,
                true if is_package(path) => Kind::Package(path.to_owned()),
                false if languages.of(path).is_some() => Kind::File(path.to_owned()),
                _ => continue,
            };
            found.push(named(path, kind));
        }
        let modules = super::source::mere_modules(found.iter().filter_map(Self::path), languages);
        found.retain(|recipe| recipe.path().is_none_or(|path| !modules.contains(path)));
        found.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(found)
    }
}

fn is_package(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}
