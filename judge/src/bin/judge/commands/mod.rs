//! The commands. Each finds its problem, calls the library, and says what to do next.

pub(crate) mod about;
pub(crate) mod doctor;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod init;
pub(crate) mod review;
pub(crate) mod run;
pub(crate) mod spec;
pub(crate) mod stress;
pub(crate) mod test;
pub(crate) mod verify;

use std::ffi::OsString;
use std::path::Path;

use gavel_judge::Result;
use gavel_judge::base::cancel::CancelToken;
use gavel_judge::base::text::shell_word;
use gavel_judge::context::{Context, RunOptions};
use gavel_judge::formats::{Catalog, Selection};

/// What every command is told.
#[derive(Clone, Debug)]
pub(crate) struct Common {
    pub selection: Selection,
    pub running: RunOptions,
    pub cancel: CancelToken,
    /// The flags that describe the problem, as typed, for the commands that reports suggest.
    pub flags: Vec<OsString>,
}

impl Common {
    /// `near` is a path whose judge.toml counts if the current folder has none.
    fn open(&self, near: Option<&Path>) -> Result<(Catalog, Context)> {
        let catalog = Catalog::open(self.selection.clone(), near)?;
        let running = RunOptions { precompile_cap: catalog.preferences().precompile_cap, ..self.running.clone() };
        let context = Context::new(catalog.languages(), running, self.cancel.clone());
        Ok((catalog, context))
    }

    /// A command line about the same problem as this one.
    fn command_line(&self, command: &str, arguments: &[OsString], more_flags: &[OsString]) -> String {
        let words = arguments.iter().chain(&self.flags).chain(more_flags).map(shell_word);
        words.fold(format!("judge {command}"), |line, word| format!("{line} {word}"))
    }
}
