//! Patterns that match the names of cases and submissions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

#[derive(Clone, Debug)]
pub struct Glob {
    matcher: GlobMatcher,
    /// What it displays as.
    title: String,
}

/// Here `*` matches `/` too.
impl FromStr for Glob {
    type Err = globset::Error;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        Ok(Self { matcher: globset::Glob::new(pattern)?.compile_matcher(), title: pattern.to_owned() })
    }
}

impl Glob {
    /// A pattern in which `*` stays within one part of a name.
    pub(crate) fn by_parts(pattern: &str) -> Result<Self, globset::Error> {
        let glob = GlobBuilder::new(pattern).literal_separator(true).empty_alternates(true).build()?;
        Ok(Self { matcher: glob.compile_matcher(), title: pattern.to_owned() })
    }

    /// A pattern that matches just these names, and is called `title`.
    pub(crate) fn any_of<'a>(title: &str, names: impl Iterator<Item = &'a str>) -> Result<Self, globset::Error> {
        let pattern = format!("{{{}}}", names.map(Self::escape).collect::<Vec<_>>().join(","));
        Ok(Self { title: title.to_owned(), ..Self::by_parts(&pattern)? })
    }

    /// The pattern that matches only `name`.
    pub fn escape(name: &str) -> String {
        globset::escape(name).replace('\\', r"\\")
    }

    pub(crate) fn matches(&self, name: impl AsRef<Path>) -> bool {
        self.matcher.is_match(name)
    }

    /// Whether it matches `name`, or a folder that `name` lies in.
    pub(crate) fn covers(&self, name: &str) -> bool {
        Path::new(name).ancestors().any(|part| !part.as_os_str().is_empty() && self.matches(part))
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.title.fmt(f)
    }
}
