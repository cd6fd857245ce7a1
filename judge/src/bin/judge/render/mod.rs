//! A session's events for the terminal, and its report as JSON, JUnit, CSV, HTML and Markdown. Nothing here judges anything.

mod console;
mod csv;
mod diff;
mod editor;
mod export;
mod findings;
mod github;
mod html;
mod junit;
mod markdown;
mod terminal;

use gavel_judge::Result;
use gavel_judge::report::{Observer, SessionEvent, Status};
use gavel_judge::session::Session;

pub(crate) use self::export::Exports;
use self::terminal::Terminal;

/// Who reads what a command prints.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reader {
    pub is_editor: bool,
    pub verbose: bool,
}

/// Shows a session at work, and writes the exports however it ends.
pub(crate) fn show(exports: &Exports, reader: Reader, work: impl FnOnce(&mut Session<'_>) -> Result<()>) -> Status {
    let mut terminal = Terminal::new(exports.take_stdout() || reader.is_editor, reader.verbose);
    let (report, mut status) = match reader.is_editor {
        true => Session::record(&mut editor::Editor(&mut terminal), work),
        false => Session::record(&mut terminal, work),
    };
    let mut endings = exports.write(&report);
    endings.iter().flatten().flatten().for_each(|words| terminal.observe(SessionEvent::Aside(words)));
    if github::is_running() && exports.are_offered() {
        github::annotations(&report).iter().for_each(|line| terminal.command_runner(line));
        endings.push(github::write_summary(&report).map(|()| None));
    }
    terminal.sum_up(&report);
    endings.push(terminal.finish().map(|()| None));
    for error in endings.into_iter().filter_map(Result::err) {
        terminal.observe(SessionEvent::Error(&error));
        status = status.max(Status::Refused);
    }
    if reader.is_editor {
        editor::finish(&report);
    }
    status
}
