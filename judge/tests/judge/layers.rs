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

/// Holds every module under `root`, but those that are `apart`, to the page's order. A file belongs to the innermost
/// module that has a row.
fn check_imports(heading: &str, root: &str, apart: &[&str]) {
    let (layers, root) = (documented_layers(heading), repository(root));
    let depth_of = |path: &str| {
        let holds = |layer: &&String| Path::new(path).starts_with(layer);
        layers
            .iter()
            .filter(holds)
            .max_by_key(|layer| layer.len())
            .and_then(|own| layers.iter().position(|it| it == own))
    };
    let mut seen = Vec::new();
    for (path, source) in sources(&root) {
        let module = path.strip_prefix(&root).unwrap().with_extension("").to_str().unwrap().replace('\\', "/");
        let is_only_a_list = module.strip_suffix("mod").is_some_and(|own| layers.iter().any(|it| it.starts_with(own)));
        let Some(depth) = depth_of(&module) else {
            assert!(
                is_only_a_list || apart.iter().any(|own| Path::new(&module).starts_with(own)),
                "{module} has no row"
            );
            continue;
        };
        for import in source.split("crate::").skip(1) {
            let import =
                import.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)).next().unwrap();
            assert!(depth_of(&import.replace("::", "/")).is_none_or(|used| used <= depth), "{module} uses {import}");
        }
        seen.push(depth);
    }
    assert_eq!(
        (0..layers.len()).find(|depth| !seen.contains(depth)).map(|at| &layers[at]),
        None,
        "a row has no module"
    );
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
fn the_repository_has_no_symbolic_links() {
    let is_own = |entry: &walkdir::DirEntry| !["target", "node_modules"].iter().any(|name| entry.file_name() == *name);
    let entries = walkdir::WalkDir::new(repository("")).min_depth(1).into_iter().filter_entry(is_own).flatten();
    assert_eq!(entries.filter(|entry| entry.path_is_symlink()).map(|entry| entry.into_path()).next(), None);
}

#[test]
fn each_power_stays_in_its_place() {
    let root = repository("judge/src");
    for (words, allowed) in [
        (&["process::Command", "unsafe "][..], &["sandbox", "platform/windows"][..]),
        (
            &["os::unix", "os::fd", "os::windows", "libc::", "rustix::", "signal_hook", "windows_sys"],
            &["platform", "sandbox"],
        ),
        (&["clap", "println!", "anstream"], &["bin"]),
        (
            &["\nstatic ", "    static ", "thread_local!"],
            &[
                "sandbox/unix/sys",
                "sandbox/windows/job.rs",
                "platform/windows/bell.rs",
                "build/cache.rs",
                "problem/formats/archive.rs",
            ],
        ),
        (&["Instant::now", ".elapsed()"], &["base/clock.rs", "sandbox", "build", "search/warm.rs", "session/watch"]),
        (&["kattis::"], &["problem/formats"]),
    ] {
        for (path, source) in
            sources(&root).filter(|(path, _)| !allowed.iter().any(|place| path.starts_with(root.join(place))))
        {
            assert_eq!(words.iter().find(|words| source.contains(*words)), None, "{}", path.display());
        }
    }
}
