//! What users stored with a release opens whole. The projects under released/ are as `judge generate` left them in
//! the commits that they are named after.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Folder, needs, repository};

const PROJECTS: [&str; 2] = ["355b4d7", "14a31d2"];

fn files_in(root: &std::path::Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &std::path::Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

fn project(commit: &str) -> Folder {
    let folder = Folder::new();
    let files = files_in(&repository(&format!("judge/tests/judge/released/{commit}")));
    files.iter().for_each(|(name, contents)| folder.write(name, contents));
    folder
}

/// The inputs and the answers, wherever they lie.
fn cases(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    files_in(&folder.path("cases/p"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".in") || name.ends_with(".ans"))
        .collect()
}

#[test]
fn files_of_format_version_1_open_whole() {
    let folder = Folder::with(&[
        ("judge.toml", include_str!("released/judge-1.toml")),
        ("old.json", include_str!("released/report-1.json")),
    ]);
    folder.judge("list").exits(0).says("everything");
    let (stored, reopened): (serde_json::Value, _) =
        (serde_json::from_str(&folder.read("old.json")).unwrap(), folder.report("report old.json", 1));
    assert_eq!(reopened["runs"], stored["runs"]);
}

#[test]
fn cases_of_earlier_editions_stay_byte_for_byte_with_or_without_a_record() {
    needs!("sh");
    for (commit, has_record) in PROJECTS.into_iter().flat_map(|commit| [(commit, true), (commit, false)]) {
        let folder = project(commit);
        (!has_record).then(|| fs::remove_file(folder.path("cases/p/.generated")));
        let stored = cases(&folder);
        for command in ["generate --check", "generate", "generate --check", "generate", "test"] {
            folder.judge(command).exits(0).never_says("warning");
        }
        // Neither another edition nor the end of a batch is a reason to lose a case.
        folder.write(
            "judge.toml",
            folder.read("judge.toml").replace("edition = 1", "edition = 3").replace("edition = 2, ", ""),
        );
        folder.judge("generate").exits(0).says("0 written");
        folder.write("judge.toml", "[problems.p]\nreference = 'sum.sh'\n");
        folder.judge("generate").exits(0).says("0 files removed");
        assert_eq!(cases(&folder), stored, "{commit}");
    }
}

#[test]
fn only_a_missing_case_is_drawn_again() {
    needs!("sh");
    for commit in PROJECTS {
        let folder = project(commit);
        folder.judge("generate").exits(0);
        let mut stored = cases(&folder);
        stored.retain(|name, _| !name.starts_with("random/1-001."));
        ["in", "ans"]
            .iter()
            .for_each(|kind| fs::remove_file(folder.path(&format!("cases/p/random/1-001.{kind}"))).unwrap());
        folder.judge("generate --check").exits(1).says("1-001.in is missing");
        folder.judge("generate").exits(0).says("drew 1 case of random/1 again: missing or edited");
        let now = cases(&folder);
        assert!(now.len() == stored.len() + 2 && stored.iter().all(|(name, bytes)| now[name] == *bytes), "{commit}");
    }
}

#[test]
fn a_changed_description_draws_again_and_keeps_what_cannot_be_drawn_again() {
    needs!("sh");
    for commit in PROJECTS {
        let folder = project(commit);
        let stored = cases(&folder);
        folder.write("cases/p/input.spec", "A: 1..3000, B: 2000..3000\n");
        folder.judge("generate --check").exits(1);
        folder.judge("generate").exits(0).says("the batch or its description changed").says("cases/p/.replaced");
        folder.judge("generate --check").exits(0);
        let now = cases(&folder);
        assert!(stored.values().all(|old| now.values().any(|own| own == old)), "{commit}");
    }
}
