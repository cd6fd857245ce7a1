//! The streams behind the terminal report: colour, the progress line, and a reader who has left.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::github;
use gavel_judge::Result;
use gavel_judge::session::ResultExt;

pub(super) struct Console {
    /// An export or a program has stdout to itself.
    pub all_to_stderr: bool,
    is_on_github: bool,
    progress: Option<ProgressBar>,
    failure: Option<io::Error>,
}

impl Console {
    pub(super) fn new(all_to_stderr: bool) -> Self {
        Self { all_to_stderr, is_on_github: github::is_running(), progress: None, failure: None }
    }

    /// Writes a line of the report. A closed pipe loses the rest, and the command goes on.
    pub(super) fn line(&mut self, text: &str) {
        self.as_it_is(&self.guarded(text));
    }

    fn guarded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_on_github { github::inert(text) } else { text.into() }
    }

    /// The same, for a line that may be a command to whoever reads the log.
    pub(super) fn as_it_is(&mut self, text: &str) {
        if self.all_to_stderr {
            return drop(self.above_progress(|| writeln!(anstream::stderr(), "{text}")));
        }
        if let Err(error) = self.above_progress(|| writeln!(anstream::stdout(), "{text}"))
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.failure = Some(error);
        }
    }

    /// Writes a warning or an error.
    pub(super) fn aside(&mut self, text: &str) {
        let _ = self.above_progress(|| writeln!(anstream::stderr(), "{}", self.guarded(text)));
    }

    fn above_progress(&self, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    pub(super) fn show_activity(&mut self, text: String) {
        if self.progress.as_ref().is_none_or(|progress| progress.length().is_some()) {
            self.begin(ProgressBar::no_length(), "{spinner} {wide_msg}");
        }
        self.progress.iter().for_each(|progress| progress.set_message(text.clone()));
    }

    pub(super) fn show_bar(&mut self, length: usize) {
        self.begin(ProgressBar::new(length as u64), "{spinner} {bar:30} {pos}/{len}");
    }

    fn begin(&mut self, progress: ProgressBar, template: &str) {
        self.clear_progress();
        if let (true, Ok(style)) = (io::stderr().is_terminal(), ProgressStyle::with_template(template)) {
            progress.set_style(style);
            progress.enable_steady_tick(Duration::from_millis(120));
            self.progress = Some(progress);
        }
    }

    pub(super) fn advance(&self) {
        self.progress.iter().for_each(|progress| progress.inc(1));
    }

    pub(super) fn clear_progress(&mut self) {
        if let Some(progress) = self.progress.take() {
            progress.finish_and_clear();
        }
    }

    /// Fails if the report could not be written, as on a full disk.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.clear_progress();
        self.failure.take().map_or(Ok(()), Err).cannot("write to", Path::new("stdout"))
    }
}
