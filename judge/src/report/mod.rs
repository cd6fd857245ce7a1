//! Events into terminal, JSON, JUnit, CSV and HTML. Nothing here judges anything.
//!
//! Commands emit [`Event`]s. The terminal shows them as they come; the [`Report`] adds them up, and
//! each export is one function from that to bytes.

mod console;
mod csv;
mod diff;
mod export;
mod html;
mod junit;
mod merge;
mod model;
mod terminal;

pub(crate) use self::export::{Export, Format};
pub(crate) use self::merge::merge;
pub(crate) use self::model::*;
use self::terminal::Terminal;
use crate::base::error::{Error, Result};
use crate::check::Excerpts;

pub(crate) enum Event {
    /// The problem that the following runs and checks are about.
    Problem {
        name: String,
        origin: String,
        work: String,
    },
    /// How many cases are about to be judged, and in how many runs.
    Plan {
        runs: usize,
        cases: usize,
    },
    RunStarted(Box<Run>),
    /// The next case of the run that was started last.
    Case(CaseResult),
    RunFinished(Conclusion),
    /// The planned runs are over.
    RunsFinished,
    Check(Check),
    /// A proposed answer beside the accepted one.
    Proposal {
        name: String,
        input: Option<String>,
        excerpts: Option<Excerpts>,
    },
    /// What is going on, for a terminal to show until the next event.
    Progress(String),
    /// Text that is a command's result.
    Say(String),
    Warning(String),
}

pub(crate) struct Reporter {
    terminal: Terminal,
    report: Report,
    exports: Vec<Export>,
}

impl Reporter {
    pub(crate) fn new(exports: Vec<Export>, verbose: bool, shard: Option<Shard>) -> Self {
        let terminal = Terminal::new(exports.iter().any(Export::takes_stdout), verbose);
        Self { terminal, report: Report { shard, ..Report::default() }, exports }
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.report.record(&event);
        self.terminal.show(&event, &self.report);
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.emit(Event::Say(text.into()));
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.emit(Event::Warning(text.into()));
    }

    pub(crate) fn progress(&mut self, text: impl Into<String>) {
        self.emit(Event::Progress(text.into()));
    }

    /// The runs so far.
    pub(crate) fn runs(&self) -> &[Run] {
        &self.report.runs
    }

    /// Tells how the command ended, writes the exports, and sums it all up.
    pub(crate) fn finish(mut self, result: Result<()>) -> Status {
        if let Err(error) = &result {
            self.terminal.error(error);
            self.report.complete = false;
        }
        let mut status = self.report.status().max(result.as_ref().err().map_or(Status::Passed, Status::of));
        self.report.error =
            result.err().filter(|error| !matches!(error, Error::Interrupted)).map(|error| error.to_string());
        self.report.exit_code = status as u8;
        let written = self.exports.drain(..).map(|export| export.write(&self.report)).chain([self.terminal.finish()]);
        for error in written.filter_map(Result::err).collect::<Vec<_>>() {
            self.terminal.error(&error);
            status = status.max(Status::Refused);
        }
        status
    }
}
