//! Statements that were saved under any name, each of one problem or of a whole round, and which of them is meant.

use std::path::{Path, PathBuf};

use gavel_generator::Statement;

use super::round::letter_of;
use super::statement::{REPORT_MARK, text_of};
use crate::base::error::Result;
use crate::base::files;
use crate::model::{Case, Problem, StatementSource};

/// These may be about anything, like a saved page, and count if they have a section on the input.
const LOOSE_NAMES: [&str; 3] = ["readme", "problem", "task"];
const MOST_PAGES: usize = 16;

/// One problem of a file.
pub(super) struct Page {
    pub path: PathBuf,
    pub statement: Statement,
    /// Whether the file has others.
    pub is_part: bool,
}

impl Page {
    pub(super) fn all_of(path: &Path, statements: Vec<Statement>) -> Vec<Self> {
        let is_part = statements.len() > 1;
        statements.into_iter().map(|statement| Self { path: path.to_owned(), statement, is_part }).collect()
    }

    /// Nothing is said against the files that are no statements.
    pub(super) fn all_in(folder: &Path) -> impl Iterator<Item = Self> + use<> {
        let is_page = |path: &PathBuf| match files::extension(path).as_str() {
            "html" | "htm" => true,
            "md" | "txt" => LOOSE_NAMES.contains(&files::stem(path).to_lowercase().as_str()),
            _ => false,
        };
        let read = |path: PathBuf| {
            let text = text_of(&path).ok().filter(|text| !text.contains(REPORT_MARK))?;
            Some(Self::all_of(&path, Statement::all_in(&text).ok()?))
        };
        let pages = files::entries(folder).into_iter().filter(is_page).take(MOST_PAGES).filter_map(read);
        pages.flatten().filter(|page| page.statement.has_input_section())
    }

    pub(super) fn source(&self) -> StatementSource {
        match self.statement.label().filter(|_| self.is_part) {
            Some(label) => StatementSource::Part(self.path.clone(), label.to_owned()),
            None => StatementSource::File(self.path.clone()),
        }
    }

    /// How well its label fits a name: `C1` fits `c1-easy` fully, and `C` does less.
    pub(super) fn fit(&self, name: &str) -> u8 {
        let is_label = |word: &str| self.statement.label().is_some_and(|label| label.eq_ignore_ascii_case(word));
        let first_word = name.split(['-', '_', '.', ' ']).next().unwrap_or_default();
        if is_label(first_word) { 2 } else { letter_of(name).is_some_and(|letter| is_label(&letter)).into() }
    }

    /// The one that shows a sample of the problem. Where no site gave it any, the one whose label fits its `name`.
    pub(super) fn choose(pages: &[Self], problem: &Problem, name: &str) -> Result<Option<usize>> {
        let samples = problem.small_inputs()?;
        let is_sample = |shown: &String| samples.iter().any(|own| own.split_whitespace().eq(shown.split_whitespace()));
        let has_real_samples = !problem.borrowed.is_empty() || problem.small_cases()?.iter().any(Case::is_sample);
        let score = |page: &Self| {
            let shared = page.statement.samples().iter().filter(|shown| is_sample(shown)).count();
            // An example exchange is cut up in many ways.
            let is_foreign = shared == 0 && has_real_samples && !page.statement.is_interactive();
            (shared > 0, if is_foreign { 0 } else { page.fit(name) }, shared)
        };
        let scores: Vec<_> = pages.iter().map(score).collect();
        let best = scores.iter().max().filter(|(shares, fit, _)| *shares || *fit > 0);
        let mut places = (0..pages.len()).filter(|&place| Some(&scores[place]) == best);
        // A page that was saved twice is as good as one.
        let is_same = |first: usize, other: usize| pages[first].statement.samples() == pages[other].statement.samples();
        Ok(places.next().filter(|&first| places.all(|other| is_same(first, other))))
    }
}
