//! Many problems in one log: the first failures in full as they come, and at the end all that did not pass.

use std::collections::HashSet;

use gavel_judge::Verdict;
use gavel_judge::report::text::{clip, count, head, indent, one_line, printable};
use gavel_judge::report::{Report, Run};

use super::style::{BAD, DIM, GOOD, STRONG, WARY, paint};
use super::{LISTED, Terminal, failure, summary};
use crate::render::findings::{Finding, findings, totals};

const MOST_FAILED: usize = 50;
const WIDTH: usize = 110;

impl Terminal {
    pub(super) fn judged(&mut self, run: Option<&Run>) {
        self.console.advance();
        let Some(run) = run else { return };
        let has_failed = run.conclusion.verdict.is_none_or(Verdict::is_failure);
        self.failures += usize::from(has_failed);
        if has_failed && (self.failures <= LISTED || self.verbose) {
            let case =
                run.smallest_failure().map(|case| format!("{}\n{}", summary::case_line(case), failure::in_full(case)));
            let details = case.or(run.conclusion.message.as_deref().map(|own| printable(&head(own, 12))));
            self.console.line(&format!("\n{}\n{}", summary::run_line(run), indent(&details.unwrap_or_default(), 2)));
        } else if self.verbose {
            self.console.line(&summary::run_line(run));
        }
    }

    /// A line for whoever runs the job, which is not to be made harmless.
    pub(in crate::render) fn command_runner(&mut self, line: &str) {
        self.console.clear_progress();
        self.console.as_it_is(line);
    }

    /// With one problem, its own last lines say it all.
    pub(in crate::render) fn sum_up(&mut self, report: &Report) {
        let problems: HashSet<_> =
            report.runs.iter().map(|run| &run.problem).chain(report.checks.iter().map(|own| &own.problem)).collect();
        let all = if report.is_of_repository || problems.len() > 1 { findings(report) } else { Vec::new() };
        if (!report.is_of_repository && all.is_empty()) || (problems.is_empty() && !report.complete) {
            return;
        }
        self.console.clear_progress();
        let most = |usual: usize| if self.verbose { usize::MAX } else { usual };
        let line = |finding: &&Finding| {
            let label = paint(if finding.is_unsure { WARY } else { BAD }, &format!("{:3}", finding.label));
            format!("{label}  {}  {}", one_line(&finding.name), clip(&one_line(&finding.summary), WIDTH * 2))
        };
        let (unsure, failed): (Vec<_>, Vec<_>) = all.iter().partition(|finding| finding.is_unsure);
        let without = report.without_cases.iter().map(|name| format!("{}  {}", paint(DIM, "no cases"), one_line(name)));
        let mut lines = vec![String::new()];
        lines.extend(some(without, most(2 * LISTED)));
        lines.extend(some(unsure.iter().map(line), most(LISTED)));
        lines.push(paint(if all.is_empty() && report.complete { GOOD } else { STRONG }, &totals(report, &all)));
        lines.extend(some(failed.iter().map(line), most(MOST_FAILED)));
        self.console.line(&lines.join("\n"));
    }
}

/// The last of them, so that a log ends in one.
fn some(lines: impl ExactSizeIterator<Item = String>, most: usize) -> Vec<String> {
    let left = lines.len().saturating_sub(most);
    let note = (left > 0).then(|| paint(DIM, &format!("... {}, which --verbose lists, and:", count(left, "other"))));
    note.into_iter().chain(lines.skip(left)).collect()
}
