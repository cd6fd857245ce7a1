//! Embeds the bundled problems. `bundled/` holds links to the repository's judge.toml and cases/,
//! which `cargo package` follows, so each fact about a problem keeps one home.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=bundled");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("bundled");
    let mut files = Vec::new();
    collect(&root, &mut files)?;
    files.sort();

    let (mut table, mut digest) = (String::new(), DefaultHasher::new());
    for path in files {
        let name = path.strip_prefix(&root)?;
        (name, fs::read(&path)?).hash(&mut digest);
        writeln!(table, "({name:?}, include_bytes!({path:?})),")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundle.rs"), format!("&[{table}]"))?;
    println!("cargo::rustc-env=GAVEL_BUNDLE_DIGEST={:016x}", digest.finish());
    Ok(())
}

/// Leaves out hidden files, proposed answers and Python's caches.
fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name.ends_with(".new") || name == "__pycache__" {
            continue;
        }
        if path.is_dir() { collect(&path, files)? } else { files.push(path) }
    }
    Ok(())
}
