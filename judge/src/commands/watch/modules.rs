//! The headers and modules that a source file seems to use. A file too many costs only a round.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::files;
use crate::base::units::ByteSize;
use crate::program::Languages;

const LARGEST_READ: ByteSize = ByteSize::mib(1);
const MOST: usize = 500;
const DEEPEST: usize = 4;

/// `program` itself, and all that it names, directly or not.
pub(super) fn reached_from(program: &Path, languages: &Languages) -> BTreeSet<PathBuf> {
    let mut reached = BTreeSet::from([program.to_owned()]);
    let mut unread: Vec<PathBuf> = languages.of(program).and(program.canonicalize().ok()).into_iter().collect();
    let mut seen: HashSet<PathBuf> = unread.iter().cloned().collect();
    while let Some(source) = unread.pop().filter(|_| reached.len() < MOST) {
        let bytes = files::read(&source, LARGEST_READ).unwrap_or_default();
        let (text, folder) = (String::from_utf8_lossy(&bytes), files::folder_of(&source));
        let roots = BTreeSet::from([folder, files::folder_of(program)]);
        let imported = roots.into_iter().flat_map(|root| imported(&text, root, &files::extension(program)));
        for path in included(&text, folder).chain(imported).filter_map(|path| path.canonicalize().ok()) {
            if path.is_file() && seen.insert(path.clone()) {
                reached.insert(path.clone());
                unread.push(path);
            }
        }
    }
    reached
}

/// The paths in quotes, as in `#include "../lib/dsu.h"`.
fn included<'a>(text: &'a str, folder: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
    let lines = text.lines().filter(|line| ["include", "import", "require"].iter().any(|word| line.contains(word)));
    lines.filter_map(|line| line.split(['"', '\'']).nth(1)).map(|path| folder.join(path))
}

/// The files with this extension whose path from `root` consists of words of the text.
fn imported(text: &str, root: &Path, extension: &str) -> Vec<PathBuf> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word != &"main");
    let words: HashSet<&str> = words.chain(["__init__", "mod", "index"]).collect();
    let walk = WalkDir::new(root).min_depth(1).max_depth(DEEPEST).into_iter();
    let named = walk.filter_entry(|entry| words.contains(files::stem(entry.path()).as_str())).flatten();
    named.map(walkdir::DirEntry::into_path).filter(|path| files::extension(path) == extension).collect()
}
