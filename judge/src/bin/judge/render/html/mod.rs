//! The HTML report: one page that needs no script and no other file, of bounded size.
//!
//! The types here hold short, printable text; the templates in templates/ escape all of it.

mod card;
mod clusters;
mod edits;
mod failure;
mod grid;
mod scores;

use std::io;

use askama::Template;

use self::card::{Allowance, Card};
use self::clusters::{Cluster, SplitView};
use self::grid::Grid;
use self::scores::ScoreTable;
use gavel_judge::report::Status;
use gavel_judge::report::text::{clip, count, head, one_line, printable};
use gavel_judge::report::{Check, Report, Run};
use gavel_judge::{CheckResult, Verdict};

const MOST_RUNS: usize = 500;
const MOST_CHECKS: usize = 500;
const MOST_SPLITS: usize = 10;
const MOST_DETAILS: usize = 20;

#[derive(Template)]
#[template(path = "page.html", whitespace = "minimize")]
struct Page {
    title: String,
    outcome: Badge,
    facts: Vec<String>,
    error: Option<String>,
    sections: Vec<Section>,
    /// What did not fit.
    left_out: Vec<String>,
}

/// All about one problem.
struct Section {
    problem: String,
    checks: Vec<CheckRow>,
    scores: ScoreTable,
    grid: Grid,
    /// In a search of many, these take the place of the grid and the cards.
    clusters: Vec<Cluster>,
    splits: Vec<SplitView>,
    cards: Vec<Card>,
}

struct CheckRow {
    result: Badge,
    name: String,
    summary: String,
    details: Vec<String>,
}

/// A word on a colour.
#[derive(Clone)]
struct Badge {
    label: String,
    /// A class of the style sheet.
    tone: &'static str,
    meaning: &'static str,
}

impl Badge {
    fn plain(label: &str, tone: &'static str) -> Self {
        Self { label: label.to_owned(), tone, meaning: "" }
    }

    fn of(verdict: Option<Verdict>) -> Self {
        let (tone, meaning) = match verdict {
            Some(Verdict::Accepted) => ("ac", "accepted"),
            Some(Verdict::WrongAnswer) => ("wa", "wrong answer"),
            Some(Verdict::TimeLimit) => ("tle", "time limit exceeded"),
            Some(Verdict::MemoryLimit) => ("mle", "memory limit exceeded"),
            Some(Verdict::OutputLimit) => ("mle", "output limit exceeded"),
            Some(Verdict::RuntimeError) => ("re", "run-time error"),
            Some(Verdict::CompileError) => ("off", "compile error"),
            Some(Verdict::JuryError) => ("je", "the judge's side failed"),
            Some(Verdict::Unsure) => ("unsure", "nothing failed, and a pass cannot be claimed"),
            None => ("off", "it could not be run"),
        };
        Self { label: verdict.map_or("not judged".to_owned(), |verdict| verdict.to_string()), tone, meaning }
    }
}

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    Page::new(report).render().map(String::into_bytes).map_err(io::Error::other)
}

impl Page {
    fn new(report: &Report) -> Self {
        let runs = most_important(&report.runs, MOST_RUNS, |run| !is_accepted(run));
        let checks = most_important(&report.checks, MOST_CHECKS, |check| check.result != CheckResult::Passed);
        let mut problems: Vec<&str> = Vec::new();
        for problem in checks.iter().map(|check| &check.problem).chain(runs.iter().map(|run| &run.problem)) {
            if !problems.contains(&problem.as_str()) {
                problems.push(problem);
            }
        }
        let mut allowance = Allowance::among(runs.len());
        let section = |problem: &&str| {
            let mut own: Vec<&Run> = runs.iter().copied().filter(|run| run.problem == *problem).collect();
            let is_class = own.len() > 1 && own.iter().all(|run| run.conclusion.tried.is_some());
            let clusters = Cluster::all(&if is_class { std::mem::take(&mut own) } else { Vec::new() }, &mut allowance);
            let splits =
                report.splits.iter().filter(|split| split.problem == *problem && (split.open || split.disputed));
            let grid = Grid::new(&own, runs.len());
            Section {
                clusters,
                splits: splits.take(MOST_SPLITS).map(SplitView::new).collect(),
                problem: name(problem),
                checks: checks
                    .iter()
                    .filter(|check| check.problem == *problem)
                    .map(|check| CheckRow::new(check))
                    .collect(),
                cards: own.iter().map(|run| Card::new(run, &mut allowance)).collect(),
                scores: ScoreTable::new(&own),
                grid,
            }
        };
        let left_out =
            [(report.runs.len() - runs.len(), "more run"), (report.checks.len() - checks.len(), "more check")];
        Self {
            title: match problems[..] {
                [] => "Nothing was judged".to_owned(),
                [only] => name(only),
                _ => count(problems.len(), "problem"),
            },
            outcome: outcome(report),
            facts: facts(report),
            error: report.error.as_deref().map(|error| passage(error, 40)),
            sections: problems.iter().map(section).collect(),
            left_out: left_out
                .into_iter()
                .filter(|(left, _)| *left > 0)
                .map(|(left, noun)| count(left, noun))
                .collect(),
        }
    }
}

impl CheckRow {
    fn new(check: &Check) -> Self {
        let mut details: Vec<String> =
            check.details.iter().take(MOST_DETAILS).map(|detail| passage(detail, 8)).collect();
        let left = check.details.len() - details.len();
        details.extend((left > 0).then(|| format!("... and {left} more")));
        let result = match check.result {
            CheckResult::Passed => Badge::plain("ok", "ac"),
            CheckResult::Warning => Badge::plain("warn", "tle"),
            CheckResult::Unsure => Badge::plain("unsure", "unsure"),
            CheckResult::Failed => Badge::plain("fail", "wa"),
        };
        Self { result, name: name(&check.name), summary: sentence(&check.summary), details }
    }
}

fn outcome(report: &Report) -> Badge {
    if let [only] = &report.runs[..]
        && let Some(score) = only.conclusion.scores.fraction().filter(|_| report.checks.is_empty())
        && report.exit_code <= Status::Failed as u8
    {
        return Badge::plain(&format!("Score {score}"), if is_accepted(only) { "ac" } else { "calm" });
    }
    match report.exit_code {
        code if code == Status::Passed as u8 => Badge::plain("Passed", "ac"),
        code if code == Status::Failed as u8 => Badge::plain("Failed", "wa"),
        code if code == Status::Unsure as u8 => Badge::plain("Unsure", "unsure"),
        code if code == Status::Refused as u8 => Badge::plain("Set-up error", "tle"),
        code if code == Status::JuryError as u8 => Badge::plain("Judge error", "je"),
        _ => Badge::plain("Interrupted", "off"),
    }
}

fn facts(report: &Report) -> Vec<String> {
    let Report { runs, checks, .. } = report;
    let accepted = runs.iter().filter(|run| is_accepted(run)).count();
    let held = checks.iter().filter(|check| matches!(check.result, CheckResult::Passed | CheckResult::Warning)).count();
    let stored: usize = runs.iter().map(|run| run.cases.len()).sum();
    let fresh = runs.iter().filter_map(|run| run.conclusion.tried).fold(0, u64::saturating_add);
    let facts = [
        (!checks.is_empty()).then(|| format!("{held} of {} held", count(checks.len(), "check"))),
        (checks.is_empty() && !runs.is_empty())
            .then(|| format!("{accepted} of {} accepted", count(runs.len(), "submission"))),
        (stored > 0).then(|| format!("{} on stored cases", count(stored, "verdict"))),
        (fresh > 0).then(|| count(fresh as usize, "fresh case")),
        report.shard.map(|shard| format!("shard {shard}")),
    ];
    facts.into_iter().flatten().collect()
}

fn is_accepted(run: &Run) -> bool {
    run.conclusion.verdict == Some(Verdict::Accepted)
}

/// At most `most` items, in their order. Those that matter are the last to be left out.
fn most_important<T>(items: &[T], most: usize, matters: impl Fn(&T) -> bool) -> Vec<&T> {
    let mut positions: Vec<usize> = (0..items.len()).collect();
    positions.sort_by_key(|position| !matters(&items[*position]));
    positions.truncate(most);
    positions.sort_unstable();
    positions.into_iter().map(|position| &items[position]).collect()
}

fn name(text: &str) -> String {
    clip(&one_line(text), 120)
}

fn sentence(text: &str) -> String {
    clip(&printable(text), 1000)
}

/// The first lines of someone's text.
fn passage(text: &str, lines: usize) -> String {
    head(&printable(text), lines)
}
