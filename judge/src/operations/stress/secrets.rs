//! The stored cases that a student may not see. A small input that a search comes to may be one of them by chance.

use std::collections::HashSet;

use super::{FailureReport, Stress};
use crate::model::{Case, Problem};
use crate::search::LONGEST_READABLE;

pub(super) fn is_secret(case: &Case) -> bool {
    !case.is_public() && !case.is_ruling()
}

/// The short digests of their inputs, for those of at most so many bytes.
pub(super) fn digests(problem: &Problem, stored: &[Case], longest: u64) -> HashSet<u64> {
    // A file's line breaks and its encoding can make it longer than its input.
    let is_short = |case: &&Case| case.input.metadata().is_ok_and(|file| file.len() / 4 <= longest + 4);
    let short = stored.iter().filter(|case| is_secret(case)).filter(is_short);
    short.filter_map(|case| problem.load_input(&case.input).ok()).map(|loaded| loaded.input.short_digest()).collect()
}

impl Stress<'_> {
    /// Whether a counterexample is no secret case, and no large part of one.
    pub(super) fn is_public(&self, report: &FailureReport) -> bool {
        let input = &report.counterexample.data.input;
        let from = report.case.as_ref().and_then(|name| self.stored.iter().find(|case| case.name == *name));
        let is_far_from_it =
            input.len() <= LONGEST_READABLE && report.shrinking.as_ref().is_some_and(|own| own.finished);
        match from {
            Some(case) if is_secret(case) && !is_far_from_it => false,
            Some(case) if !is_secret(case) && report.shrinking.is_none() => true,
            _ => !digests(self.search.tools.problem, self.stored, input.len()).contains(&input.short_digest()),
        }
    }
}
