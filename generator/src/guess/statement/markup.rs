//! Brings HTML, Markdown, LaTeX and copied text to one form: lines in which `$` encloses math, and two control
//! characters enclose what is set in a typewriter font.

use super::html::{self, Newlines};
use super::{Statement, tex};
use crate::StatementError;
use crate::guess::pattern::Pattern;

pub(super) const CODE_START: char = '\u{2}';
pub(super) const CODE_END: char = '\u{3}';

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Block {
    Heading(String),
    Line(String),
    /// Lines that are shown as they are, as a sample is.
    Code(String),
}

impl Block {
    pub(super) fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Line(text) | Self::Code(text)) = self;
        text
    }
}

pub(super) fn blocks(source: &str) -> Result<Vec<Block>, StatementError> {
    if source.len() > Statement::LARGEST {
        return Err(StatementError::TooLarge);
    }
    let source = source.replace("\r\n", "\n").replace(|letter: char| letter.is_control() && letter != '\n', " ");
    let start = source.trim_start();
    let has = |marks: &[&str]| marks.iter().any(|mark| source.contains(mark));
    let blocks = if start.starts_with("<!") || start.starts_with('<') && !has(&["\n## ", "\n```"]) {
        html::blocks(&source, Newlines::AreSpaces)
    } else if source.len() > 2 * Statement::LONGEST {
        return Err(StatementError::TooLong);
    } else if has(&["\\section", "\\problemname", "\\InputFile", "\\begin{problem}", "\\begin{Input}"]) {
        tex::blocks(&source)
    } else if has(&["$", "^", "<sup>"]) {
        markdown(&source)
    } else {
        markdown(&repair_copied(&source))
    };
    Ok(blocks)
}

fn markdown(source: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = source.lines();
    loop {
        let mut fence = None;
        let mut prose = String::new();
        for line in lines.by_ref() {
            fence = line.trim_start().strip_prefix("```").filter(|label| !label.contains('`'));
            if fence.is_some() {
                break;
            }
            prose.push_str(&inline_code(line));
            prose.push('\n');
        }
        blocks.extend(html::blocks(&prose, Newlines::EndLines).into_iter().map(heading_or_line));
        let Some(label) = fence else { return blocks };
        if label.starts_with("input") || label.starts_with("output") {
            blocks.push(Block::Heading(format!("sample {label}")));
        }
        let code = lines.by_ref().take_while(|line| !line.trim_start().starts_with("```"));
        blocks.push(Block::Code(code.flat_map(|line| [line, "\n"]).collect()));
    }
}

fn inline_code(line: &str) -> String {
    if line.matches('`').count() % 2 == 1 {
        return line.to_owned();
    }
    let in_code = |code: &str| format!("{CODE_START}{}{CODE_END}", code.replace('<', "&lt;"));
    line.split('`')
        .enumerate()
        .map(|(index, text)| if index % 2 == 1 { in_code(text) } else { text.to_owned() })
        .collect()
}

fn heading_or_line(block: Block) -> Block {
    let Block::Line(line) = &block else { return block };
    let title = line.trim_start_matches('#');
    // A row of a maze also starts with `#`.
    let is_heading = title.len() < line.len() && title.starts_with(' ') && title.contains(char::is_alphabetic);
    if is_heading { Block::Heading(title.to_owned()) } else { block }
}

/// Puts back the powers and subscripts that a browser loses when a formula is copied.
fn repair_copied(source: &str) -> String {
    static SUBSCRIPT: Pattern = Pattern::new("(\\S) \n([^\n]{1,12})\n\u{200b}\n ");
    static POWER: Pattern = Pattern::new("(\\S) \n([^\n]{1,8})\n ");
    static FLAT_POWER: Pattern =
        Pattern::new(r"([≤<⋅·×*−-] ?|exceed |at most )?\b10([3-9]|1[0-8])\b(?:([,.]\d)|( ?[≤<]))?");
    let source = &source.replace(['\u{a0}', '\u{2009}'], " ");
    let source = SUBSCRIPT.replace(source, |found| format!("{}_{{{}}}", &found[1], &found[2]));
    let source = POWER.replace(&source, |found| format!("{}^{{{}}}", &found[1], &found[2]));
    if source.contains(['^', '⁵', '⁶', '⁹']) {
        return source;
    }
    FLAT_POWER.replace(&source, |found| {
        let [before, power, fraction, after] =
            [1, 2, 3, 4].map(|group| found.get(group).map_or("", |text| text.as_str()));
        let is_bound = fraction.is_empty() && !(before.is_empty() && after.is_empty());
        if is_bound { format!("{before}10^{{{power}}}{after}") } else { found[0].to_owned() }
    })
}
