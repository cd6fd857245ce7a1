//! The problems that the judge carries. They are here so that editing a case does not rebuild the library.

use include_dir::{Dir, DirEntry, include_dir};

const CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../cases");
const CONFIG: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../judge.toml"));

pub(crate) fn files() -> Vec<(String, &'static [u8])> {
    let (mut files, mut entries) = (vec![("judge.toml".to_owned(), CONFIG)], Vec::from_iter(CASES.entries()));
    while let Some(entry) = entries.pop() {
        let name = entry.path().file_name().unwrap_or_default().to_string_lossy();
        match entry {
            _ if name.starts_with('.') || name.ends_with(".new") || name == "__pycache__" => {}
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
            DirEntry::File(file) => files.push((format!("cases/{}", file.path().display()), file.contents())),
        }
    }
    files
}
