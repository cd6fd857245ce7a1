//! The one line for a case, the one line for a run, and the table for many runs.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::style::{self, DIM, STRONG, WARY, paint};
use gavel_judge::Verdict;
use gavel_judge::report::text::show_duration;
use gavel_judge::report::text::{count, head, indent, one_line, printable};
use gavel_judge::report::{CaseResult, Counterexample, Run, from_millis};
use gavel_judge::report::{GroupScore, Scores, all_groups, points};

pub(super) fn case_line(case: &CaseResult) -> String {
    let usage = usage(case);
    let score = case.score.map(|score| format!("  score {score}")).unwrap_or_default();
    let borderline = if case.borderline { paint(WARY, "  borderline") } else { String::new() };
    format!("{}  {}{score}{borderline}  {usage}", one_line(&case.name), style::verdict(Some(case.verdict)))
}

pub(super) fn usage(case: &CaseResult) -> String {
    let (cpu, wall) = (show_duration(from_millis(case.cpu_ms)), show_duration(from_millis(case.wall_ms)));
    paint(DIM, &format!("{cpu} CPU, {wall} wall, {}", case.memory()))
}

/// For a run that nothing was compared with: one that ends well is not called AC.
pub(super) fn unjudged_line(case: &CaseResult, if_well: &str) -> String {
    if case.verdict.is_accepted() {
        format!("{}  {if_well}  {}", one_line(&case.name), usage(case))
    } else {
        case_line(case)
    }
}

pub(super) fn run_line(run: &Run) -> String {
    let conclusion = &run.conclusion;
    let mut facts = Vec::new();
    if let Some(found) = &conclusion.counterexample {
        facts.push(origin(found, conclusion.seed_in_words()));
    } else if !conclusion.was_stopped() {
        if run.total > 0 || conclusion.tried.is_none() {
            let kind = if conclusion.tried.is_some() { "stored case" } else { "case" };
            facts.push(format!("{} of {} passed", run.passed, count(run.total, kind)));
        }
        if run.cases.len() < run.total {
            facts.push(format!("{} not run", run.total - run.cases.len()));
        }
        match (conclusion.tried, conclusion.seed_in_words()) {
            (Some(tried), Some(seed)) => {
                let distinct =
                    conclusion.distinct.map(|distinct| format!(" ({distinct} distinct)")).unwrap_or_default();
                let outcome = if conclusion.check_by_hand.is_empty() { "passed" } else { "showed no fault" };
                facts.push(format!("{}{distinct} of {seed} {outcome}", count(tried as usize, "fresh case")));
                facts
                    .extend(conclusion.largest.iter().map(|largest| format!("the largest with {}", one_line(largest))));
            }
            _ => facts.extend(
                run.worst_time()
                    .zip(run.worst_memory())
                    .map(|(time, memory)| format!("at most {} and {memory}", show_duration(time))),
            ),
        }
    }
    let line = format!(
        "{}  {}  {}",
        paint(STRONG, &one_line(&run.submission)),
        style::verdict(conclusion.verdict),
        facts.join(", ")
    );
    line.trim_end().to_owned()
}

/// For each counterexample after the first.
pub(super) fn other_failure_line(run: &Run, found: &Counterexample) -> String {
    let (name, verdict) = (paint(STRONG, &one_line(&run.submission)), style::verdict(Some(found.result.verdict)));
    format!("{name}  also {verdict}  {}", origin(found, run.conclusion.seed_in_words()))
}

fn origin(found: &Counterexample, seed: Option<String>) -> String {
    if let Some(cause) = &found.cause {
        return one_line(&cause.message);
    }
    let source = format!("on {}", one_line(&found.source(seed)));
    match &found.shrunk {
        None => source,
        Some(shrunk) => {
            let so_far = if shrunk.finished { "" } else { " (stopped early)" };
            format!("{source}, shrunk from {} in {}{so_far}", one_line(&shrunk.from), count(shrunk.runs, "run"))
        }
    }
}

pub(super) fn table(runs: &[Run]) -> String {
    let mut scores = score_columns(runs).into_iter();
    let mut row =
        |start: [String; 2], end: [String; 4]| [&start[..], &scores.next().unwrap_or_default(), &end].concat();
    let titles = |title: &str| paint(DIM, title);
    let mut rows =
        vec![row(["submission", "verdict"].map(titles), ["passed", "time", "memory", "first failure"].map(titles))];
    for run in runs {
        let end = [
            format!("{}/{}", run.passed, run.total),
            run.worst_time().map(show_duration).unwrap_or_default(),
            run.worst_memory().map(|memory| memory.to_string()).unwrap_or_default(),
            run.failures().next().map(|case| one_line(&case.name)).unwrap_or_default(),
        ];
        rows.push(row([one_line(&run.submission), style::verdict(run.conclusion.verdict)], end));
    }
    let table = aligned(&rows, 2..rows[0].len() - 1);
    [table].into_iter().chain(runs.iter().filter_map(footnote)).collect::<Vec<_>>().join("\n")
}

/// The submissions by subtasks.
pub(super) fn score_table(runs: &[Run]) -> String {
    let names = [String::new()].into_iter().chain(runs.iter().map(|run| one_line(&run.submission)));
    let rows: Vec<Vec<String>> =
        names.zip(score_columns(runs)).map(|(name, cells)| [vec![name], cells].concat()).collect();
    aligned(&rows, 1..usize::MAX)
}

/// One run's subtasks, a line for each.
pub(super) fn groups(scores: &Scores) -> String {
    let row =
        |group: &GroupScore| vec![one_line(group.short_name()), style::verdict(Some(group.verdict)), group.fraction()];
    aligned(&scores.groups.iter().map(row).collect::<Vec<_>>(), 2..3)
}

/// The titles, and then for each run its score and that of each subtask. There are none where nothing is scored.
fn score_columns(runs: &[Run]) -> Vec<Vec<String>> {
    if runs.iter().all(|run| run.conclusion.scores.score.is_none()) {
        return Vec::new();
    }
    let groups = Some(all_groups(runs)).filter(|groups| groups.len() > 1).unwrap_or_default();
    let cell = |own: &GroupScore| match own.verdict {
        Verdict::Accepted => points(own.score),
        verdict => format!("{} {}", style::verdict(Some(verdict)), points(own.score)),
    };
    let row = |run: &Run| {
        let scores = &run.conclusion.scores;
        let cells = groups.iter().map(|group| scores.group(&group.name).map(cell));
        [scores.fraction()].into_iter().chain(cells).map(Option::unwrap_or_default).collect()
    };
    let titles = ["score"].into_iter().chain(groups.iter().map(|group| group.short_name()));
    [titles.map(|title| paint(DIM, &one_line(title))).collect()].into_iter().chain(runs.iter().map(row)).collect()
}

/// The columns of `figures` keep to the right, and the others to the left.
pub(super) fn aligned(rows: &[Vec<String>], figures: Range<usize>) -> String {
    let width = |cell: &str| anstream::adapter::strip_str(cell).to_string().width();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - width(cell));
        if figures.contains(&column) { padding + cell } else { format!("{cell}{padding}") }
    };
    let lines =
        rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// What a row cannot hold: why a run was not judged, or that it was not the submission's doing.
fn footnote(run: &Run) -> Option<String> {
    let jury_error =
        run.failures().find(|case| case.verdict == Verdict::JuryError).and_then(|case| case.message.as_ref());
    let note = run
        .failures()
        .next()
        .map_or_else(|| run.cases.iter().find_map(|case| case.notes.first()), |case| case.notes.first());
    let text = run.conclusion.message.as_ref().or(jury_error).or(note)?;
    Some(format!("\n{}\n{}", paint(STRONG, &one_line(&run.submission)), indent(&printable(&head(text, 5)), 2)))
}
