//! The report for people: quiet on success, specific on failure.

mod failure;
mod style;
mod summary;

use std::collections::HashSet;

pub(super) use self::failure::{describe_counterexample, describe_failure};
use self::style::{BAD, DIM, GOOD, STRONG, WARY, paint};
use super::console::Console;
use super::{CaseResult, Check, CheckResult, Event, Evidence, Report, Run};
use crate::base::error::{Error, Result};
use crate::base::text::{count, indent, one_line, printable};

/// So many of a run's failures are shown in full, and so many in all.
const DETAILED: usize = 2;
const LISTED: usize = 10;
const MOST_NOTES: usize = 5;

pub(super) struct Terminal {
    console: Console,
    verbose: bool,
    /// How many runs are to be shown together as a table; 0 for a run that is shown by itself.
    tabled: usize,
    failures: usize,
    /// The notes and warnings that have been shown, each of which is shown once.
    said: HashSet<String>,
    notes: usize,
}

impl Terminal {
    pub(super) fn new(all_to_stderr: bool, verbose: bool) -> Self {
        Self { console: Console::new(all_to_stderr), verbose, tabled: 0, failures: 0, said: HashSet::new(), notes: 0 }
    }

    /// `report` has recorded the event already.
    pub(super) fn show(&mut self, event: &Event, report: &Report) {
        let current = report.runs.last().filter(|run| run.expected.is_none());
        match event {
            Event::Problem { name, origin, work } => {
                let line = format!("{} ({}): {}", paint(STRONG, &one_line(name)), one_line(origin), one_line(work));
                self.console.line(&line);
            }
            Event::Plan { runs, cases } => {
                self.tabled = if *runs > 1 { *runs } else { 0 };
                self.console.show_bar(*cases);
            }
            Event::RunStarted(_) => (self.failures, self.notes) = (0, 0),
            Event::Case(case) => {
                self.console.advance();
                current.into_iter().for_each(|run| self.case(run, case));
            }
            Event::RunFinished(_) if self.tabled == 0 => current.into_iter().for_each(|run| self.conclusion(run)),
            Event::RunFinished(_) => {}
            Event::RunsFinished => {
                self.console.clear_progress();
                if self.tabled > 0 && current.is_some() {
                    self.console.line(&summary::table(&report.runs[report.runs.len().saturating_sub(self.tabled)..]));
                }
            }
            Event::Check(check) => self.check(check),
            Event::Proposal { name, input, excerpts } => {
                let evidence = Evidence { input: input.clone(), excerpts: excerpts.clone(), ..Evidence::default() };
                let shown = failure::evidence(&evidence, ["accepted", "proposed"]);
                self.console.line(&format!("\n{}\n{}", paint(STRONG, &one_line(name)), indent(&shown, 2)));
            }
            Event::Progress(text) => self.console.show_activity(one_line(text)),
            Event::Say(text) => {
                self.console.clear_progress();
                self.console.line(&printable(text));
            }
            Event::Warning(text) if self.said.insert(text.clone()) => {
                self.console.aside(&format!("{} {}", paint(WARY, "warning:"), printable(text)));
            }
            Event::Warning(_) => {}
        }
    }

    fn case(&mut self, run: &Run, case: &CaseResult) {
        let failed = !case.verdict.is_accepted();
        self.failures += usize::from(failed);
        // Stress goes on to tell all about its failure.
        let is_brief = self.tabled > 0 || run.conclusion.tried.is_some();
        if failed && !is_brief && self.failures <= DETAILED {
            self.console.line(&format!("\n{}\n{}", summary::case_line(case), indent(&describe_failure(case), 2)));
            self.console.line("");
        } else if self.verbose || (!is_brief && (case.borderline || (failed && self.failures <= LISTED))) {
            let owner = if self.tabled > 0 { format!("{}  ", one_line(&run.submission)) } else { String::new() };
            let reason = case.message.as_deref().and_then(|message| message.lines().next()).unwrap_or_default();
            self.console.line(format!("{owner}{}  {}", summary::case_line(case), printable(reason)).trim_end());
        }
        for note in case.notes.iter().filter(|_| !failed && self.tabled == 0) {
            if self.notes < MOST_NOTES && self.said.insert(note.clone()) {
                self.notes += 1;
                self.console.line(&format!("{} {}: {}", paint(WARY, "note:"), one_line(&case.name), printable(note)));
            }
        }
    }

    fn conclusion(&mut self, run: &Run) {
        self.console.clear_progress();
        if self.failures > LISTED && !self.verbose {
            self.console.line(&paint(
                DIM,
                &format!("... and {}; --verbose lists every case", count(self.failures - LISTED, "more failure")),
            ));
        }
        let conclusion = &run.conclusion;
        if let (None, Some(message)) = (conclusion.verdict, &conclusion.message) {
            return self.error(&Error::Setup(message.clone()));
        }
        self.console.line(&summary::run_line(run));
        if let Some(find) = &conclusion.counterexample {
            self.console.line(&format!("\n{}", describe_counterexample(find)));
        }
        if let Some(message) = &conclusion.message {
            self.console.line(&format!("\n{}", indent(&printable(message), 2)));
        }
        for note in &conclusion.notes {
            self.console.line(&format!("{} {}", paint(WARY, "note:"), printable(note)));
        }
    }

    fn check(&mut self, check: &Check) {
        let mark = match check.result {
            CheckResult::Passed => paint(GOOD, "ok  "),
            CheckResult::Warning => paint(WARY, "warn"),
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

    pub(super) fn error(&mut self, error: &Error) {
        self.console.clear_progress();
        self.console.aside(&match error {
            Error::Setup(message) => format!("{} {}", paint(BAD, "error:"), printable(message)),
            Error::Jury(message) => format!("{} {}", paint(BAD, "JE:"), printable(message)),
            Error::Interrupted => paint(WARY, "interrupted"),
        });
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.console.finish()
    }
}
