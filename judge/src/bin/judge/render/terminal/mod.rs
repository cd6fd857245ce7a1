//! The report for people: quiet on success, specific on failure.

mod by_hand;
mod clusters;
mod edits;
mod events;
mod failure;
mod repository;
mod style;
mod summary;

use std::collections::HashSet;

pub(super) use self::failure::{describe_counterexample, describe_failure};
use self::style::{BAD, DIM, GOOD, WARY, paint};
use super::console::Console;
use gavel_judge::report::Edits;
use gavel_judge::report::text::{count, indent, one_line, printable};
use gavel_judge::report::{CaseResult, Check, Counterexample, Run};
use gavel_judge::{CheckResult, ErrorKind, Verdict};
use gavel_judge::{Error, Result};

/// So many of a run's failures get a line. The smallest is then shown in full.
const LISTED: usize = 10;
const MOST_NOTES: usize = 5;

pub(super) struct Terminal {
    console: Console,
    verbose: bool,
    /// Whether the present runs are to be shown together, when all have ended.
    is_table: bool,
    failures: usize,
    /// The line of a run's first failure, which is needed only if there is a second.
    held_line: Option<String>,
    /// The notes and warnings that have been shown, each of which is shown once.
    said: HashSet<String>,
    notes: usize,
}

impl Terminal {
    pub(super) fn new(all_to_stderr: bool, verbose: bool) -> Self {
        Self {
            console: Console::new(all_to_stderr),
            verbose,
            is_table: false,
            failures: 0,
            held_line: None,
            said: HashSet::new(),
            notes: 0,
        }
    }

    fn plan(&mut self, runs: usize, cases: usize) {
        self.is_table = runs > 1;
        self.console.show_bar(cases);
    }

    fn finish_runs(&mut self, runs: &[Run]) {
        self.console.clear_progress();
        if self.is_table && runs.iter().all(|run| run.conclusion.tried.is_some()) {
            self.console.line(&clusters::describe_clusters(runs));
        } else if self.is_table && runs.iter().all(is_shown) {
            self.console.line(&summary::table(runs));
        } else if !runs.iter().any(is_shown) && runs.iter().any(|run| run.conclusion.scores.score.is_some()) {
            self.console.line(&format!("\n{}\n", indent(&summary::score_table(runs), 8)));
        }
    }

    fn warning(&mut self, text: &str) {
        if self.said.insert(text.to_owned()) {
            self.console.aside(&format!("{} {}", paint(WARY, "warning:"), printable(text)));
        }
    }

    fn case(&mut self, run: &Run, case: &CaseResult) {
        self.console.advance();
        if !is_shown(run) {
            return;
        }
        let failed = !case.verdict.is_accepted();
        self.failures += usize::from(failed);
        // Stress goes on to tell all about its failure.
        let is_brief = self.is_table || run.conclusion.tried.is_some();
        let stderr = case.evidence.as_deref().filter(|_| !failed && (self.verbose || !is_brief));
        if self.verbose || stderr.is_some() || (!is_brief && (case.borderline || (failed && self.failures <= LISTED))) {
            let owner = if self.is_table { format!("{}  ", one_line(&run.submission)) } else { String::new() };
            let reason = case
                .message
                .as_deref()
                .filter(|_| case.verdict != Verdict::Unsure)
                .and_then(|message| message.lines().next())
                .unwrap_or_default();
            let place = case.test.as_ref().filter(|_| case.mismatch).map(|test| test.place());
            let reason = place.as_deref().unwrap_or(reason);
            let line = format!("{owner}{}  {}", summary::case_line(case), printable(reason)).trim_end().to_owned();
            if failed && self.failures == 1 && !self.verbose {
                self.held_line = Some(line);
            } else {
                self.held_line.take_if(|_| failed).into_iter().chain([line]).for_each(|line| self.console.line(&line));
            }
            stderr.into_iter().for_each(|stderr| self.console.line(&indent(&failure::evidence(stderr, ["", ""]), 2)));
        }
        for note in case.notes.iter().filter(|_| !failed && !self.is_table) {
            if self.notes < MOST_NOTES && self.said.insert(note.clone()) {
                self.notes += 1;
                self.console.line(&format!("{} {}: {}", paint(WARY, "note:"), one_line(&case.name), printable(note)));
            }
        }
    }

    fn finish_run(&mut self, run: &Run) {
        if self.is_table || !is_shown(run) {
            return;
        }
        self.console.clear_progress();
        if self.failures > LISTED && !self.verbose {
            self.console.line(&paint(
                DIM,
                &format!("... and {}; --verbose lists every case", count(self.failures - LISTED, "more failure")),
            ));
        }
        let conclusion = &run.conclusion;
        if let Some(case) = run.smallest_failure().filter(|_| conclusion.tried.is_none()) {
            let which = if self.failures > 1 { paint(DIM, "The smallest:") + "\n" } else { String::new() };
            let notes = case.notes.iter().take(if self.verbose { usize::MAX } else { 1 }).cloned().collect();
            let body = failure::in_full(&CaseResult { notes, ..case.clone() });
            self.console.line(&format!("\n{which}{}\n{body}\n", summary::case_line(case)));
        }
        if let (None, Some(message)) = (conclusion.verdict, &conclusion.message) {
            return self.error(&Error::usage(message));
        }
        self.console.line(&summary::run_line(run));
        if conclusion.scores.groups.len() > 1 && conclusion.message.is_none() {
            self.console.line(&indent(&summary::groups(&conclusion.scores), 2));
        }
        // What would settle an UNSURE comes first, unless its case has just said that.
        if let Some(doubt) = conclusion.message.as_ref().filter(|_| !conclusion.was_stopped()) {
            let mut said =
                run.failures().filter(|_| conclusion.tried.is_none()).filter_map(|case| case.message.as_ref());
            match said.find_map(|said| doubt.strip_prefix(said)) {
                Some("") => {}
                Some(command) => self.console.line(&format!("To settle it{}", printable(command))),
                None => self.console.line(&indent(&printable(doubt), 2)),
            }
        }
        if let Some(found) = &conclusion.counterexample {
            self.console.line(&format!("\n{}", describe_counterexample(&self.with_few_notes(found))));
        }
        for found in &conclusion.other_counterexamples {
            let line = summary::other_failure_line(run, found);
            self.console.line(&match self.verbose {
                true => format!("\n{line}\n\n{}", describe_counterexample(found)),
                false => format!("{line}{}", failure::in_brief(found)),
            });
        }
        if let Some(slowest) = &conclusion.slowest {
            self.console.line(&format!("\n{}", failure::describe_slowest(slowest, run.time_limit_ms)));
        }
        if let Some(message) = conclusion.message.as_ref().filter(|_| conclusion.was_stopped()) {
            self.console.line(&format!("\n{}", indent(&printable(message), 2)));
        }
        // A failure has one note. The last is about the failure itself, and any before it about the search.
        let firm =
            conclusion.counterexample.as_ref().filter(|found| found.result.verdict.is_failure() && !self.verbose);
        let kept = firm.map_or(usize::MAX, |found| usize::from(found.result.notes.is_empty()));
        conclusion.notes[conclusion.notes.len().saturating_sub(kept)..].iter().for_each(|note| self.note(note));
        if !conclusion.check_by_hand.is_empty() {
            self.console.line(&format!("\n{}", by_hand::side_by_side(&conclusion.check_by_hand)));
        }
        conclusion.counterexample.iter().for_each(|found| self.edits(&found.edits, None));
    }

    fn with_few_notes(&self, found: &Counterexample) -> Counterexample {
        let mut shown = found.clone();
        shown.result.notes.truncate(if self.verbose { usize::MAX } else { 1 });
        shown
    }

    /// `advice` says how to look further.
    fn edits(&mut self, found: &Edits, advice: Option<&str>) {
        self.console.clear_progress();
        edits::describe_edits(found, self.verbose).iter().for_each(|part| self.console.line(&format!("\n{part}")));
        advice.iter().for_each(|advice| self.console.line(&paint(DIM, &one_line(advice))));
    }

    fn note(&mut self, text: &str) {
        self.console.line(&format!("{} {}", paint(WARY, "note:"), printable(text)));
    }

    fn check(&mut self, check: &Check) {
        let mark = match check.result {
            CheckResult::Passed => paint(GOOD, "ok  "),
            CheckResult::Warning => paint(WARY, "warn"),
            CheckResult::Unsure => paint(WARY, "UNSURE"),
            CheckResult::Failed => paint(BAD, "FAIL"),
        };
        self.console.line(&format!("  {mark}  {:11}  {}", one_line(&check.name), printable(&check.summary)));
        let shown = if self.verbose { usize::MAX } else { 2 * LISTED };
        for detail in check.details.iter().take(shown) {
            self.console.line(&indent(&printable(detail), 10));
        }
        if check.details.len() > shown {
            self.console
                .line(&indent(&format!("... and {} more; --verbose lists them all", check.details.len() - shown), 10));
        }
    }

    fn error(&mut self, error: &Error) {
        self.console.clear_progress();
        let message = printable(&error.to_string());
        self.console.aside(&match error.kind() {
            ErrorKind::Setup => format!("{} {message}", paint(BAD, "error:")),
            ErrorKind::Jury => format!("{} {message}", paint(BAD, "JE:")),
            ErrorKind::Interrupted => paint(WARY, &message),
        });
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.console.finish()
    }
}

/// The run of a problem's own submission shows only through the check on it.
fn is_shown(run: &Run) -> bool {
    run.expected.is_none()
}
