//! The files that a compiler read besides the source and its siblings, such as system headers.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::encoding::decode;
use super::source::{SourceFile, text_of};
use super::{Language, cache};
use crate::base::{files, text};
use crate::platform::Real;

/// Where a library is installed for every compiler to find.
const SYSTEM: [&str; 2] = ["/usr/local/include", "/usr/include"];

pub(super) struct Dependencies<'a> {
    source: &'a SourceFile,
    /// A path per line, absolute or from the source's folder.
    pub list: String,
}

impl<'a> Dependencies<'a> {
    pub(super) fn listed(source: &'a SourceFile, list: String) -> Self {
        Self { source, list }
    }

    /// Reads the Make rule that a compiler wrote, less what it made itself in `own_folders`.
    pub(super) fn of_rule(source: &'a SourceFile, rule: &[u8], own_folders: &[&Path]) -> Self {
        let rule = text::lossless(rule).replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
        let prerequisites = rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, files)| files);
        let paths = prerequisites.split(' ').filter(|word| !word.is_empty());
        let paths = paths.map(|word| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$"));
        let is_other = |path: &String| {
            source.folder().join(path).real().is_ok_and(|real| {
                source.files().all(|(own, _)| own != real) && !own_folders.iter().any(|own| real.starts_with(own))
            })
        };
        Self { source, list: paths.filter(is_other).map(|path| path + "\n").collect() }
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.list.lines().map(|path| self.source.folder().join(path))
    }

    /// Whether the build took in a file that it may no longer read.
    pub(super) fn has_a_neighbours(&self) -> bool {
        let neighbours = &self.source.neighbours;
        neighbours.exist() && self.paths().any(|path| path.real().is_ok_and(|real| neighbours.own(&real)))
    }

    /// Adds each place where the user's files may have looked for a header with `__has_include`, which no compiler
    /// reports. False if they read something that cannot be known from their text.
    pub(super) fn add_those_looked_for(&mut self, language: &Language) -> bool {
        let is_users = |path: &PathBuf| {
            path.starts_with(self.source.folder()) || language.read.iter().any(|folder| path.starts_with(folder))
        };
        let own = self.source.files().map(|(path, bytes)| (path.to_owned(), decode(bytes)));
        let texts: Vec<_> =
            own.chain(self.paths().filter(is_users).map(|path| (path.clone(), text_of(&path)))).collect();
        for (path, text) in &texts {
            // Another's copy of the source has the same list, so these start from the source's folder.
            let beside = files::folder_of(path).strip_prefix(self.source.folder()).unwrap_or(files::folder_of(path));
            for after in text.split("__has_include").skip(1) {
                let Some(argument) = after.trim_start_matches("_next").trim_start().strip_prefix('(') else { continue };
                let quoted = argument.trim_start().strip_prefix(['<', '"']);
                let Some((name, _)) = quoted.and_then(|rest| rest.split_once(['>', '"'])) else { return false };
                let folders = [beside, Path::new("")].into_iter().chain(language.read.iter().map(PathBuf::as_path));
                for folder in folders.chain(SYSTEM.map(Path::new)) {
                    self.list += &format!("{}\n", folder.join(name).display());
                }
            }
        }
        !texts.iter().any(|(_, text)| text.contains(".incbin"))
    }

    /// Changes whenever one of the files does, or another could be found in its place.
    pub(super) fn stamps(&self, language: &Language) -> String {
        self.watched(language).map(|path| cache::stamp(&path)).collect()
    }

    /// The files themselves, and those that could be found in their place.
    pub(super) fn watched(&self, language: &Language) -> impl Iterator<Item = PathBuf> {
        self.paths().chain(self.same_named(language))
    }

    /// The files in the flags' search folders that are named like a dependency.
    fn same_named(&self, language: &Language) -> Vec<PathBuf> {
        let parts = self.list.lines().flat_map(|path| Path::new(path).iter().map(OsString::from));
        let names: HashSet<OsString> = parts.collect();
        let search = |folder| {
            let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
            walk.filter_entry(|entry| entry.depth() == 0 || names.contains(entry.file_name())).flatten()
        };
        let files = language.read.iter().flat_map(search).filter(|entry| entry.file_type().is_file());
        files.map(walkdir::DirEntry::into_path).collect()
    }

    /// Whether one of the files has been saved since `start`.
    pub(super) fn changed_since(&self, start: SystemTime) -> bool {
        self.paths().any(|path| cache::changed_since(&path, start))
    }
}
