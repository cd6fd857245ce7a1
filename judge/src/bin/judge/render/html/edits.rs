//! The line of a crash or a hang, the nearest input that passes, an edit and the likeliest lines, as the page shows them.

use super::failure::Line;
use super::sentence;
use gavel_judge::report::Counterexample;
use gavel_judge::report::LONGEST_LINE;
use gavel_judge::report::blocks;
use gavel_judge::report::text::{clip, one_line};

const MOST_LINES: usize = 40;

/// Lines of the source under a heading.
pub(super) struct Listing {
    pub heading: String,
    pub lines: Vec<Line>,
}

fn line(number: Option<usize>, text: &str, tone: &'static str) -> Line {
    let text = clip(&one_line(&text.replace('\t', "    ")), LONGEST_LINE);
    Line { number: number.map(|number| number.to_string()).unwrap_or_default(), text, tone }
}

pub(super) fn listings(found: &Counterexample) -> Vec<Listing> {
    let crash = found.crash.as_ref().and_then(|crash| {
        Some((crash.heading()?, vec![line(crash.line.map(|line| line as usize), crash.text.as_ref()?, "")]))
    });
    let cause = found.cause.as_ref().and_then(|cause| {
        Some((format!("{}:{}", cause.file.as_ref()?, cause.line?), vec![line(cause.line, cause.text.as_ref()?, "")]))
    });
    let offer = found.edits.offer().map(|(heading, fix)| {
        let mut lines = Vec::new();
        for block in blocks(&fix.patch) {
            let mut numbers = block.line..=usize::MAX;
            lines.extend(block.rows.iter().map(|&(mark, text)| match (mark, format!("{mark} {text}")) {
                ('+', row) => line(None, &row, "wanted"),
                ('-', row) => line(numbers.next(), &row, "unwanted"),
                (_, row) => line(numbers.next(), &row, ""),
            }));
        }
        lines.truncate(MOST_LINES);
        lines.extend(fix.note.iter().map(|note| line(None, note, "muted")));
        (heading, lines)
    });
    let suspects = found.edits.shown_suspects().map(|(heading, lines)| {
        (heading, lines.into_iter().map(|(number, text)| line(Some(number), text, "")).collect())
    });
    let nearest = found.when.nearest_pass.as_ref().map(|pass| {
        let before = found.input.lines().map(Some).chain(std::iter::repeat(None));
        let rows = pass.input.lines().zip(before).zip(1..).take(MOST_LINES);
        let rows =
            rows.map(|((new, old), number)| line(Some(number), new, if old == Some(new) { "" } else { "wanted" }));
        let printed = format!("It prints {}", Vec::from_iter(pass.output.lines()).join(" / "));
        let printed = (!pass.output.trim().is_empty()).then(|| line(None, &printed, "muted"));
        (found.nearest_heading().to_owned(), rows.chain(printed).collect())
    });
    let no_result = found.edits.no_result().map(|sentence| (sentence, Vec::new()));
    let all = [crash, cause, nearest, offer, suspects, no_result].into_iter().flatten();
    all.map(|(heading, lines)| Listing { heading: sentence(&heading), lines }).collect()
}
