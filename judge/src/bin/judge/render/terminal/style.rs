//! Colours. The stream drops them in a pipe, and under NO_COLOR.

use anstyle::{AnsiColor, Style};

use gavel_judge::Verdict;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARY: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const EXPECTED: Style = AnsiColor::Green.on_default();
pub(super) const ACTUAL: Style = AnsiColor::Red.on_default();

pub(super) fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn verdict(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict::Accepted) => paint(GOOD, "AC"),
        Some(verdict @ (Verdict::JuryError | Verdict::Unsure)) => paint(WARY, &verdict.to_string()),
        Some(verdict) => paint(BAD, &verdict.to_string()),
        None => paint(WARY, "not judged"),
    }
}
