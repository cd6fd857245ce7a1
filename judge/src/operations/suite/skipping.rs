//! The cases of a scored problem that need not run.

use std::collections::HashMap;
use std::ops::Range;

use super::{Submission, Suite};
use crate::model::Problem;
use crate::platform::Real;

/// For each case of a suite, by its position.
pub(super) struct Shortcuts {
    /// The earlier positions at which a rejection ends this case's group.
    stopped_by: Vec<Range<usize>>,
    /// Those at which a rejection leaves all of this case's groups with nothing.
    lost_by: Vec<Range<usize>>,
    /// The first case that is the same files, judged in the same way.
    pub original: Vec<usize>,
}

impl Shortcuts {
    pub(super) fn of(problem: &Problem, suite: &Suite) -> Self {
        let count = suite.cases.len();
        let mut shortcuts =
            Self { stopped_by: vec![0..0; count], lost_by: vec![0..0; count], original: (0..count).collect() };
        // A shard has to judge all of its cases, so that the shards can be put together.
        let Some(root) = problem.groups.as_ref().filter(|_| suite.digest.is_none()) else { return shortcuts };
        let positions: HashMap<&str, usize> =
            suite.cases.iter().zip(0..).map(|(case, at)| (case.name.as_str(), at)).collect();
        for series in root.series_that_stop() {
            let own: Vec<usize> = series.iter().filter_map(|name| positions.get(name).copied()).collect();
            own.iter().for_each(|&position| shortcuts.stopped_by[position] = own[0]..position);
        }
        let subtasks = root.subtasks();
        let mut groups_of = vec![Vec::new(); count];
        for (place, subtask) in subtasks.iter().enumerate() {
            subtask
                .cases()
                .filter_map(|name| positions.get(name))
                .for_each(|&position| groups_of[position].push(place));
        }
        for position in (1..count).filter(|&position| groups_of[position] == groups_of[position - 1]) {
            let own = &groups_of[position];
            if !own.is_empty() && own.iter().all(|&place| subtasks[place].is_lost_at_rejection()) {
                let earlier = Some(&shortcuts.lost_by[position - 1]).filter(|earlier| !earlier.is_empty());
                shortcuts.lost_by[position] = earlier.map_or(position - 1, |earlier| earlier.start)..position;
            }
        }
        let mut first_with = HashMap::new();
        for (position, case) in suite.cases.iter().enumerate() {
            let Ok(input) = case.input.real() else { continue };
            let mut options = case.options.as_deref().cloned().unwrap_or_default();
            options.max_score.take_if(|_| problem.checker.is_none() && problem.interactor.is_none());
            let identity = (input, case.answer.real().ok(), format!("{options:?}"));
            shortcuts.original[position] = *first_with.entry(identity).or_insert(position);
        }
        shortcuts
    }

    /// The earlier positions at which a rejection means that this case is not run.
    pub(super) fn stoppers(&self, position: usize, submission: &Submission) -> Range<usize> {
        let is_open = self.stopped_by[position].is_empty();
        (if is_open && submission.skips_lost_cases { &self.lost_by } else { &self.stopped_by })[position].clone()
    }
}
