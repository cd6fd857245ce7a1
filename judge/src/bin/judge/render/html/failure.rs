//! One failing input as the page shows it: a stored case, or a counterexample.

use super::edits::{Listing, listings};
use super::{Badge, name, passage, sentence};
use crate::render::diff::{self, Side};
use gavel_judge::report::text::show_duration;
use gavel_judge::report::text::{clip, count, one_line, printable};
use gavel_judge::report::{CaseResult, Counterexample, Excerpts, KnownMistake, from_millis};

const LINES: usize = 20;
const COUNTEREXAMPLE_LINES: usize = 60;
const MOST_LISTED: usize = 10;
/// A command that is cut short is of no use, so this is far above any real one.
const LONGEST_REPLAY: usize = 20_000;

pub(super) struct Failure {
    pub name: String,
    pub verdict: Badge,
    pub usage: String,
    pub message: Option<String>,
    pub input: Option<String>,
    pub diff: Option<Diff>,
    /// Other texts, each under its heading.
    pub texts: Vec<(&'static str, String)>,
    pub files: Vec<(&'static str, String)>,
    pub notes: Vec<String>,
}

/// The answer beside the output.
pub(super) struct Diff {
    pub sides: [(String, Vec<Line>); 2],
}

pub(super) struct Line {
    pub number: String,
    pub text: String,
    /// A class of the style sheet.
    pub tone: &'static str,
}

pub(super) struct CounterexampleView {
    pub origin: String,
    pub failure: Failure,
    pub mistakes: Vec<KnownMistake>,
    pub compared: String,
    /// When it fails, and what that suggests.
    pub when: Vec<String>,
    pub listings: Vec<Listing>,
    pub explanation: Option<String>,
    /// SVG, which the page shows as an image, where it can neither run nor load anything.
    pub picture: Option<String>,
    pub replay: String,
}

impl Failure {
    pub(super) fn new(case: &CaseResult) -> Self {
        Self::of(case, true)
    }

    fn of(case: &CaseResult, shows_test: bool) -> Self {
        let evidence = case.evidence.as_deref().cloned().unwrap_or_default();
        let score = case.score.map(|score| format!(", score {score}")).unwrap_or_default();
        let texts = [("Exchange", evidence.exchange), ("Standard error", evidence.stderr)].into_iter();
        let files = [
            ("Input file", evidence.input_file),
            ("Whole output", evidence.output_file),
            ("Whole standard error", evidence.stderr_file),
        ]
        .into_iter();
        let mut failure = Self {
            name: name(&case.name),
            verdict: Badge::of(Some(case.verdict)),
            usage: format!("{}, {}{score}", show_duration(from_millis(case.cpu_ms)), case.memory()),
            message: case.message.as_deref().map(sentence),
            input: evidence.input.map(|input| passage(&input, LINES)),
            diff: evidence.excerpts.as_ref().map(Diff::new),
            texts: texts.filter_map(|(heading, text)| Some((heading, passage(&text?, 2 * LINES)))).collect(),
            files: files.filter_map(|(label, path)| Some((label, sentence(&one_line(&path?))))).collect(),
            notes: case.notes.iter().take(MOST_LISTED).map(|note| sentence(note)).collect(),
        };
        if let Some(test) = case.test.as_ref().filter(|_| shows_test) {
            let cause = failure.message.filter(|_| !case.mismatch).map(|own| format!(": {own}")).unwrap_or_default();
            (failure.message, failure.diff) = (Some(test.place() + &cause), None);
            failure.input = Some(passage(&test.input, LINES));
            let texts =
                [("Expected", &test.expected), ("Got", &test.actual)].into_iter().filter(|own| !own.1.is_empty());
            failure.texts.splice(..0, texts.map(|(heading, text)| (heading, passage(text, LINES))));
        }
        failure
    }
}

impl Diff {
    fn new(excerpts: &Excerpts) -> Self {
        let rows = diff::rows(excerpts);
        let side = |own: Side, tone: &'static str, excerpt_start: u64, goes_on: bool| {
            let own_rows = rows.iter().filter(|row| row.side == own || row.side == Side::Both).take(LINES);
            let lines = own_rows.enumerate().map(|(index, row)| Line {
                number: excerpt_start.saturating_add(index as u64).to_string(),
                text: clip(&printable(row.text), 200),
                tone: if row.side == own { tone } else { "" },
            });
            let remark = |text: &str| Line { number: String::new(), text: text.to_owned(), tone: "muted" };
            let mut lines: Vec<Line> = lines.chain(goes_on.then(|| remark("..."))).collect();
            lines.extend(lines.is_empty().then(|| remark("(nothing)")));
            lines
        };
        let Excerpts { expected, actual } = excerpts;
        Self {
            sides: [
                ("Expected".into(), side(Side::Expected, "wanted", expected.first_line, expected.more)),
                ("Got".into(), side(Side::Actual, "unwanted", actual.first_line, actual.more)),
            ],
        }
    }
}

impl CounterexampleView {
    /// Its picture is shown if it fits in `picture_bytes`, and is taken from them.
    pub(super) fn new(found: &Counterexample, seed: Option<String>, picture_bytes: &mut usize) -> Self {
        let mut failure = Failure::of(&found.result, false);
        failure.input = Some(passage(&found.input, COUNTEREXAMPLE_LINES));
        failure.texts.splice(..0, found.pattern.as_deref().map(|pattern| ("The input's pattern", sentence(pattern))));
        let other_input = found.cause.as_ref().and_then(|cause| cause.other_input.as_ref());
        failure.texts.splice(..0, other_input.map(|input| ("The changed input", passage(input, COUNTEREXAMPLE_LINES))));
        if let Some((diff, labels)) = failure.diff.as_mut().zip(found.labels()) {
            diff.sides.iter_mut().zip(labels).for_each(|((heading, _), label)| *heading = name(label));
        }
        if failure.diff.is_none() {
            let texts = [("Expected", &found.expected), ("Got", &found.actual)]
                .into_iter()
                .filter(|(_, text)| !text.is_empty());
            failure.texts.splice(..0, texts.map(|(heading, text)| (heading, passage(text, LINES))));
        }
        failure.files.extend(found.saved_as.as_deref().map(|path| ("Saved as", sentence(&one_line(path)))));
        let picture = found.picture.clone().filter(|svg| svg.len() <= *picture_bytes);
        *picture_bytes -= picture.as_ref().map_or(0, String::len);
        let mistake =
            |known: &KnownMistake| KnownMistake { name: name(&known.name), description: sentence(&known.description) };
        Self {
            origin: origin(found, seed),
            failure,
            mistakes: found.candidates.iter().take(MOST_LISTED).map(mistake).collect(),
            compared: count(found.compared, "input"),
            when: found.when.survey.iter().flat_map(|own| own.message.lines().take(2)).map(sentence).collect(),
            listings: listings(found),
            explanation: found.explanation.as_deref().map(|text| passage(text, COUNTEREXAMPLE_LINES)),
            picture,
            replay: clip(&one_line(&found.replay), LONGEST_REPLAY),
        }
    }
}

fn origin(found: &Counterexample, seed: Option<String>) -> String {
    let source = format!("On {}", name(&found.source(seed)));
    let Some(shrunk) = &found.shrunk else { return source };
    let ending = if shrunk.finished { "" } else { ", and stopped early" };
    format!("{source}, shrunk from {} in {}{ending}", name(&shrunk.from), count(shrunk.runs, "run"))
}
