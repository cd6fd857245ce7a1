//! Waiting until a file that a verdict depends on is saved.
//!
//! The system's notices only say when to look. What counts is a [`Survey`] that differs from the
//! last, so reads, the judge's own writes and an editor's way of saving make no difference.

mod survey;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use self::survey::Survey;
use crate::base::error::Result;
use crate::problem::Selection;
use crate::run::interrupt;

/// A save is over when nothing has changed for this long.
const SETTLING: Duration = Duration::from_millis(60);
/// Shared folders send no notices, so it also looks unasked: at most this often, and for at most
/// one part in so many of its time.
const UNASKED: Duration = Duration::from_secs(1);
const IDLE_FACTOR: u32 = 50;

/// What a command judges.
pub(crate) enum Scope {
    /// These as they were typed, or with none, the references.
    Submissions(Vec<PathBuf>),
    /// The problems in a folder, or all, with their own submissions.
    Problems(Option<PathBuf>),
}

pub(crate) struct Watch {
    selection: Selection,
    scope: Scope,
    /// As it was before the last round, so that a save during a round is not lost.
    judged: Survey,
    watcher: Option<RecommendedWatcher>,
    notices: Receiver<()>,
}

impl Watch {
    pub(crate) fn begin(selection: Selection, scope: Scope) -> Self {
        let (bell, notices) = sync_channel(1);
        let ring = move |_| bell.try_send(()).unwrap_or_default();
        let watcher = RecommendedWatcher::new(ring, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        Self { judged: Survey::take(&selection, &scope), selection, scope, watcher, notices }
    }

    /// Waits, and says what changed.
    pub(crate) fn next_change(&mut self) -> Result<String> {
        self.subscribe(self.judged.folders());
        let mut previous = self.judged.clone();
        loop {
            let started = Instant::now();
            let survey = Survey::take(&self.selection, &self.scope);
            let is_settled = survey == previous;
            if is_settled && survey != self.judged {
                let change = survey.change_from(&self.judged);
                self.judged = survey;
                return Ok(change);
            }
            self.rest(if is_settled { UNASKED.max(started.elapsed() * IDLE_FACTOR) } else { Duration::ZERO })?;
            previous = survey;
        }
    }

    /// A folder that cannot be watched is left to the unasked looks.
    fn subscribe(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        for folder in folders {
            let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
        }
    }

    /// Sleeps a little, and then until a notice has come or `longest` is over.
    fn rest(&self, longest: Duration) -> Result<()> {
        let started = Instant::now();
        loop {
            std::thread::sleep(SETTLING);
            interrupt::check()?;
            if self.notices.try_recv().is_ok() || started.elapsed() >= longest {
                return Ok(());
            }
        }
    }
}
