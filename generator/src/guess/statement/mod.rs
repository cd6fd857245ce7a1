//! Reads a problem's statement, whatever its markup, as sentences with parsed formulas.

mod formula;
mod html;
mod lexer;
mod limits;
mod markup;
mod sections;
mod sentence;
mod tex;
mod titles;

pub(super) use formula::{Chain, Formula, Symbol};
use lexer::Formulas;
pub use limits::StatedLimits;
pub(super) use sections::Section;
pub(super) use sentence::{Piece, Placeholder, Sentence};

use crate::StatementError;

/// The statement of a problem, in English or Korean.
#[derive(Debug)]
pub struct Statement {
    pub(super) sentences: Vec<Sentence>,
    /// What it says beside the samples, and after them.
    notes: String,
    formulas: Formulas,
    samples: Vec<String>,
    answers: Vec<String>,
    label: Option<String>,
    has_input_section: bool,
    limits: StatedLimits,
}

impl Statement {
    /// The most bytes that a statement has, with its markup, its scripts and its pictures.
    pub const LARGEST: usize = 8 << 20;
    /// The most bytes of text.
    const LONGEST: usize = 100_000;
    /// So many bytes of each section are read.
    const SECTION: usize = 12_000;
    /// On one page.
    const MOST_PROBLEMS: usize = 40;

    /// Reads HTML, Markdown, LaTeX, or text that was copied from a browser.
    pub fn parse(source: &str) -> Result<Statement, StatementError> {
        Self::of_blocks(markup::blocks(source)?)
    }

    /// [`Statement::parse`] for a page that may show a whole round. There is at least one.
    pub fn all_in(source: &str) -> Result<Vec<Statement>, StatementError> {
        let blocks = markup::blocks(source)?;
        let starts: Vec<usize> = titles::titles(&blocks).into_iter().map(|(place, _)| place).collect();
        let ends = starts.iter().copied().skip(1).chain([blocks.len()]);
        let parts = starts.iter().zip(ends).filter(|_| starts.len() > 1).take(Self::MOST_PROBLEMS);
        let parts = parts.filter_map(|(&start, end)| Self::of_blocks(blocks[start..end].to_vec()).ok());
        let parts: Vec<_> = parts.filter(Self::has_input_section).collect();
        if parts.len() > 1 { Ok(parts) } else { Ok(vec![Self::of_blocks(blocks)?]) }
    }

    fn of_blocks(blocks: Vec<markup::Block>) -> Result<Statement, StatementError> {
        if blocks.iter().map(|block| block.text().len()).sum::<usize>() > Self::LONGEST {
            return Err(StatementError::TooLong);
        }
        let (limits, label) =
            (limits::limits(&blocks), titles::titles(&blocks).into_iter().next().map(|title| title.1));
        let sections::Sections { mut lines, samples, answers } = sections::sections(blocks);
        if lines.is_empty() && samples.is_empty() {
            return Err(StatementError::Empty);
        }
        let has_input_section =
            lines.iter().any(|(section, _)| matches!(section, Section::Input | Section::Interaction));
        if !has_input_section {
            lines.iter_mut().filter(|line| line.0 == Section::Legend).for_each(|line| line.0 = Section::Input);
        }
        // Some archives repeat the other sections at the end of the legend.
        let elsewhere: Vec<_> =
            lines.iter().filter(|line| line.0 != Section::Legend).map(|line| line.1.clone()).take(100).collect();
        let notes = lines.iter().filter(|line| line.0 == Section::Other).flat_map(|line| [&line.1, "\n"]).collect();
        lines.retain(|(section, line)| {
            *section != Section::Other && (*section != Section::Legend || !elsewhere.contains(line))
        });
        let is_marked = lines.iter().any(|(_, line)| line.matches('$').count() >= 2 || line.contains("\\("));
        let formulas = if is_marked { Formulas::Marked } else { Formulas::Unmarked };
        let mut sentences = Vec::new();
        let mut read = [0; Section::Other as usize];
        for (section, line) in &lines {
            let line = &line[..line.floor_char_boundary(Self::SECTION - read[*section as usize])];
            read[*section as usize] += line.len();
            sentences.extend(Sentence::all_in(line, *section, formulas));
        }
        Ok(Statement { sentences, notes, formulas, samples, answers, label, has_input_section, limits })
    }

    pub(super) fn notes(&self) -> Vec<Sentence> {
        let lines = self.notes[..self.notes.floor_char_boundary(Self::SECTION)].lines();
        lines.flat_map(|line| Sentence::all_in(line, Section::Other, self.formulas)).collect()
    }

    /// Whether much of what it says of the input is neither English nor Korean.
    pub(super) fn is_in_another_language(&self) -> bool {
        let about_input =
            self.sentences.iter().filter(|it| matches!(it.section, Section::Input | Section::Constraints));
        let letters = about_input.flat_map(|sentence| sentence.text.chars()).filter(|letter| letter.is_alphabetic());
        let (read, unread): (Vec<char>, Vec<char>) =
            letters.partition(|&letter| letter.is_ascii() || lexer::is_hangul(letter));
        unread.len() * 4 > read.len()
    }

    /// Whether it has a heading such as "Input". If not, all its text is taken to be about the input.
    pub fn has_input_section(&self) -> bool {
        self.has_input_section
    }

    /// Whether it has little more than a problem's name and address.
    pub fn is_only_a_title(&self) -> bool {
        !self.has_input_section && self.sentences.iter().map(|sentence| sentence.quote.len()).sum::<usize>() < 300
    }

    /// The limits on time and memory that it gives.
    pub fn limits(&self) -> StatedLimits {
        self.limits
    }

    /// The inputs of the samples that it shows.
    pub fn samples(&self) -> &[String] {
        &self.samples
    }

    /// Their answers. There are none unless each sample has one.
    pub fn answers(&self) -> &[String] {
        &self.answers
    }

    /// Its place in a round, such as `A` or `C1`, if its title gives that.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}
