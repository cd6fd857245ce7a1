//! All about one failing input: a stored case, or a counterexample.

use super::edits::{describe_cause, describe_crash};
use super::style::{ACTUAL, DIM, EXPECTED, STRONG, WARY, paint};
use crate::render::diff::{self, Side};
use gavel_judge::Verdict;
use gavel_judge::report::text::ByteSize;
use gavel_judge::report::text::{clip, count, head, indent, one_line, printable};
use gavel_judge::report::{CaseResult, Counterexample, Evidence, Excerpts, Printed, Slowest};

const ANSWER_AND_OUTPUT: [&str; 2] = ["expected", "got"];
const INPUT_LINES: usize = 30;
const TEST_LINES: usize = 12;
const NEAREST_WIDTH: usize = 48;
const EXCHANGE_LINES: usize = 8;
const EXCHANGE_WIDTH: usize = 66;

pub(in crate::render) fn describe_failure(case: &CaseResult) -> String {
    let message = case.message.as_deref().map(printable);
    let mut shown = case.evidence.as_deref().cloned().unwrap_or_default();
    let Some(test) = &case.test else {
        return join(message.into_iter().chain([evidence(&shown, ANSWER_AND_OUTPUT)]).chain(notes(case)), "\n");
    };
    let text =
        |label, text: &str| if text.is_empty() { String::new() } else { labelled(label, &head(text, TEST_LINES)) };
    let actual =
        if test.actual.is_empty() && case.verdict == Verdict::WrongAnswer { "(nothing)" } else { &test.actual };
    let parts = [
        message.filter(|_| !case.mismatch).unwrap_or_default(),
        paint(STRONG, &test.place()),
        text("input", &test.input),
        text("expected", &test.expected),
        text("got", actual),
    ];
    (shown.input, shown.input_file, shown.excerpts, shown.output_file) = Default::default();
    join(parts.into_iter().chain([evidence(&shown, ANSWER_AND_OUTPUT)]).chain(notes(case)), "\n")
}

/// [`describe_failure`] under its case's line. A place in the source stays at the margin, where editors look for it.
pub(super) fn in_full(case: &CaseResult) -> String {
    let body = indent(&describe_failure(case), 2);
    if case.located { body.trim_start().to_owned() } else { body }
}

/// All about an input with no answer: what the program `printed`, and the file that has the whole of that.
pub(super) fn describe_unanswered(case: &CaseResult, printed: &str, file: Option<&str>) -> String {
    let all = case.evidence.as_deref().cloned().unwrap_or_default();
    let rest = Evidence { input: None, input_file: None, output_file: file.map(Into::into), ..all.clone() };
    let parts = [
        case.message.as_deref().map(printable).unwrap_or_default(),
        evidence(&Evidence { stderr: None, ..all }, ANSWER_AND_OUTPUT),
        labelled("printed", if printed.is_empty() { "(nothing)" } else { printed }),
        evidence(&rest, ANSWER_AND_OUTPUT),
    ];
    indent(&join(parts.into_iter().chain(notes(case)), "\n"), 2)
}

pub(in crate::render) fn describe_counterexample(found: &Counterexample) -> String {
    let all = found.result.evidence.as_deref().cloned().unwrap_or_default();
    // Two short answers side by side need no sentence on how they differ.
    let is_plain = all.excerpts.as_ref().is_some_and(is_one_line_each) && found.result.mismatch;
    let mut message = found.result.message.as_deref().filter(|_| !is_plain && found.cause.is_none()).map(printable);
    let located = message.take_if(|_| found.result.located);
    let place = found.crash.as_ref().map(|crash| describe_crash(crash, located.clone())).or(located);
    let place = place.or(found.cause.as_ref().and_then(describe_cause)).unwrap_or_default();
    let expected = (all.excerpts.is_none() && !found.expected.is_empty() && found.cause.is_none())
        .then(|| labelled("expected", &head(&found.expected, 5)));
    let is_rejected = found.result.verdict == Verdict::WrongAnswer && all.exchange.is_none();
    let actual = if found.actual.trim().is_empty() { "(nothing)" } else { &found.actual };
    let got = (all.excerpts.is_none() && is_rejected).then(|| labelled("got", &head(actual, 5)));
    let labels = found.labels().unwrap_or(ANSWER_AND_OUTPUT);
    let only_line = all.excerpts.as_ref().and_then(|excerpts| only_difference(excerpts, labels));
    let excerpts = all.excerpts.clone().filter(|_| only_line.is_none());
    let rest = evidence(&Evidence { input: None, input_file: None, excerpts, ..all.clone() }, labels);
    if only_line.is_some() && found.result.mismatch {
        message = None;
    }
    let other_input = found.cause.as_ref().and_then(|cause| cause.other_input.as_ref());
    let score = found.result.score.map(|score| format!("score {score}"));
    let outcome = join(
        message
            .into_iter()
            .chain(score)
            .chain(expected)
            .chain(got)
            .chain(only_line)
            .chain([rest])
            .chain(notes(&found.result)),
        "\n",
    );
    let details = [
        printable(&found.pattern.clone().unwrap_or_else(|| head(&found.input, INPUT_LINES))),
        other_input.map(|input| labelled("becomes", &head(input, INPUT_LINES))).unwrap_or_default(),
        outcome,
        printable(found.explanation.as_deref().unwrap_or_default()),
    ];

    let file = |label: &str, value: &String| format!("{}{}", paint(DIM, &format!("{label:8}")), one_line(value));
    let files = [
        ("input", all.input_file.as_ref()),
        ("saved", found.saved_as.as_ref()),
        ("replay", Some(&found.replay).filter(|own| !own.is_empty())),
    ];
    let files = join(files.into_iter().filter_map(|(label, value)| Some(file(label, value?))), "\n");
    join([indent(&join(details, "\n\n"), 2), place, when(found), diagnosis(found), files], "\n\n")
}

/// The nearest input goes on one line, if it fits there.
fn when(found: &Counterexample) -> String {
    let joined = |text: &str| one_line(&Vec::from_iter(text.lines()).join(" / "));
    let nearest = found.when.nearest_pass.as_ref().and_then(|Printed { input, output }| {
        let changed: Vec<_> =
            input.lines().zip(found.input.lines()).zip(1..).filter(|((new, old), _)| new != old).collect();
        let shown = match changed[..] {
            _ if input.len() <= NEAREST_WIDTH => format!("is  {}", joined(input)),
            [((new, _), line)]
                if input.lines().count() == found.input.lines().count() && new.len() <= NEAREST_WIDTH =>
            {
                format!("has as line {line}  {}", one_line(new))
            }
            _ if input.lines().count() <= TEST_LINES => {
                return Some(format!(
                    "{}:\n{}",
                    found.nearest_heading(),
                    indent(&printable(&head(input, TEST_LINES)), 2)
                ));
            }
            _ => return None,
        };
        let printed = Some(joined(output)).filter(|own| (1..=NEAREST_WIDTH / 2).contains(&own.len()));
        let printed = printed.map(|own| paint(DIM, &format!("  (it prints {own})"))).unwrap_or_default();
        Some(format!("{} {shown}{printed}", found.nearest_heading()))
    });
    join(found.when.survey.iter().map(|survey| printable(&survey.message)).chain(nearest), "\n")
}

/// What follows the one line of a further counterexample: where it happens, and the file that has it.
pub(super) fn in_brief(found: &Counterexample) -> String {
    let place = found.crash.as_ref().and_then(|crash| Some(format!(", at {}:{}", crash.file.as_ref()?, crash.line?)));
    let file = found.result.evidence.as_ref().and_then(|own| own.input_file.as_ref()).map(|file| format!(": {file}"));
    one_line(&(place.unwrap_or_default() + &file.unwrap_or_default()))
}

pub(super) fn describe_slowest(slowest: &Slowest, limit_ms: f64) -> String {
    let memory = ByteSize::new(slowest.memory_kib.saturating_mul(1024));
    let parts = [
        labelled("slowest", &format!("{}, and {memory}", slowest.against(limit_ms))),
        labelled("on", &slowest.pattern),
        slowest.input_file.as_ref().map(|file| labelled("input", file)).unwrap_or_default(),
    ];
    join(parts, "\n")
}

fn diagnosis(found: &Counterexample) -> String {
    let compared = format!("on all {} compared", count(found.compared, "input"));
    match found.candidates.as_slice() {
        [] => String::new(),
        [only] if only.description.is_empty() => {
            format!("Behaves like {} {compared}.", paint(STRONG, &one_line(&only.name)))
        }
        [only] => format!(
            "Behaves like {} {compared}:\n  {}.",
            paint(STRONG, &one_line(&only.name)),
            one_line(&only.description)
        ),
        several => {
            let lines = several.iter().map(|mistake| {
                format!("  {}  {}", paint(STRONG, &one_line(&mistake.name)), one_line(&mistake.description))
            });
            format!("Behaves like each of these {compared}, which did not tell them apart:\n{}", join(lines, "\n"))
        }
    }
}

/// `sides` are what to call the answer and the output.
pub(super) fn evidence(evidence: &Evidence, sides: [&str; 2]) -> String {
    let Evidence { input, input_file, excerpts, exchange, stderr, output_file, stderr_file, .. } = evidence;
    let parts = [
        input.as_ref().or(input_file.as_ref()).map(|input| labelled("input", input)),
        excerpts.as_ref().map(|excerpts| difference(excerpts, sides)),
        output_file.as_ref().map(|file| labelled("output", file)),
        exchange.as_ref().map(|exchange| labelled("exchange", &end_of(exchange))),
        stderr.as_ref().map(|stderr| labelled("stderr", stderr)),
        stderr_file.as_ref().map(|file| labelled("all of it", file)),
    ];
    join(parts.into_iter().flatten(), "\n")
}

/// The last lines of an exchange, each as far as it fits in a line. One from which a flood is left out is short already.
fn end_of(exchange: &str) -> String {
    let lines: Vec<_> = exchange.lines().map(|line| clip(line, EXCHANGE_WIDTH)).collect();
    let has_gap = lines.iter().skip(1).any(|line| line.starts_with("..."));
    let start = if has_gap { 0 } else { lines.len().saturating_sub(EXCHANGE_LINES) };
    (start > 0)
        .then(|| "...".to_owned())
        .into_iter()
        .chain(lines.into_iter().skip(start))
        .collect::<Vec<_>>()
        .join("\n")
}

fn is_one_line_each(excerpts: &Excerpts) -> bool {
    [&excerpts.expected, &excerpts.actual]
        .iter()
        .all(|side| side.lines.len() <= 1 && side.first_line == 1 && !side.more)
}

fn two_lines([expected, actual]: [&str; 2], texts: [Option<&String>; 2]) -> String {
    let [wanted, own] = texts.map(|text| printable(text.map_or("(nothing)", String::as_str)));
    let line = |label: &str, style, text: &str| format!("{}{}", paint(DIM, &format!("{label:10}")), paint(style, text));
    format!("{}\n{}", line(expected, EXPECTED, &wanted), line(actual, ACTUAL, &own))
}

/// Of two short texts of several lines, the only line in which they differ, if there is such.
fn only_difference(Excerpts { expected, actual }: &Excerpts, sides: [&str; 2]) -> Option<String> {
    let are_alike = (expected.first_line, expected.lines.len()) == (actual.first_line, actual.lines.len());
    let pairs = expected.lines.iter().zip(&actual.lines).zip(actual.first_line..);
    let different: Vec<_> = pairs.filter(|((wanted, own), _)| wanted != own).collect();
    let &[((wanted, own), line)] = &different[..] else { return None };
    (are_alike && actual.lines.len() > 1 && !expected.more && !actual.more).then(|| {
        format!("{}{}", two_lines(sides, [Some(wanted), Some(own)]), paint(DIM, &format!("    (line {line})")))
    })
}

fn difference(excerpts: &Excerpts, sides @ [expected, actual]: [&str; 2]) -> String {
    if is_one_line_each(excerpts) {
        return two_lines(sides, [excerpts.expected.lines.first(), excerpts.actual.lines.first()]);
    }
    let rows = diff::rows(excerpts);
    let digits = rows.iter().map(|row| row.line.to_string().len()).max().unwrap_or(1);
    let lines = rows.iter().map(|row| {
        let (number, text) = (paint(DIM, &format!("{:>digits$}", row.line)), printable(row.text));
        match row.side {
            Side::Both => format!("{:10}{number}   {text}", ""),
            Side::Expected => format!("{:10}{number} {}", "", paint(EXPECTED, &format!("- {text}"))),
            Side::Actual => format!("{:10}{number} {}", "", paint(ACTUAL, &format!("+ {text}"))),
        }
    });
    let legend = format!(
        "{}{}  {}",
        paint(DIM, "diff      "),
        paint(EXPECTED, &format!("- {expected}")),
        paint(ACTUAL, &format!("+ {actual}"))
    );
    let more = (excerpts.expected.more || excerpts.actual.more).then(|| format!("{:10}{}", "", paint(DIM, "...")));
    join([legend].into_iter().chain(lines).chain(more), "\n")
}

fn notes(case: &CaseResult) -> impl Iterator<Item = String> {
    let shown = case.notes.iter().filter(|_| case.verdict != Verdict::Accepted);
    shown.map(|note| format!("{} {}", paint(WARY, "note:"), printable(note)))
}

/// A label in the margin, and text beside it.
pub(super) fn labelled(label: &str, text: &str) -> String {
    let body = indent(&printable(text), 10);
    format!("{}{}", paint(DIM, &format!("{label:10}")), body.strip_prefix(&" ".repeat(10)).unwrap_or(&body))
}

fn join(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
}
