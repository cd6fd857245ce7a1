//! `--watch`: a command again and again, with a line between the rounds.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;

use super::args::Command;
use super::flags::{ProblemFlags, ReportFlags};
use gavel_judge::Result;
use gavel_judge::report::Status;
use gavel_judge::report::text::one_line;
use gavel_judge::session::{CancelToken, Scope, Watch};

/// The parts of a command line that say what to watch.
pub(super) struct Watched<'a> {
    scope: Scope,
    problem: &'a ProblemFlags,
    reports: &'a ReportFlags,
}

/// Nothing for a command that is to run once.
pub(super) fn watched(command: &Command) -> Option<Watched<'_>> {
    let submitted = |typed: &[OsString]| Scope::Submissions(typed.iter().map(PathBuf::from).collect());
    let (scope, watch, problem, reports) = match command {
        Command::Test { submissions, watch, problem, reports, .. } => (submitted(submissions), watch, problem, reports),
        Command::Stress { args, .. } | Command::Fix { args } => {
            (submitted(&args.submissions), &args.watch, &args.problem, &args.reports)
        }
        Command::Verify { folder, watch, problem, reports, .. } => {
            (Scope::Problems(folder.clone()), watch, problem, reports)
        }
        _ => return None,
    };
    watch.watch.then_some(Watched { scope, problem, reports })
}

/// Ends on Ctrl-C, or at once if the flags are wrong, which no saved file can fix.
pub(super) fn repeat(watched: Watched<'_>, cancel: &CancelToken, round: impl Fn() -> Status) -> Result<Status> {
    watched.reports.exports(false)?;
    let mut watch = Watch::begin(watched.problem.selection()?, watched.scope, cancel.clone());
    while round() != Status::Interrupted {
        aside(Style::new().dimmed(), "Watching for changes; Ctrl-C stops.");
        aside(Style::new().bold(), &format!("--- {} ---", watch.next_change()?));
    }
    Ok(Status::Interrupted)
}

/// Goes to stderr, because a report may have stdout to itself.
fn aside(style: Style, text: &str) {
    let _ = writeln!(anstream::stderr(), "\n{style}{}{style:#}", one_line(text));
}
