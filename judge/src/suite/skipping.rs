//! The cases of a scored problem that need not run.

use std::collections::HashMap;
use std::ops::Range;

use super::Suite;
use crate::model::Problem;

/// For each case of a suite, by its position.
pub(super) struct Shortcuts {
    /// The earlier positions at which a rejection ends this case's group.
    pub stopped_by: Vec<Range<usize>>,
    /// The first case that is the same files, judged in the same way.
    pub original: Vec<usize>,
}

impl Shortcuts {
    pub(super) fn of(problem: &Problem, suite: &Suite) -> Self {
        let count = suite.cases.len();
        let mut shortcuts = Self { stopped_by: vec![0..0; count], original: (0..count).collect() };
        // A shard has to judge all of its cases, so that the shards can be put together.
        let Some(root) = problem.groups.as_ref().filter(|_| suite.digest.is_none()) else { return shortcuts };
        let positions: HashMap<&str, usize> =
            suite.cases.iter().zip(0..).map(|(case, at)| (case.name.as_str(), at)).collect();
        for series in root.series_that_stop() {
            let own: Vec<usize> = series.iter().filter_map(|name| positions.get(name).copied()).collect();
            own.iter().for_each(|&position| shortcuts.stopped_by[position] = own[0]..position);
        }
        let mut first_with = HashMap::new();
        for (position, case) in suite.cases.iter().enumerate() {
            let Ok(input) = case.input.canonicalize() else { continue };
            let mut options = case.options.as_deref().cloned().unwrap_or_default();
            options.max_score.take_if(|_| problem.checker.is_none() && problem.interactor.is_none());
            let identity = (input, case.answer.canonicalize().ok(), format!("{options:?}"));
            shortcuts.original[position] = *first_with.entry(identity).or_insert(position);
        }
        shortcuts
    }
}
