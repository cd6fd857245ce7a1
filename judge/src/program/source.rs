//! A source file as its author saved it, and the files beside it that it refers to.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};

use super::{Language, Languages};
use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;

const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);
const MOST_SIBLINGS: usize = 2000;

pub(super) struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The headers or modules that it may use, with their contents.
    pub siblings: BTreeMap<PathBuf, Vec<u8>>,
}

impl Source {
    pub(super) fn read(path: &Path, language: &Language) -> Result<Self> {
        let path = files::absolute(path)?;
        let bytes = files::read(&path, LARGEST_SOURCE)?;
        let mut source = Self { path, bytes, siblings: BTreeMap::new() };
        if !language.siblings.is_empty() {
            source.find_siblings(&language.siblings);
        }
        Ok(source)
    }

    pub(super) fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub(super) fn text(&self) -> String {
        decode(&self.bytes)
    }

    /// The source as plain UTF-8, if the language's tools cannot read it as it was saved.
    pub(super) fn recoded(&self, language: &Language) -> Option<String> {
        let declares_encoding = self.bytes.split(|&byte| byte == b'\n').take(2).any(|line| {
            line.starts_with(b"#")
                && memchr::memmem::find(line, b"coding").is_some()
                && memchr::memmem::find(line, b"utf").is_none()
        });
        let needed = match Encoding::for_bom(&self.bytes) {
            Some((encoding, _)) => encoding != UTF_8,
            None => language.utf8_only && !declares_encoding && str::from_utf8(&self.bytes).is_err(),
        };
        needed.then(|| self.text())
    }

    /// Takes in every file with one of these extensions that the text names, by a quoted path or by
    /// its bare name, and then what those files name. That covers `#include`, `import`, `mod` and
    /// `require` alike, and at worst takes in a file too many.
    fn find_siblings(&mut self, extensions: &[String]) {
        let mut unread = vec![(self.folder().to_owned(), self.text())];
        let mut listings = Listings::default();
        while let Some((folder, text)) = unread.pop() {
            let mut words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            words.extend(["__init__", "mod", "index"]);
            let quoted = text
                .lines()
                .flat_map(|line| line.split(['"', '\'']).skip(1))
                .filter(|path| (1..200).contains(&path.len()));
            let mut named: Vec<PathBuf> = quoted.map(|path| folder.join(path)).collect();
            for root in BTreeSet::from([folder.as_path(), self.folder()]) {
                listings.named_by(&words, root, extensions, 0, &mut named);
            }
            for path in named.iter().filter(|path| extensions.contains(&files::extension(path))) {
                // A link with the right extension must not open the way to a file without it.
                if let Ok(path) = path.canonicalize()
                    && extensions.contains(&files::extension(&path))
                    && path != self.path
                    && !self.siblings.contains_key(&path)
                    && self.siblings.len() < MOST_SIBLINGS
                    && let Ok(bytes) = files::read(&path, LARGEST_SOURCE)
                {
                    unread.push((files::folder_of(&path).to_owned(), decode(&bytes)));
                    self.siblings.insert(path, bytes);
                }
            }
        }
    }
}

/// Folders that have been listed already: their subfolders, and their files that could be siblings.
#[derive(Default)]
struct Listings(BTreeMap<PathBuf, Vec<(PathBuf, bool)>>);

impl Listings {
    const DEEPEST: usize = 4;

    fn named_by(
        &mut self,
        words: &HashSet<&str>,
        folder: &Path,
        extensions: &[String],
        depth: usize,
        named: &mut Vec<PathBuf>,
    ) {
        let listing = self.0.entry(folder.to_owned()).or_insert_with(|| {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let entries = entries.map(|entry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir())));
            entries.filter(|(path, is_folder)| *is_folder || extensions.contains(&files::extension(path))).collect()
        });
        let mentioned: Vec<_> =
            listing.iter().filter(|(path, _)| words.contains(files::stem(path).as_str())).cloned().collect();
        for (path, is_folder) in mentioned {
            if !is_folder {
                named.push(path);
            } else if depth < Self::DEEPEST {
                self.named_by(words, &path, extensions, depth + 1, named);
            }
        }
    }
}

/// Those of `paths` that are no programs of their own, because a neighbour imports them.
pub(super) fn mere_modules<'a>(paths: impl Iterator<Item = &'a Path>, languages: &Languages) -> BTreeSet<PathBuf> {
    let texts: BTreeMap<&Path, String> = paths
        .map(|path| (path, files::read(path, LARGEST_SOURCE).map(|bytes| decode(&bytes)).unwrap_or_default()))
        .collect();
    let is_module = |path: &Path, text: &str| {
        let Some((_, language)) = languages.of(path) else { return false };
        let name = files::stem(path);
        let imports = [
            format!("import {name}"),
            format!("from {name}"),
            format!("mod {name}"),
            format!("'./{name}"),
            format!("\"./{name}"),
        ];
        let names_it = |other: &str| match language.named_after_class {
            true => mentions(other, &name) && !mentions(other, &format!("class {name}")) && !text.contains("main"),
            false => imports.iter().any(|import| mentions(other, import)),
        };
        let neighbour =
            |other: &Path| other != path && other.parent() == path.parent() && other.extension() == path.extension();
        language.siblings.contains(&files::extension(path))
            && texts.iter().any(|(other, text)| neighbour(other) && names_it(text))
    };
    texts.iter().filter(|(path, text)| is_module(path, text)).map(|(path, _)| path.to_path_buf()).collect()
}

fn mentions(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase)
        .any(|(at, _)| !text[at + phrase.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// Reads by the BOM, else as UTF-8, else as Korean Windows saves it, else as Western Windows does.
fn decode(bytes: &[u8]) -> String {
    let attempts = [UTF_8, EUC_KR].into_iter().map(|encoding| encoding.decode(bytes));
    attempts
        .into_iter()
        .find(|(_, _, malformed)| !malformed)
        .unwrap_or_else(|| WINDOWS_1252.decode(bytes))
        .0
        .into_owned()
}
