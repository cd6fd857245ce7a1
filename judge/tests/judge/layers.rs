//! The code is laid out as docs/architecture.md says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// The modules of a table in the page, from the lowest up. A row may name several.
fn documented_layers(heading: &str) -> Vec<String> {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let section = page.split_once(&format!("## {heading}\n")).unwrap().1.split("\n## ").next().unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).map(String::from).collect()
}

fn sources(root: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Holds every module under `root`, but those that are `apart`, to the page's order.
fn check_imports(heading: &str, root: &str, apart: &[&str]) {
    let (layers, root) = (documented_layers(heading), repository(root));
    let mut seen = Vec::new();
    for (path, source) in sources(&root) {
        let module = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap()).with_extension("");
        let module = module.to_str().unwrap().to_owned();
        if apart.contains(&module.as_str()) {
            continue;
        }
        let depth = layers.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("{module} has no row"));
        for above in &layers[depth + 1..] {
            let imports = [format!("crate::{above}::"), format!("crate::{above};")];
            assert!(!imports.iter().any(|import| source.contains(import)), "{} uses {above}", path.display());
        }
        seen.push(module);
    }
    assert_eq!(layers.iter().find(|layer| !seen.contains(layer)), None, "a row has no module");
}

#[test]
fn the_library_imports_only_downward() {
    check_imports("The judge's library", "judge/src", &["lib", "bin"]);
}

#[test]
fn the_binary_imports_only_downward() {
    check_imports("The judge's binary", "judge/src/bin/judge", &["main"]);
}

#[test]
fn the_generator_imports_only_downward() {
    check_imports("The generator", "generator/src", &["lib", "cli"]);
}

#[test]
fn each_power_stays_in_its_place() {
    let root = repository("judge/src");
    for (words, allowed) in [
        (&["process::Command", "unsafe "][..], &["sandbox"][..]),
        (&["clap", "println!", "anstream", "signal_hook::flag"], &["bin"]),
        (&["\nstatic ", "    static ", "thread_local!"], &["sandbox/sys"]),
        (&["Instant::now", ".elapsed()"], &["base/clock.rs", "sandbox", "build", "bin"]),
        (&["kattis::"], &["formats"]),
    ] {
        for (path, source) in
            sources(&root).filter(|(path, _)| !allowed.iter().any(|place| path.starts_with(root.join(place))))
        {
            assert_eq!(words.iter().find(|words| source.contains(*words)), None, "{}", path.display());
        }
    }
}
