//! A summary for a pull request. All that is someone's text is in code, where it can be no link, mention or markup.

use std::io;

use gavel_judge::report::text::{clip, head, one_line, printable};
use gavel_judge::report::{MARKDOWN_MARK, Report};

use super::findings::{Finding, findings, totals};

/// With these it stays under the 65,536 characters of a comment on GitHub.
const MOST_LISTED: usize = 50;
const MOST_SHOWN: usize = 8;
const LONGEST_DETAILS: usize = 3000;
const LONGEST_LINE: usize = 160;

/// More backticks than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|own| own != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

fn code(text: &str) -> String {
    let text = clip(&one_line(text), LONGEST_LINE);
    let (fence, gap) = (fence(&text, 1), if text.contains('`') || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

fn line(finding: &Finding) -> String {
    format!("**{}** {} {}", finding.label, code(&finding.name), code(&finding.summary))
}

fn list(lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = lines.len().checked_sub(MOST_LISTED).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    lines.take(MOST_LISTED).chain(more).map(|line| format!("- {line}\n")).collect()
}

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    let all = findings(report);
    let counts = totals(&Report { complete: true, ..report.clone() }, &all);
    let mut parts = vec![format!("{MARKDOWN_MARK}\n### Gavel: {counts}\n")];
    if !report.complete {
        parts.push(format!("It did not finish: {}\n", code(report.error.as_deref().unwrap_or("interrupted"))));
    }
    let splits = report.splits.iter().filter(|split| split.disputed).filter_map(|split| split.message.as_deref());
    parts.extend(splits.take(MOST_SHOWN).map(|message| format!("{}\n", code(message))));
    parts.extend(report.splits.iter().any(|split| split.open).then(|| "The programs disagree.\n".to_owned()));
    let shown = all.iter().take(MOST_SHOWN).take_while(|finding| !finding.is_unsure).count();
    for finding in &all[..shown] {
        let details = clip(&printable(&head(&finding.details, 40)), LONGEST_DETAILS);
        let fence = fence(&details, 3);
        parts.push(line(finding) + "\n");
        parts.extend((!details.is_empty()).then(|| format!("{fence}text\n{details}\n{fence}\n")));
    }
    parts.push(list(all[shown..].iter().map(line)));
    if !report.without_cases.is_empty() {
        parts.push(format!("Without cases:\n\n{}", list(report.without_cases.iter().map(|name| code(name)))));
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n").into_bytes())
}
