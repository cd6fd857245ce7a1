//! Builds every `cases/*/input.spec` into the `generator` command.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = folder_from("CARGO_MANIFEST_DIR")?.join("..");
    // Watching all of `cases` would rebuild the judge after each new answer. A new problem shows
    // in judge.toml.
    watch(&root.join("judge.toml"));
    let mut entries = Vec::new();
    for folder in fs::read_dir(root.join("cases"))? {
        let folder = folder?;
        let spec = folder.path().join("input.spec");
        if spec.is_file() {
            watch(&spec);
            let name = folder.file_name().to_string_lossy().into_owned();
            entries.push(format!("({name:?}, include_bytes!({spec:?})),\n"));
        }
    }
    entries.sort();
    let table = format!("&[\n{}]\n", entries.concat());
    fs::write(folder_from("OUT_DIR")?.join("built_in.rs"), table)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn folder_from(variable: &str) -> io::Result<PathBuf> {
    env::var(variable).map(PathBuf::from).map_err(io::Error::other)
}
