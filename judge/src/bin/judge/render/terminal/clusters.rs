//! Many programs in one search: a few lines for each cluster, and the inputs that split them.

use gavel_judge::Verdict;
use gavel_judge::report::text::{clip, count, head, indent, one_line, printable};
use gavel_judge::report::{Counterexample, Run, Side, Split, by_cluster};

use super::failure::labelled;
use super::style::{self, ACTUAL, DIM, EXPECTED, STRONG, WARY, paint};
use super::summary::aligned;

/// In characters: a line of names, an input on one line, and an output.
const NAMES: usize = 84;
const INPUT: usize = 56;
const OUTPUT: usize = 24;
const INPUT_LINES: usize = 12;
/// Under a cluster's number and verdict.
const MARGIN: usize = 4;

/// A text of a few lines, on one.
fn joined(text: &str, most: usize) -> String {
    let start: String = text.trim_end().chars().take(4 * most).collect();
    clip(&one_line(&Vec::from_iter(start.lines().map(str::trim_end)).join(" / ")), most)
}

/// All of them, in lines.
fn wrapped(names: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.chars().count() + name.chars().count() < NAMES) {
            Some(line) => *line += &format!("  {name}"),
            None => lines.push(name),
        }
    }
    lines.join("\n")
}

pub(super) fn describe_clusters(runs: &[Run]) -> String {
    let (mut lines, mut said) = (Vec::new(), None);
    for cluster in by_cluster(runs) {
        // Programs that behave alike differ in their verdicts only where one was too slow to run enough.
        for alike in cluster.chunk_by(|one, other| one.conclusion.verdict == other.conclusion.verdict) {
            let conclusion = &alike[0].conclusion;
            let number = alike[0].cluster.map_or("-".to_owned(), |number| number.to_string());
            let names = indent(&wrapped(alike.iter().map(|run| one_line(&run.submission))), MARGIN);
            let size = if alike.len() > 1 { format!("{}:  ", count(alike.len(), "program")) } else { String::new() };
            let verdict = style::verdict(conclusion.verdict);
            lines.push(format!(
                "{} {verdict}  {size}{}",
                paint(DIM, &format!("{number:<3}")),
                paint(STRONG, names.trim_start())
            ));
            let mut details = conclusion.counterexample.as_deref().map(in_brief).unwrap_or_default();
            if conclusion.verdict == Some(Verdict::Accepted) {
                let fewest = alike.iter().map(|run| run.passed as u64 + run.conclusion.tried.unwrap_or(0)).min();
                details.push(paint(DIM, &format!("passed at least {}", count(fewest.unwrap_or(0) as usize, "input"))));
            }
            // The same words are given once.
            if let Some(message) = conclusion.message.as_ref().filter(|&own| said.replace(own) != Some(own)) {
                let first = message.lines().find(|line| line.contains("rror")).or(message.lines().next());
                details.push(printable(&head(first.unwrap_or_default(), 1)));
            }
            lines.extend(details.iter().map(|detail| indent(detail, MARGIN)));
        }
    }
    lines.join("\n")
}

fn in_brief(found: &Counterexample) -> Vec<String> {
    let file = found.result.evidence.as_ref().and_then(|own| own.input_file.as_deref());
    let input = match (joined(&found.input, INPUT), file) {
        (whole, _) if whole.chars().count() <= INPUT => whole,
        (start, file) => {
            let start = found.pattern.as_deref().map_or(start, |pattern| joined(pattern, INPUT));
            format!("{start}  {}", paint(DIM, &one_line(file.unwrap_or_default())))
        }
    };
    let [expected, actual] = [&found.expected, &found.actual].map(|text| joined(text, OUTPUT));
    let outcome = match found.crash.as_ref().and_then(|crash| crash.heading()) {
        Some(place) => one_line(&place),
        None if found.result.mismatch && expected != actual => {
            let actual = if actual.is_empty() { "nothing" } else { &actual };
            format!("expected {}, got {}", paint(EXPECTED, &expected), paint(ACTUAL, actual))
        }
        None => joined(found.result.message.as_deref().unwrap_or_default(), NAMES),
    };
    let when = found.when.survey.as_ref().and_then(|survey| survey.message.lines().next()).map(one_line);
    let mistakes = Vec::from_iter(found.candidates.iter().map(|known| one_line(&known.name))).join(" or ");
    let mistake = match &found.candidates[..] {
        [] => None,
        [only] if !only.description.is_empty() => {
            Some(format!("Like {}: {}.", paint(STRONG, &mistakes), one_line(&only.description)))
        }
        _ => Some(format!("Like {}.", paint(STRONG, &mistakes))),
    };
    [format!("{} {input}    {outcome}", paint(DIM, "on"))].into_iter().chain(when).chain(mistake).collect()
}

pub(super) fn describe_splits(splits: &[Split]) -> Vec<String> {
    let disputed =
        splits.iter().filter(|split| split.disputed).map(|split| format!("\n{}\n", describe_split(split, false)));
    let open = Vec::from_iter(splits.iter().filter(|split| split.open).map(|split| describe_split(split, false)));
    let heading = paint(STRONG, "They disagree, and a majority proves nothing. To rule on these inputs, add --ask.");
    disputed.chain((!open.is_empty()).then(|| format!("\n{heading}\n\n{}", open.join("\n\n")))).collect()
}

/// Its sides have numbers if the user `is_asked` about it.
pub(super) fn describe_split(split: &Split, is_asked: bool) -> String {
    let input = match (&split.pattern, split.input_file.as_ref().or(split.case.as_ref())) {
        (Some(pattern), Some(file)) => format!("{pattern}\n{file}"),
        (None, Some(file)) if split.input.lines().count() > INPUT_LINES => format!("{}\n{file}", head(&split.input, 3)),
        _ if is_asked => split.input.clone(),
        _ => {
            Some(joined(&split.input, NAMES)).filter(|own| own.chars().count() <= NAMES).unwrap_or(split.input.clone())
        }
    };
    let row = |(side, number): (&Side, usize)| {
        let is_answer = side.output.is_some() && side.output == split.expected;
        let names = Vec::from_iter(side.submissions.iter().take(20).map(|name| one_line(name))).join("  ");
        vec![
            paint(DIM, &if is_asked && side.output.is_some() { format!("/{number}") } else { String::new() }),
            paint(STRONG, &joined(side.label(), if is_asked { NAMES } else { INPUT })),
            count(side.submissions.len(), "program") + if is_answer { ", as expected" } else { "" },
            paint(DIM, &clip(&names, INPUT)),
        ]
    };
    let is_lone = |expected: &&String| split.sides.iter().all(|side| side.output.as_ref() != Some(expected));
    let expected = split.expected.as_ref().filter(is_lone).map(|own| labelled("expected", &joined(own, INPUT)));
    let rows = aligned(&Vec::from_iter(split.sides.iter().zip(1..).map(row)), 0..0);
    let body =
        [labelled("input", &input)].into_iter().chain(expected).chain([indent(&rows, if is_asked { 6 } else { 8 })]);
    let message = split.message.as_deref().map(|message| paint(WARY, &one_line(message)));
    Vec::from_iter(message.into_iter().chain(body.map(|part| indent(&part, 2)))).join("\n")
}
