//! Which of the stored cases to run.

use std::path::Path;

use crate::base::error::{Result, refuse};
use crate::base::glob::Glob;
use crate::model::{Case, Shard, Unsure};

#[derive(Clone, Debug, Default)]
pub struct CaseFilter {
    pub pattern: Option<Glob>,
    pub shard: Option<Shard>,
}

/// Short, and the same on every machine.
pub(crate) fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

/// The cases to run.
pub(crate) struct Suite {
    pub cases: Vec<Case>,
    /// A digest of the names in all shards together, when this is one of them.
    pub digest: Option<String>,
    /// Why passing all of them would prove nothing, if it would not.
    pub gap: Option<Unsure>,
}

impl Suite {
    pub(crate) fn whole(cases: Vec<Case>) -> Self {
        Self { cases, digest: None, gap: None }
    }
}

impl CaseFilter {
    /// The cases that match the pattern: by name, by a folder that they are in, or by last part.
    pub(crate) fn matching(&self, mut cases: Vec<Case>) -> Vec<Case> {
        if let Some(pattern) = &self.pattern {
            cases.retain(|Case { name, .. }| {
                pattern.covers(name) || Path::new(name).file_name().is_some_and(|last| pattern.matches(last))
            });
        }
        cases
    }

    /// Refuses a pattern that left no case.
    pub(crate) fn check_matched(&self, matched: usize) -> Result<()> {
        match &self.pattern {
            Some(pattern) if matched == 0 => {
                refuse!("no case matches --filter '{pattern}'; names look like sample/1, so try 'sample/*'")
            }
            _ => Ok(()),
        }
    }

    /// This shard's part of `cases`.
    pub(crate) fn shard_of(&self, cases: Vec<Case>) -> Suite {
        let Some(shard) = self.shard else { return Suite::whole(cases) };
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        let digest = Some(digest(&names.join("\n")));
        Suite {
            cases: shard.positions().map_while(|position| cases.get(position as usize).cloned()).collect(),
            digest,
            gap: None,
        }
    }
}
