//! The files and folders that a language's flags and the user's environment name.

use std::path::{Path, PathBuf};

use super::Language;
use crate::base::files;
use crate::platform::Real;

/// Whatever these lead to is a header, which the compiler reports having read. Longer ones come first.
const INCLUDES: [&str; 6] = ["-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-I"];

/// Libraries that are part of the toolchain.
const STANDARD_LIBRARIES: [&str; 4] = ["-lm", "-lpthread", "-ldl", "-lrt"];

impl Language {
    /// Makes relative paths mean what the author of a file in `folder` meant, and lets them be read.
    pub(super) fn anchor(&mut self, folder: &Path) {
        // The built-in command names the language of its source, which would hold for later files too.
        let mut names_language = self.build.iter().any(|word| word == "-x");
        let mut takes_value = false;
        for mut flag in std::mem::take(&mut self.flags) {
            let prefix = INCLUDES
                .iter()
                .chain(&["-L", "@"])
                .find(|prefix| flag.starts_with(*prefix))
                .map_or("", |prefix| prefix);
            let is_value = std::mem::replace(&mut takes_value, flag == prefix);
            let path = files::typed_in(folder, &flag[prefix.len()..]).real().ok().filter(|_| flag != prefix);
            if let Some(path) = path.filter(|path| is_value || !prefix.is_empty() || path.is_file()) {
                if !is_value
                    && ["", "@"].contains(&prefix)
                    && self.flags.last().is_none_or(|last| last != "-T")
                    && std::mem::take(&mut names_language)
                {
                    self.flags.extend(["-x", "none"].map(String::from));
                }
                flag = format!("{prefix}{}", path.display());
                self.read.push(path);
            }
            self.flags.push(flag);
        }
    }

    /// Passes on the user's search paths, so that a program finds what it finds when it is run by hand.
    /// The row's `include` folders come first in the first of them.
    pub(super) fn inherit_search_paths(&mut self) {
        let mut included = self.include.clone();
        for name in self.search_paths.iter().map(String::as_str).chain(["LD_LIBRARY_PATH"]) {
            if self.env.contains_key(name) {
                continue;
            }
            let value = std::env::var_os(name).unwrap_or_default();
            let inherited = std::env::split_paths(&value).filter(|folder| !folder.as_os_str().is_empty());
            let folders: Vec<PathBuf> =
                included.drain(..).chain(inherited).filter_map(|folder| folder.real().ok()).collect();
            if let Some(joined) = std::env::join_paths(&folders).ok().filter(|joined| !joined.is_empty()) {
                self.env.insert(name.to_owned(), joined.to_string_lossy().into_owned());
                self.read.extend(folders);
            }
        }
    }

    /// The same row, whose programs also find their headers or modules in `root`.
    pub(super) fn including(&self, root: Option<&Path>) -> Self {
        let mut row = self.clone();
        if let Some((name, root)) = self.search_paths.first().zip(root) {
            let others = self.env.get(name).into_iter().flat_map(std::env::split_paths);
            let joined = std::env::join_paths(others.chain([root.to_owned()])).unwrap_or_default();
            row.env.insert(name.clone(), joined.to_string_lossy().into_owned());
            row.read.push(root.to_owned());
        }
        row
    }

    /// Takes away every way to a header that a judge would not have.
    pub(super) fn drop_search_paths(&mut self) {
        let mut is_value = false;
        self.flags.retain(|flag| {
            let is_include = INCLUDES.iter().any(|own| flag.starts_with(own));
            !std::mem::replace(&mut is_value, INCLUDES.contains(&flag.as_str())) && !is_include
        });
        for name in self.search_paths.iter().filter(|name| *name != "LIBRARY_PATH") {
            // Where none is set, nothing changes, and the usual precompiled header serves.
            self.env.entry(name.clone()).and_modify(String::clear);
        }
    }

    /// Whether a build in `folder` may read something that the cache cannot watch: another source, an
    /// object, a library or a file of options. What lies in the `cache` never changes.
    pub(super) fn reads_unwatched_files(&self, folder: &Path, cache: &Path) -> bool {
        let reports_headers = self.build.iter().any(|word| word.contains("{deps}"));
        let words = self.build.iter().skip(1).filter(|word| !word.contains('{'));
        let uses_flags = self.build.iter().any(|word| word.contains("{flags}"));
        let may_read_more = !reports_headers && !self.build.is_empty() && !self.runs_its_source();
        if may_read_more && self.read.iter().any(|path| !path.starts_with(cache)) {
            return true;
        }
        let mut is_header = false;
        words.chain(self.flags.iter().filter(|_| uses_flags)).any(|word| {
            let include = INCLUDES.iter().find(|flag| reports_headers && word.starts_with(*flag));
            if std::mem::replace(&mut is_header, include == Some(&word.as_str())) || include.is_some() {
                return false;
            }
            let is_file = |piece: &str| {
                let path = folder.join(piece);
                !piece.is_empty()
                    && !path.starts_with(cache)
                    && (path.is_file() || ((piece.contains('/') || self.flags.contains(word)) && path.exists()))
            };
            word.split([',', '=', ':', '@']).any(|piece| {
                let is_library =
                    (piece.starts_with("-l") || piece.starts_with("--library")) && !STANDARD_LIBRARIES.contains(&piece);
                is_library
                    || is_file(piece)
                    || (piece.starts_with('-')
                        && piece.get(2..).is_some_and(|rest| rest.contains(['/', '.']) && is_file(rest)))
            })
        })
    }
}
