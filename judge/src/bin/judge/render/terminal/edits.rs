//! An edit as a diff, the likeliest lines, and the line of a crash or a hang.

use super::style::{ACTUAL, DIM, EXPECTED, STRONG, WARY, paint};
use gavel_judge::report::text::{clip, one_line};
use gavel_judge::report::{Cause, Crash, Edits, LONGEST_LINE, blocks};

/// A line of a source. A tab stays an indent.
fn code(text: &str) -> String {
    clip(&one_line(&text.replace('\t', "    ")), LONGEST_LINE)
}

/// `message` is the one that names its place, if there is one.
pub(super) fn describe_crash(crash: &Crash, message: Option<String>) -> String {
    let (Some(heading), Some(line), Some(text)) = (message.clone().or(crash.heading()), crash.line, &crash.text) else {
        return message.unwrap_or_default();
    };
    let heading = if message.is_some() { heading } else { one_line(&heading) };
    quoted(&heading, line as usize, text)
}

pub(super) fn describe_cause(cause: &Cause) -> Option<String> {
    Some(quoted(&format!("{}:{}:", one_line(cause.file.as_ref()?), cause.line?), cause.line?, cause.text.as_ref()?))
}

fn quoted(heading: &str, line: usize, text: &str) -> String {
    format!("{heading}\n{} {}", paint(DIM, &format!("{line:>5} |")), code(text))
}

/// Beside an edit that mends it, other lines are named only if it `is_verbose`.
pub(super) fn describe_edits(edits: &Edits, is_verbose: bool) -> Vec<String> {
    let (file, mut parts) = (one_line(edits.file()), Vec::new());
    let suspects = edits.shown_suspects().filter(|_| is_verbose || edits.fix.is_none()).map(|(heading, lines)| {
        let width = lines.iter().map(|(line, _)| line.to_string().len()).max().unwrap_or(0);
        let rows = lines.iter().map(|(line, text)| format!("\n  {file}:{line:<width$}  {}", code(text)));
        match edits.fix {
            Some(_) => paint(DIM, &format!("{heading}:{}", rows.collect::<String>())),
            None => format!("{}{}", paint(STRONG, &format!("{heading}:")), rows.collect::<String>()),
        }
    });
    if let Some((heading, fix)) = edits.offer() {
        let mut heading = Some(paint(STRONG, &format!("{heading}:")) + "\n");
        for block in blocks(&fix.patch) {
            let rows = block.rows.iter().map(|&(mark, text)| match (mark, format!("{mark} {}", code(text))) {
                ('-', row) => format!("\n  {}", paint(ACTUAL, &row)),
                ('+', row) => format!("\n  {}", paint(EXPECTED, &row)),
                (_, row) => format!("\n  {row}"),
            });
            parts.push(format!(
                "{}  {file}:{}{}",
                heading.take().unwrap_or_default(),
                block.line,
                rows.collect::<String>()
            ));
        }
        parts.extend(fix.note.iter().map(|note| format!("{} {}", paint(WARY, "note:"), one_line(note))));
        parts.extend(
            fix.backup.iter().map(|backup| format!("Written to {file}. What it held is in {}.", one_line(backup))),
        );
    }
    parts.splice(if edits.fix.is_some() { parts.len()..parts.len() } else { 0..0 }, suspects);
    parts.extend(edits.no_result());
    let message = edits.edit_search.as_ref().and_then(|search| search.message.as_ref());
    parts.extend(message.map(|message| format!("{} {}", paint(WARY, "note:"), one_line(message))));
    parts
}
