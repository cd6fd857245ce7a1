//! A description's text, and messages that point into it.

use crate::{SpecError, text};

/// A stretch of a description, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: self, message: message.into() }
    }
}

/// What is wrong with a description, and where.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) span: Span,
    pub(crate) message: String,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceText {
    pub(crate) origin: String,
    pub(crate) text: String,
}

impl SourceText {
    pub(crate) fn quote(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    pub(crate) fn reject(&self, error: &Diagnostic) -> SpecError {
        SpecError(self.point(error))
    }

    /// `origin:line:column: message`, then the line with carets under the span.
    pub(crate) fn point(&self, Diagnostic { span, message }: &Diagnostic) -> String {
        let (line, column, quoted) = text::point(&self.text, span.start..span.end);
        format!("{}:{line}:{column}: {message}\n{quoted}", self.origin)
    }
}

/// The start of a user's text, safe to show inside a message.
pub(crate) fn clip(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for letter in text.chars().take(SHOWN) {
        match letter {
            '"' | '\'' | '\\' => shown.push(letter),
            _ => shown.extend(letter.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}
