//! The submissions-by-cases grid. Where the cases are many, a cell stands for several neighbours.

use std::collections::{HashMap, HashSet};

use super::{Badge, name};
use gavel_judge::Verdict;
use gavel_judge::report::text::natural_order;
use gavel_judge::report::text::show_duration;
use gavel_judge::report::{CaseResult, Run, from_millis};

const MOST_COLUMNS: usize = 120;
const MOST_CELLS: usize = 24_000;

pub(super) struct Grid {
    pub groups: Vec<Group>,
    pub rows: Vec<Row>,
    pub columns: usize,
    pub cases_per_cell: usize,
    pub legend: Vec<Badge>,
}

/// Neighbouring columns whose cases lie in one folder.
pub(super) struct Group {
    pub name: String,
    pub columns: usize,
}

pub(super) struct Row {
    pub cells: Vec<Cell>,
}

pub(super) struct Cell {
    pub tone: &'static str,
    pub tooltip: String,
}

impl Grid {
    /// The runs of one problem, on a page that shows `on_page` runs in all.
    pub(super) fn new(runs: &[&Run], on_page: usize) -> Self {
        let names: HashSet<&str> = runs.iter().flat_map(|run| &run.cases).map(|case| case.name.as_str()).collect();
        let mut names: Vec<&str> = names.into_iter().collect();
        names.sort_by(|a, b| natural_order(a, b));
        let cases_per_cell = names.len().div_ceil((MOST_CELLS / on_page.max(1)).clamp(1, MOST_COLUMNS)).max(1);
        let columns: Vec<&[&str]> = names.chunks(cases_per_cell).collect();

        let folder = |column: &[&str]| name(column[0].rsplit_once('/').map_or("", |(folder, _)| folder));
        let groups = columns.chunk_by(|a, b| folder(a) == folder(b));
        let row = |run: &&Run| {
            let results: HashMap<&str, &CaseResult> = run.cases.iter().map(|case| (case.name.as_str(), case)).collect();
            let cell = |column: &&[&str]| {
                let ran: Vec<&CaseResult> = column.iter().filter_map(|name| results.get(name).copied()).collect();
                Cell::new(column, &ran)
            };
            Row { cells: columns.iter().map(cell).collect() }
        };
        Self {
            groups: groups.map(|group| Group { name: folder(group[0]), columns: group.len() }).collect(),
            rows: runs.iter().map(row).collect(),
            columns: columns.len(),
            cases_per_cell,
            legend: legend(runs),
        }
    }
}

impl Cell {
    /// `ran` are the results that there are for the cases of `column`.
    fn new(column: &[&str], ran: &[&CaseResult]) -> Self {
        let label = match column {
            [first, .., last] => format!("{} to {}", name(first), name(last)),
            _ => name(&column.concat()),
        };
        if ran.is_empty() {
            return Self { tone: "none", tooltip: format!("{label}: not run") };
        }
        let verdict = Verdict::of_run(ran.iter().map(|case| case.verdict));
        let detail = match ran {
            [only] if column.len() == 1 => show_duration(from_millis(only.cpu_ms)),
            _ => format!("{} of {} passed", ran.iter().filter(|case| case.verdict.is_accepted()).count(), column.len()),
        };
        Self { tone: Badge::of(Some(verdict)).tone, tooltip: format!("{label}: {verdict}, {detail}") }
    }
}

fn legend(runs: &[&Run]) -> Vec<Badge> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for case in runs.iter().flat_map(|run| &run.cases) {
        if !verdicts.contains(&case.verdict) {
            verdicts.push(case.verdict);
        }
    }
    verdicts.sort_by_key(|verdict| *verdict as u8);
    verdicts.into_iter().map(Some).map(Badge::of).collect()
}
