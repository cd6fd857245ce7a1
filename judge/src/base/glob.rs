//! Patterns that match the names of cases and submissions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

#[derive(Clone, Debug)]
pub struct Glob(GlobMatcher);

/// Here `*` matches `/` too.
impl FromStr for Glob {
    type Err = globset::Error;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        Ok(Self(globset::Glob::new(pattern)?.compile_matcher()))
    }
}

impl Glob {
    /// A pattern in which `*` stays within one part of a name.
    pub(crate) fn by_parts(pattern: &str) -> Result<Self, globset::Error> {
        Ok(Self(GlobBuilder::new(pattern).literal_separator(true).empty_alternates(true).build()?.compile_matcher()))
    }

    /// The pattern that matches only `name`.
    pub fn escape(name: &str) -> String {
        globset::escape(name).replace('\\', r"\\")
    }

    pub(crate) fn matches(&self, name: impl AsRef<Path>) -> bool {
        self.0.is_match(name)
    }

    /// Whether it matches `name`, or a folder that `name` lies in.
    pub(crate) fn covers(&self, name: &str) -> bool {
        Path::new(name).ancestors().any(|part| !part.as_os_str().is_empty() && self.matches(part))
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.glob().fmt(f)
    }
}
