//! Programs as problem packages have them: a file or a folder, with included files and constants.

mod build;
mod constants;
mod grader;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub(crate) use self::constants::Constants;
pub(crate) use self::grader::{java_file_name, name_for_grader};
use super::text_of;
use super::{Languages, ProgramKind, ProgramSpec, Role, modules};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;

const LARGEST_FILE: ByteSize = ByteSize::mib(64);
const MOST_FILES: usize = 2000;
const SCRIPTS: [&str; 2] = ["build", "run"];

/// The format's codes for languages whose rows have other names. Shell scripts need no row.
const CODES: [(&str, &str); 2] = [("python3", "python"), ("python3numpy", "python")];
const SHELL: &str = "bash";

#[derive(Clone, Debug)]
pub struct Assembly {
    pub path: PathBuf,
    pub role: Role,
    /// Holds a folder for each language, whose files join the program's own.
    pub included: Option<PathBuf>,
    /// The files of a grader, in any languages. It is the grader that starts.
    pub grader: Vec<PathBuf>,
    pub constants: Constants,
    /// By the format's code, where extensions are not to decide.
    pub language: Option<String>,
    /// The file or class to start.
    pub entry: Option<String>,
    /// It is no part of the package, so constants are filled in only in the included files.
    pub is_from_outside: bool,
}

/// Where each file of a program really is, by its path within the program.
type Parts = BTreeMap<PathBuf, PathBuf>;

impl Assembly {
    pub fn new(path: &Path, role: Role) -> Self {
        let (included, language, entry) = (None, None, None);
        Self {
            path: path.to_owned(),
            role,
            included,
            grader: Vec::new(),
            constants: Constants::default(),
            language,
            entry,
            is_from_outside: false,
        }
    }

    pub(crate) fn named(self, name: String) -> ProgramSpec {
        ProgramSpec::new(name, ProgramKind::Assembled(Box::new(self)), Path::new("."))
    }

    /// Refuses a program that there is no way to build.
    pub fn check(&self, languages: &Languages) -> Result<()> {
        let parts = parts_of(&self.path)?;
        if self.has_scripts(&parts) { Ok(()) } else { self.language_of(&parts, languages).map(drop) }
    }

    /// Whether other files than its own go into the program.
    pub(crate) fn is_joined(&self) -> bool {
        self.included.is_some() || !self.grader.is_empty()
    }

    fn has_scripts(&self, parts: &Parts) -> bool {
        self.role != Role::Submission && SCRIPTS.iter().any(|script| parts.contains_key(Path::new(script)))
    }

    /// The name of its row, or [`SHELL`].
    fn language_of(&self, parts: &Parts, languages: &Languages) -> Result<String> {
        let mut names: Vec<String> = match &self.language {
            Some(code) => vec![CODES.iter().find(|(own, _)| own == code).map_or(code.as_str(), |(_, row)| row).into()],
            None => parts.iter().filter_map(|(name, real)| language_of_file(name, real, languages)).collect(),
        };
        names.sort();
        names.dedup();
        if names.len() > 1 {
            names.retain(|name| name != SHELL);
        }
        let place = shown(&self.path);
        match names.as_slice() {
            [only] if languages.is_optional_and_missing(only) => {
                refuse!("{place} is in {only}, which is not installed")
            }
            [only] if only == SHELL || languages.iter().any(|(name, _)| name == only) => Ok(only.clone()),
            [only] => refuse!("{place} is in {only}, which is not among the judge's languages"),
            [] => refuse!("{place} is in no language that the judge knows"),
            several => refuse!("{place} mixes {}", several.join(" and ")),
        }
    }

    fn included_parts(&self, language: &str) -> Result<Parts> {
        let usual = CODES.iter().find(|(_, row)| *row == language).map_or(language, |(code, _)| code);
        let code = self.language.as_deref().unwrap_or(usual);
        let mut folders = self.included.iter().flat_map(|folder| [folder.join(code), folder.join("default")]);
        folders.find(|folder| folder.is_dir()).map_or(Ok(Parts::new()), |folder| parts_of(&folder))
    }

    /// The source to start from: the one that is named, or is named like a main one, or that no other
    /// imports. `sources` has the program's own files before the included ones.
    pub(crate) fn main_of<'a>(&self, sources: &'a [PathBuf], languages: &Languages) -> Option<&'a PathBuf> {
        if let Some(entry) = &self.entry {
            let class = entry.rsplit('.').next().unwrap_or(entry);
            return sources.iter().find(|path| path.ends_with(entry) || files::stem(path) == class);
        }
        let named = |stem: &str| sources.iter().find(|path| files::stem(path).eq_ignore_ascii_case(stem));
        let has_main = |path: &&PathBuf| {
            let text = text_of(path);
            ["int main", "void main", "fn main"].iter().any(|words| text.contains(words))
        };
        named("__main__").or_else(|| named("main")).or_else(|| sources.iter().find(has_main)).or_else(|| {
            let modules = modules::owners(sources.iter().map(PathBuf::as_path), languages);
            sources.iter().find(|path| !modules.contains_key(*path))
        })
    }
}

fn is_shell_script(path: &Path) -> bool {
    ["sh", "bash"].contains(&files::extension(path).as_str())
}

fn language_of_file(name: &Path, real: &Path, languages: &Languages) -> Option<String> {
    let is_python2 =
        || text_of(real).lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"));
    let row = languages.of(name).map(|(row, _)| if is_python2() { "python2" } else { row });
    row.or(is_shell_script(name).then_some(SHELL)).map(str::to_owned)
}

fn parts_of(path: &Path) -> Result<Parts> {
    let root = if path.is_dir() { path } else { files::folder_of(path) };
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !(files::is_hidden(entry.path()) || entry.file_name() == "__pycache__")
    };
    let mut parts = Parts::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.cannot("read", path)?;
        if entry.file_type().is_file() {
            parts.insert(entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned(), entry.into_path());
        }
        if parts.len() > MOST_FILES {
            refuse!("{} has more than {MOST_FILES} files", shown(path));
        }
    }
    Ok(parts)
}
