//! A source file as its author saved it, and the files beside it that it refers to.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::encoding::decode;
use super::{Language, Languages, Neighbours, cache, java, modules};
use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::platform::Real;

const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);
const MOST_SIBLINGS: usize = 2000;

/// How many folders above its own a source that changes its search path may find its modules.
const MOST_FOLDERS_ABOVE: usize = 4;

#[derive(Default)]
pub(super) struct SourceFile {
    /// Absolute.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The headers or modules that it may use, with their contents.
    pub siblings: BTreeMap<PathBuf, Vec<u8>>,
    /// Whether `bytes` are not those of the file at `path`, which need not exist.
    pub is_in_memory: bool,
    /// Whether tools are to get a copy, since containment cannot open the way to the file itself.
    pub needs_copy: bool,
    /// The siblings that are compiled too, and linked with it.
    pub parts: Vec<PathBuf>,
    /// None of their files is a sibling.
    pub neighbours: Neighbours,
}

/// A program's file, and the headers or modules that it may use.
pub(crate) fn files_of(path: &Path, languages: &Languages) -> Vec<PathBuf> {
    let source = languages.of(path).and_then(|(_, language)| SourceFile::read(path, language).ok());
    [path.to_owned()].into_iter().chain(source.into_iter().flat_map(|source| source.siblings.into_keys())).collect()
}

impl SourceFile {
    pub(super) fn read(path: &Path, language: &Language) -> Result<Self> {
        Self::among(&Neighbours::default(), path, None, language)
    }

    /// The file at `path`, or else `text` as if it were saved there.
    pub(super) fn among(neighbours: &Neighbours, path: &Path, text: Option<&str>, language: &Language) -> Result<Self> {
        let path = match text {
            Some(_) => files::absolute(files::folder_of(path))?.join(path.file_name().unwrap_or_default()),
            None => files::absolute(path)?,
        };
        // An interpreter looks beside the source for every module, and must not find a neighbour's work there.
        let needs_copy = neighbours.share_its_folder() && language.runs_its_source();
        let (bytes, is_in_memory) = (text.unwrap_or_default().into(), text.is_some());
        Self { path, bytes, is_in_memory, needs_copy, neighbours: neighbours.clone(), ..Self::default() }
            .reread(language)
    }

    /// The same source, with what is saved now.
    pub(super) fn reread(&self, language: &Language) -> Result<Self> {
        let bytes = if self.is_in_memory { self.bytes.clone() } else { files::read(&self.path, LARGEST_SOURCE)? };
        let (path, parts, neighbours) = (self.path.clone(), self.parts.clone(), self.neighbours.clone());
        Ok(Self { path, bytes, siblings: BTreeMap::new(), parts, neighbours, ..*self }.with_siblings(language))
    }

    fn with_siblings(mut self, language: &Language) -> Self {
        self.siblings.extend(
            self.parts.iter().map(|part| (part.clone(), files::read(part, LARGEST_SOURCE).unwrap_or_default())),
        );
        if !language.siblings.is_empty() {
            self.find_siblings(language);
        }
        self
    }

    /// A digest of all its files, which is the same wherever they lie and however their lines end.
    pub(super) fn fingerprint(&self) -> String {
        let texts: Vec<String> = self.files().map(|(_, bytes)| decode(bytes).replace('\r', "")).collect();
        cache::key(texts.iter().map(String::as_bytes))
    }

    /// A name for what these `settings` make of its files, wherever they lie.
    pub(super) fn key(&self, settings: &str) -> String {
        let parts = self.files().flat_map(|(path, bytes)| {
            [path.strip_prefix(self.folder()).unwrap_or(path).as_os_str().as_encoded_bytes(), bytes]
        });
        cache::key([settings.as_bytes()].into_iter().chain(parts))
    }

    pub(super) fn siblings_changed_since(&self, start: SystemTime) -> bool {
        self.siblings.keys().any(|path| cache::changed_since(path, start))
    }

    pub(super) fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub(super) fn text(&self) -> String {
        decode(&self.bytes)
    }

    /// The source and its siblings.
    pub(super) fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let all = [(&self.path, &self.bytes)].into_iter().chain(&self.siblings);
        all.map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// Takes in every header or module that the text names, by a quoted path or by its bare name,
    /// and then what those files name. That covers `#include`, `import`, `mod` and `require` alike,
    /// and at worst takes in a file too many.
    fn find_siblings(&mut self, language: &Language) {
        let root = self.root(language);
        let mut unread: Vec<_> = self.files().map(|(_, bytes)| (self.folder().to_owned(), decode(bytes))).collect();
        let (mut listings, mut above) = (Listings::default(), Vec::new());
        while let Some((folder, text)) = unread.pop() {
            let mut words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            words.extend(["__init__", "mod", "index"]);
            let mut named = quoted_files(&text, &folder, language);
            for start in BTreeSet::from([&folder, &root]) {
                listings.named_by(&words, start, &language.siblings, 0, &mut named);
            }
            if text.contains("sys.path") && above.is_empty() {
                let typed = quoted(&text).map(|string| folder.join(string)).filter(|path| path.is_dir());
                above.extend(root.ancestors().skip(1).take(MOST_FOLDERS_ABOVE).map(Path::to_owned).chain(typed));
            }
            let imports = text.lines().filter(|line| line.contains("import") || line.contains("sys.path"));
            let imported = imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let imported =
                imported.chain(quoted(&text).flat_map(|string| string.split('/'))).chain(["__init__"]).collect();
            above.iter().for_each(|start| listings.named_by(&imported, start, &language.siblings, 0, &mut named));
            for path in named.iter().filter_map(|path| in_real_folder(path)) {
                let is_allowed = |real: PathBuf| {
                    // A link with the right extension must not open the way to a file without it.
                    real.extension() == path.extension() && !self.neighbours.own(&real)
                };
                if path != self.path
                    && !self.siblings.contains_key(&path)
                    && self.siblings.len() < MOST_SIBLINGS
                    && !self.neighbours.own(&path)
                    && path.real().is_ok_and(is_allowed)
                    && let Ok(bytes) = files::read(&path, LARGEST_SOURCE)
                    // A header or a module may lie anywhere, but a program outside the root is somebody else's.
                    && (path.starts_with(&root)
                        || !has_one_of(&language.extensions, &path)
                        || !modules::is_program(&decode(&bytes)))
                {
                    unread.push((files::folder_of(&path).to_owned(), decode(&bytes)));
                    self.siblings.insert(path, bytes);
                }
            }
        }
    }

    /// Where its modules are looked for: its folder, or the one that its package starts from.
    fn root(&self, language: &Language) -> PathBuf {
        let package = language.named_after_class.then(|| java::names(&self.text()).package);
        let depth =
            package.filter(|package| self.folder().ends_with(package)).map_or(0, |package| package.iter().count());
        self.folder().ancestors().nth(depth).unwrap_or(self.folder()).to_owned()
    }
}

/// What lies between any two quotes on a line, and could be a path.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(['"', '\'']).skip(1)).filter(|string| (1..200).contains(&string.len()))
}

/// The files of this language that the quoted strings of `text` could name.
fn quoted_files(text: &str, folder: &Path, language: &Language) -> Vec<PathBuf> {
    let mut named = Vec::new();
    for string in quoted(text) {
        let path = folder.join(string);
        if has_one_of(&language.siblings, &path) || has_one_of(&language.extensions, &path) {
            named.push(path);
        } else if string.starts_with("./") || string.starts_with("../") {
            named.extend(language.siblings.iter().map(|extension| path.with_added_extension(extension)));
        }
    }
    named
}

pub(super) fn has_one_of(extensions: &[String], path: &Path) -> bool {
    extensions.contains(&files::extension(path))
}

/// The same file with no link or `..` on the way to it, though it may be a link itself.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.real().ok()?.join(path.file_name()?))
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
            entries.filter(|(path, is_folder)| *is_folder || has_one_of(extensions, path)).collect()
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

/// A source file's text, or nothing if it cannot be read.
pub(crate) fn text_of(path: &Path) -> String {
    files::read(path, LARGEST_SOURCE).map(|bytes| decode(&bytes)).unwrap_or_default()
}
