//! The problems that the judge carries. They are unpacked into the cache once, and from there load
//! like anyone else's.

use std::path::{Path, PathBuf};

use gavel_judge::Result;
use gavel_judge::base::files;
use gavel_judge::build::Cache;
use include_dir::{Dir, DirEntry, include_dir};

/// It holds links to the repository's judge.toml and cases/, which `cargo package` follows, so each
/// fact about a problem has one home.
const BUNDLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bundled");

/// The path of their judge.toml.
pub(crate) fn unpack() -> Result<PathBuf> {
    Ok(Cache::default().unpacked("bundled", &contents(&BUNDLE))?.join("judge.toml"))
}

fn contents(folder: &'static Dir<'_>) -> Vec<(&'static str, &'static [u8])> {
    let is_leftover =
        |path: &Path| files::is_hidden(path) || files::extension(path) == "new" || path.ends_with("__pycache__");
    let entries = folder.entries().iter().filter(|entry| !is_leftover(entry.path()));
    let inside = |entry: &'static DirEntry<'_>| match entry {
        DirEntry::Dir(folder) => contents(folder),
        DirEntry::File(file) => file.path().to_str().map(|name| (name, file.contents())).into_iter().collect(),
    };
    entries.flat_map(inside).collect()
}
