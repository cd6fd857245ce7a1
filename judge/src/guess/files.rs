//! Finds a problem's statement and its samples.

use std::path::{Path, PathBuf};

use gavel_generator::Statement;

use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::model::{Case, Problem};

/// Where a statement is looked for, in this order.
const NAMES: [&str; 11] = [
    "statement.md",
    "statement.html",
    "statement.htm",
    "statement.tex",
    "statement.txt",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "statement/problem.en.tex",
    "statement/problem.en.md",
    "statements/english/problem.tex",
    "problem.tex",
];
/// Of more cases, only the first are looked at.
const MOST_CASES: usize = 200;
const MOST_PAGES: usize = 8;
const LARGEST_SAMPLE: ByteSize = ByteSize::new(64 << 10);

pub(super) fn read_statement(path: &Path) -> Result<String> {
    // One byte too many is enough to be refused in the statement's own words.
    match path.metadata() {
        Ok(metadata) if metadata.len() > Statement::LARGEST as u64 => Ok(" ".repeat(Statement::LARGEST + 1)),
        _ => files::read_text(path, ByteSize::new(Statement::LARGEST as u64)),
    }
}

/// The files that are named as a statement is, in the problem's folder or beside its cases.
pub(super) fn named_statements(problem: &Problem) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folders(problem).iter().flat_map(|folder| NAMES.map(|name| folder.join(name))).collect();
    paths.retain(|path| path.is_file());
    paths
}

/// The pages that may have been saved under their own titles.
pub(super) fn saved_pages(problem: &Problem) -> Vec<PathBuf> {
    let is_page = |path: &PathBuf| ["html", "htm"].contains(&files::extension(path).as_str()) && path.is_file();
    let folder = problem.folder.as_deref().filter(|_| problem.round.is_none());
    folder.map(files::entries).unwrap_or_default().into_iter().filter(is_page).take(MOST_PAGES).collect()
}

/// With `--cases sample`, the statement lies one folder up.
fn folders(problem: &Problem) -> Vec<PathBuf> {
    let Some(folder) = &problem.folder else { return Vec::new() };
    let holds_cases = ["sample", "samples", "test", "tests"].contains(&files::stem(folder).to_lowercase().as_str());
    [folder.clone()].into_iter().chain(holds_cases.then(|| files::folder_of(folder).to_owned())).collect()
}

/// The inputs of the samples, or else of the other small cases. What a search has found shows nothing about the problem.
pub(super) fn samples(problem: &Problem) -> Result<Vec<String>> {
    let mut cases = problem.stored_inputs()?;
    if cases.iter().any(Case::is_sample) {
        cases.retain(Case::is_sample);
    }
    cases.retain(|case| !Path::new(&case.name).starts_with("found"));
    let is_small = |case: &&Case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_SAMPLE.bytes());
    cases.iter().take(MOST_CASES).filter(is_small).map(|case| files::read_text(&case.input, LARGEST_SAMPLE)).collect()
}
