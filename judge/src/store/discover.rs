//! Finding the cases in a folder, under each of the namings that people and tools use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{lossless, natural_order};
use crate::model::Case;

/// In order of preference.
const ANSWER_EXTENSIONS: [&str; 5] = ["ans", "out", "a", "sol", "expected"];
/// As in `input1.txt` and `output1.txt`.
const WORDS: [(&str, &[&str]); 2] = [("input", &["output", "answer", "expected"]), ("in", &["out", "ans"])];
const SKIPPED_FOLDERS: [&str; 6] = ["submissions", "target", "node_modules", "__pycache__", "__MACOSX", "venv"];

/// Whether a file is named like an input, an answer, or a proposed one.
pub fn is_case_file(path: &Path) -> bool {
    let (extension, stem) = (files::extension(path), files::stem(path).to_lowercase());
    let mut words = WORDS.iter().flat_map(|(input, answers)| answers.iter().chain([input]));
    ["in", "new"].iter().chain(&ANSWER_EXTENSIONS).any(|own| *own == extension)
        || (extension == "txt" && words.any(|word| after_word(&stem, word).is_some()))
        || is_numbered(path)
}

/// Every input under `root` in natural order, with its answer if it has one.
pub(super) fn cases(root: &Path) -> Result<Vec<Case>> {
    let entries = walk(root)?;
    let relative = |entry: &DirEntry| entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned();
    let by_folded_path: HashMap<String, &DirEntry> =
        entries.iter().map(|(entry, _)| (folded(&relative(entry)), entry)).collect();
    let mut cases = Vec::new();
    for (entry, in_linked_folder) in &entries {
        let path = relative(entry);
        let Some((candidates, is_surely_input)) = answers_to(&path) else { continue };
        let answer = candidates
            .iter()
            .find_map(|candidate| by_folded_path.get(&folded(candidate)).map(|found| (candidate, *found)));
        // A program compiled from `1234.cpp` is named like one of Polygon's inputs.
        if answer.is_none() && (!is_surely_input || (is_numbered(&path) && files::is_executable(entry.path()))) {
            continue;
        }
        for file in answer.iter().map(|(_, found)| *found).chain([entry]) {
            if !file.file_type().is_file() {
                refuse!("{} is named like a case, but is not a regular file; remove or rename it", shown(file.path()));
            }
        }
        cases.push(Case {
            name: lossless(path.with_extension("").as_os_str().as_encoded_bytes()),
            input: entry.path().to_owned(),
            answer: answer
                .map_or_else(|| root.join(&candidates[0]), |(candidate, found)| exact(root, candidate, found)),
            has_answer: answer.is_some(),
            is_linked: *in_linked_folder || answer.is_some_and(|(_, found)| found.path_is_symlink()),
            options: None,
        });
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name).then_with(|| a.input.cmp(&b.input)));
    if let Some([a, b]) = cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        refuse!("{} and {} would be the same case; rename one", shown(&a.input), shown(&b.input));
    }
    Ok(cases)
}

/// The answer that was found. Where `A.ans` and `a.ans` both exist, each input gets its own.
fn exact(root: &Path, candidate: &Path, found: &DirEntry) -> PathBuf {
    let spelled = root.join(candidate);
    if found.path() != spelled && spelled.exists() { spelled } else { found.path().to_owned() }
}

/// All that is no folder, and whether a linked folder leads to it.
fn walk(root: &Path) -> Result<Vec<(DirEntry, bool)>> {
    let is_wanted = |entry: &DirEntry| {
        let is_skipped = entry.file_type().is_dir() && SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name);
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

/// If `path` is named like an input: where its answer could be, and whether lacking one is an error.
fn answers_to(path: &Path) -> Option<(Vec<PathBuf>, bool)> {
    let extension = files::extension(path);
    if extension == "in" {
        return Some((ANSWER_EXTENSIONS.map(|answer| path.with_extension(answer)).to_vec(), true));
    }
    if is_numbered(path) {
        return Some((vec![path.with_extension("a")], true));
    }
    if extension != "txt" {
        return None;
    }
    let stem = files::stem(path).to_lowercase();
    // What Windows makes of `1.in` when it hides extensions.
    if let Some(name) = stem.strip_suffix(".in") {
        return Some((
            ANSWER_EXTENSIONS.map(|answer| path.with_file_name(format!("{name}.{answer}.txt"))).to_vec(),
            true,
        ));
    }
    let (word, answers, number) =
        WORDS.iter().find_map(|(word, answers)| Some((word, answers, after_word(&stem, word)?)))?;
    let beside = answers.iter().map(|answer| path.with_file_name(format!("{answer}{number}.txt")));
    let folder = path.parent().filter(|folder| files::stem(folder).eq_ignore_ascii_case(word));
    let opposite = folder.into_iter().flat_map(|folder| {
        answers.iter().map(move |answer| folder.with_file_name(answer).join(format!("{answer}{number}.txt")))
    });
    // A lone input.txt is somebody's scratch file.
    Some((beside.chain(opposite).collect(), !number.is_empty()))
}

/// The `_1` of `input_1`.
fn after_word<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    stem.strip_prefix(word).filter(|rest| {
        rest.is_empty() || rest.trim_start_matches(['-', '_', '.', ' ']).starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Polygon's `01`.
fn is_numbered(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}

fn folded(path: &Path) -> String {
    lossless(path.as_os_str().as_encoded_bytes()).to_lowercase()
}
