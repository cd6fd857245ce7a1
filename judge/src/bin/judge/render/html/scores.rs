//! The table of submissions by subtasks.

use super::{Badge, name};
use gavel_judge::report::Run;
use gavel_judge::report::{all_groups, points};

pub(super) struct ScoreTable {
    /// The subtasks, each with its points.
    pub columns: Vec<(String, String)>,
    /// One for each run.
    pub rows: Vec<ScoreRow>,
}

pub(super) struct ScoreRow {
    pub cells: Vec<Option<(Badge, String)>>,
    pub total: String,
}

impl ScoreTable {
    pub(super) fn new(runs: &[&Run]) -> Self {
        let groups = all_groups(runs.iter().copied());
        let row = |run: &&Run| {
            let scores = &run.conclusion.scores;
            let cells = groups
                .iter()
                .map(|group| scores.group(&group.name).map(|own| (Badge::of(Some(own.verdict)), points(own.score))));
            ScoreRow { cells: cells.collect(), total: scores.fraction().unwrap_or_default() }
        };
        let columns =
            groups.iter().map(|group| (name(group.short_name()), group.max_score.map(points).unwrap_or_default()));
        Self { columns: columns.collect(), rows: runs.iter().map(row).collect() }
    }
}
