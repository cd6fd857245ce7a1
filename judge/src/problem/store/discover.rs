//! Finding the cases in a folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::naming::{self, InputName, folded, is_case_file, is_numbered};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::natural_order;
use crate::model::Case;

const SKIPPED_FOLDERS: [&str; 8] =
    ["submissions", "invalid_input", "invalid_output", "target", "node_modules", "__pycache__", "__MACOSX", "venv"];

#[derive(Default)]
pub(crate) struct Listing {
    /// Every input in natural order, with its answer if it has one.
    pub cases: Vec<Case>,
    /// Answers that belong to no input.
    pub unused_answers: Vec<PathBuf>,
}

pub(super) fn scan(root: &Path, left_out: &[PathBuf]) -> Result<Listing> {
    scan_only(root, &|folder| !left_out.iter().any(|own| own.file_name() == folder.file_name()))
}

/// The cases in `root`, and in those of its subfolders that it `enters`.
pub(crate) fn case_names(root: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Vec<String>> {
    Ok(scan_only(root, enters)?.cases.into_iter().map(|case| case.name).collect())
}

/// The case whose input is `path`, if its answer lies where one is looked for.
pub(crate) fn case_at(path: &Path) -> Option<Case> {
    let beside = [path.with_extension("ans"), path.with_extension("out")].into_iter().filter(|own| own != path);
    let named = naming::as_input(path).map(|input| input.answers).unwrap_or_default();
    let answer = named.into_iter().chain(beside).find(|answer| answer.is_file() && !files::is_executable(answer))?;
    Some(Case { name: shown(path), input: path.to_owned(), answer, has_answer: true, is_linked: false, options: None })
}

/// All that look like cases under `root`, which may be those of many problems. Nothing is said against any.
pub(crate) fn all_cases(root: &Path) -> Result<Vec<Case>> {
    Ok(pairs(root, &|_| true)?.cases)
}

fn scan_only(root: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Listing> {
    let listing = pairs(root, enters)?;
    check(&listing.cases).map(|()| listing)
}

/// Refuses cases that cannot be told apart, or read.
pub(super) fn check(cases: &[Case]) -> Result<()> {
    let mut files =
        cases.iter().flat_map(|case| case.has_answer.then_some(&case.answer).into_iter().chain([&case.input]));
    if let Some(file) = files.find(|file| !file.is_file()) {
        refuse!("{} is named like a case, but is not a regular file; remove or rename it", shown(file));
    }
    if let Some([a, b]) = cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        refuse!("{} and {} would be the same case; rename one", shown(&a.input), shown(&b.input));
    }
    Ok(())
}

fn pairs(root: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Listing> {
    let entries = walk(root, enters)?;
    let relative = |entry: &DirEntry| entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned();
    let by_folded_path: HashMap<String, &DirEntry> =
        entries.iter().map(|(entry, _)| (folded(&relative(entry)), entry)).collect();
    let by_path: HashMap<PathBuf, &DirEntry> = entries.iter().map(|(entry, _)| (relative(entry), entry)).collect();
    let mut inputs = Vec::new();
    for (entry, in_linked_folder) in &entries {
        let Some(name) = naming::as_input(&relative(entry)) else { continue };
        // Where `A.ans` and `a.ans` both exist, each input gets its own.
        let answer =
            name.answers.iter().find_map(|own| by_path.get(own).or_else(|| by_folded_path.get(&folded(own)))).copied();
        inputs.push((entry, in_linked_folder, name, answer));
    }
    // A name that is not sure to be an input's is one where others of its pattern have answers.
    let paired = inputs.iter().filter(|(_, _, name, answer)| !name.is_certain && answer.is_some());
    let patterns: HashSet<String> = paired.map(|(entry, ..)| naming::pattern(&relative(entry))).collect();
    let mut cases = Vec::new();
    for (entry, in_linked_folder, InputName { name, answers: candidates, is_certain }, answer) in inputs {
        let path = relative(entry);
        let is_certain = is_certain || patterns.contains(&naming::pattern(&path));
        // A program compiled from `1234.cpp` is named like one of Polygon's inputs.
        if answer.is_none() && (!is_certain || (is_numbered(&path) && files::is_executable(entry.path()))) {
            continue;
        }
        cases.push(Case {
            name,
            input: entry.path().to_owned(),
            answer: answer.map_or_else(|| root.join(&candidates[0]), |found| found.path().to_owned()),
            has_answer: answer.is_some(),
            is_linked: *in_linked_folder || answer.is_some_and(DirEntry::path_is_symlink),
            options: None,
        });
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name).then_with(|| a.input.cmp(&b.input)));
    let answers: HashSet<&Path> = cases.iter().map(|case| case.answer.as_path()).collect();
    let unused = entries.iter().map(|(entry, _)| entry.path()).filter(|path| !answers.contains(path));
    let mut unpaired: Vec<PathBuf> = unused.filter(|path| naming::is_surely_answer(path)).map(Path::to_owned).collect();
    unpaired.sort();
    Ok(Listing { cases, unused_answers: unpaired })
}

/// All that is no folder, and whether a linked folder leads to it.
fn walk(root: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Vec<(DirEntry, bool)>> {
    let is_wanted = |entry: &DirEntry| {
        let is_skipped = entry.file_type().is_dir()
            && (SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name)
                || (entry.depth() == 1 && !enters(entry.path())));
        entry.depth() == 0 || !(files::is_hidden(entry.path()) || is_skipped)
    };
    let (mut entries, mut linked_folders) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Err(error) if error.path().is_some_and(is_unrelated_link) => continue,
            entry => entry.cannot("search for cases in", root)?,
        };
        if !entry.file_type().is_dir() {
            let is_linked = linked_folders.iter().any(|folder: &PathBuf| entry.path().starts_with(folder));
            entries.push((entry, is_linked));
        } else if entry.path_is_symlink() && entry.depth() > 0 {
            linked_folders.push(entry.into_path());
        }
    }
    Ok(entries)
}

/// A link to nowhere that was no case or folder of cases, such as an editor's lock.
fn is_unrelated_link(path: &Path) -> bool {
    files::is_hidden(path) || (path.is_symlink() && !path.exists() && path.extension().is_some() && !is_case_file(path))
}
