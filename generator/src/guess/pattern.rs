//! Regular expressions that are compiled when they are first used.

use std::sync::OnceLock;

pub(super) use regex_lite::Captures;
use regex_lite::Regex;

pub(super) struct Pattern {
    alternatives: [&'static str; 2],
    /// Writes out the shorthands of the source.
    expand: fn(&str) -> String,
    compiled: [OnceLock<Regex>; 2],
}

impl Pattern {
    pub(super) const fn new(source: &'static str) -> Pattern {
        Pattern::either([source, ""], str::to_owned)
    }

    /// What one of two expressions matches. An empty one matches nothing.
    pub(super) const fn either(alternatives: [&'static str; 2], expand: fn(&str) -> String) -> Pattern {
        Pattern { alternatives, expand, compiled: [OnceLock::new(), OnceLock::new()] }
    }

    /// The first expression, or the second.
    pub(super) fn regex(&self, which: usize) -> Option<&Regex> {
        let source = Some(self.alternatives[which]).filter(|source| !source.is_empty())?;
        Some(self.compiled[which].get_or_init(|| Regex::new(&(self.expand)(source)).expect("the pattern is valid")))
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        self.regex(0).is_some_and(|regex| regex.is_match(text))
    }

    /// The text with each match replaced by what `by` makes of it.
    pub(super) fn replace(&self, text: &str, by: impl FnMut(&Captures) -> String) -> String {
        self.regex(0).map_or_else(|| text.to_owned(), |regex| regex.replace_all(text, by).into_owned())
    }
}
