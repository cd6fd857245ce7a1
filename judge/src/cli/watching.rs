//! `--watch`: a command again and again, with a line between the rounds.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;

use super::args::Command;
use super::flags::{ProblemFlags, ReportFlags};
use super::{catch_signals, reporting};
use crate::base::error::Result;
use crate::base::text::one_line;
use crate::commands::watch::{Scope, Watch};
use crate::report::Status;

/// The parts of a command line that say what to watch.
pub(super) struct Subject<'a> {
    scope: Scope,
    problem: &'a ProblemFlags,
    reports: &'a ReportFlags,
}

/// Nothing for a command that is to run once.
pub(super) fn subject(command: &Command) -> Option<Subject<'_>> {
    let submitted = |typed: &[OsString]| Scope::Submissions(typed.iter().map(PathBuf::from).collect());
    let (scope, watch, problem, reports) = match command {
        Command::Test { submissions, watch, problem, reports, .. } => (submitted(submissions), watch, problem, reports),
        Command::Stress { submission, watch, problem, reports, .. } => {
            (submitted(std::slice::from_ref(submission)), watch, problem, reports)
        }
        Command::Verify { folder, watch, problem, reports, .. } => {
            (Scope::Problems(folder.clone()), watch, problem, reports)
        }
        _ => return None,
    };
    watch.watch.then_some(Subject { scope, problem, reports })
}

/// Ends on Ctrl-C, or at once if the flags are wrong, which no saved file can mend.
pub(super) fn repeat(subject: Subject<'_>, round: impl Fn() -> Status) -> Status {
    match rounds(subject, round) {
        Ok(()) => Status::Interrupted,
        Err(error) => reporting(&ReportFlags::default(), None, |_| Err(error)),
    }
}

/// Returns no error if a round was interrupted, since that has said so itself.
fn rounds(subject: Subject<'_>, round: impl Fn() -> Status) -> Result<()> {
    catch_signals()?;
    subject.reports.exports()?;
    let mut watch = Watch::begin(subject.problem.common(Vec::new())?.selection, subject.scope);
    while round() != Status::Interrupted {
        aside(Style::new().dimmed(), "Watching for changes; Ctrl-C stops.");
        aside(Style::new().bold(), &format!("--- {} ---", watch.next_change()?));
    }
    Ok(())
}

/// Goes to stderr, because a report may have stdout to itself.
fn aside(style: Style, text: &str) {
    let _ = writeln!(anstream::stderr(), "\n{style}{}{style:#}", one_line(text));
}
