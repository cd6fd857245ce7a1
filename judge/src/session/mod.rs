//! All that the `judge` command does, for any front end.
//!
//! A [`Session`] has a method for each command. It tells an [`Observer`] what happens, and adds it up to a [`Report`].
//!
//! ```
//! use gavel_judge::report::{SessionEvent, Status};
//! use gavel_judge::session::{CancelToken, Session, Setup, TestOptions};
//!
//! let mut setup = Setup::new(CancelToken::new()?);
//! setup.selection.cases = Some("../examples/library".into());
//! let mut cases = 0;
//! let mut count = |event: SessionEvent<'_>| cases += usize::from(matches!(event, SessionEvent::Case(..)));
//! let (report, status) = Session::record(&mut count, |session| {
//!     session.test(&setup, &["../examples/library/mine.c".into()], &TestOptions::default())
//! });
//! assert_eq!((status, report.runs[0].passed), (Status::Passed, cases));
//! # Ok::<(), gavel_judge::Error>(())
//! ```

mod about;
mod ask;
mod bundle;
mod cases;
mod doctor;
mod export;
mod generate;
mod init;
mod project;
mod receive;
mod repository;
mod review;
mod run;
mod spec;
mod stress;
mod stub;
mod test;
mod verify;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use gavel_generator::Stub;

pub use self::init::{InitOptions, Starter};
pub use self::receive::NotReceived;
pub use self::review::Decision;
pub use self::stress::Editing;
pub use self::watch::{Scope, Watch};
pub use crate::base::cancel::CancelToken;
use crate::base::error::Result;
#[doc(hidden)]
pub use crate::base::error::ResultExt;
pub use crate::base::glob::Glob;
use crate::base::text::shell_word;
pub use crate::base::units::{ByteSize, parse_duration};
use crate::build::context::Context;
pub use crate::build::context::{RunOptions, StderrShown};
pub use crate::build::{Define, Isolation, Profile, ProgramSpec, Variant};
pub use crate::model::{Mode, PartialLimits, Protocol, SearchBudget, Shard};
pub use crate::operations::export::FormatVersion;
pub use crate::operations::fix::{Effort, FixOptions};
pub use crate::operations::stress::{SearchPlan, Start, StressOptions};
pub use crate::operations::suite::{CaseFilter, TestOptions};
pub use crate::operations::verify::VerifyOptions;
pub use crate::platform::Real;
use crate::problem::formats::Catalog;
pub use crate::problem::formats::{Selection, Settings, check_file_name, parse_tolerance};
use crate::report::{Observer, Recorder, Report, Status, read_and_merge};
pub use crate::search::{Goal, search_options};

/// What every command is told.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Which problem is meant.
    pub selection: Selection,
    /// How programs are built and run.
    pub running: RunOptions,
    /// Stops the command from another thread.
    pub cancel: CancelToken,
    /// The flags that describe the problem, as typed, for the commands that reports suggest.
    pub flags: Vec<OsString>,
}

impl Setup {
    /// With the problem that the current folder gives, and a job for each core.
    pub fn new(cancel: CancelToken) -> Self {
        Self { selection: Selection::default(), running: RunOptions::default(), cancel, flags: Vec::new() }
    }

    /// `near` is a path whose judge.toml counts if the current folder has none.
    fn open(&self, near: Option<&Path>) -> Result<(Catalog, Context)> {
        let catalog = Catalog::open(self.selection.clone(), near)?;
        let context = self.context(&catalog, catalog.languages());
        Ok((catalog, context))
    }

    fn context(&self, catalog: &Catalog, languages: crate::build::Languages) -> Context {
        let running = RunOptions { precompile_cap: catalog.preferences().precompile_cap, ..self.running.clone() };
        Context::new(languages, running, self.cancel.clone())
    }

    /// The same, with the judge.toml in `folder` if there is one and no other was named.
    fn within(&self, folder: Option<&Path>) -> Self {
        Self { selection: folder.into_iter().fold(self.selection.clone(), Selection::with_config_in), ..self.clone() }
    }

    /// Those that `judge stub` takes too, each after a space.
    fn problem_flags(&self) -> String {
        let Selection { name, config, statement, settings, .. } = &self.selection;
        let (name, description) =
            (name.as_ref().map(OsString::from), settings.description.as_ref().map(OsString::from));
        let [config, statement] = [config, statement].map(|path| path.clone().map(OsString::from));
        let flags = [("-p", name), ("--config", config), ("--statement", statement), ("--spec", description)];
        flags.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", shell_word(value?)))).collect()
    }

    /// A command line about the same problem as this one.
    fn command_line(&self, command: &str, arguments: &[OsString], more_flags: &[OsString]) -> String {
        let words = arguments.iter().chain(&self.flags).chain(more_flags).map(shell_word);
        words.fold(format!("judge {command}"), |line, word| format!("{line} {word}"))
    }
}

/// Commands whose results go into one report.
pub struct Session<'a> {
    recorder: Recorder<'a>,
}

impl Session<'_> {
    /// Does `work`. The report holds all that was done, even if that ends in an error or is cancelled.
    pub fn record(observer: &mut dyn Observer, work: impl FnOnce(&mut Session<'_>) -> Result<()>) -> (Report, Status) {
        let mut session = Session { recorder: Recorder::new(observer) };
        let ending = work(&mut session);
        session.recorder.finish(ending)
    }

    /// An error if `cancel` has stopped more than the search for an edit, without which a report is whole.
    pub fn check_finished(&self, cancel: &CancelToken) -> Result<()> {
        if self.recorder.is_cut_short_by_choice { Ok(()) } else { cancel.check() }
    }

    /// Marks the report as that of one shard.
    pub fn set_shard(&mut self, shard: Option<Shard>) {
        self.recorder.report.shard = shard;
    }

    /// `judge report`: takes the JSON reports of all shards of a run, as if that run were happening.
    pub fn merge(&mut self, files: &[PathBuf]) -> Result<()> {
        read_and_merge(files).map(|whole| self.recorder.replay(whole, files.len()))
    }

    /// For a front end's own events, in their place among the others.
    pub fn observer(&mut self) -> &mut dyn Observer {
        self.recorder.observer
    }
}
