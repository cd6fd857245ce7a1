//! Waiting until a file that a verdict depends on is saved.
//!
//! The system's notices only say when to look. What counts is a [`FileSnapshot`] that differs from the
//! last, so reads, the judge's own writes and an editor's way of saving make no difference.

mod snapshot;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use self::snapshot::FileSnapshot;
use crate::base::cancel::CancelToken;
use crate::base::error::Result;
use crate::problem::formats::Selection;

/// A save is over when nothing has changed for this long.
const SETTLING: Duration = Duration::from_millis(60);
/// Shared folders send no notices, so it also polls: at most this often, and for at most
/// one part in so many of its time.
const POLL_EVERY: Duration = Duration::from_secs(1);
const IDLE_FACTOR: u32 = 50;

/// What a command judges.
pub enum Scope {
    /// These as they were typed, or with none, the references.
    Submissions(Vec<PathBuf>),
    /// The problems in a folder, or all, with their own submissions.
    Problems(Option<PathBuf>),
}

/// `--watch`: waits until a file that a verdict depends on is saved.
pub struct Watch {
    selection: Selection,
    scope: Scope,
    cancel: CancelToken,
    /// As it was before the last round, so that a save during a round is not lost.
    judged: FileSnapshot,
    watcher: Option<RecommendedWatcher>,
    notices: Receiver<()>,
}

impl Watch {
    /// Takes note of the files as they are now.
    pub fn begin(selection: Selection, scope: Scope, cancel: CancelToken) -> Self {
        let (sender, notices) = sync_channel(1);
        let notify = move |_| sender.try_send(()).unwrap_or_default();
        let watcher = RecommendedWatcher::new(notify, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        Self { judged: FileSnapshot::take(&selection, &scope), selection, scope, cancel, watcher, notices }
    }

    /// Waits, and says what changed.
    pub fn next_change(&mut self) -> Result<String> {
        self.subscribe(self.judged.folders());
        let mut previous = self.judged.clone();
        loop {
            let started = Instant::now();
            let snapshot = FileSnapshot::take(&self.selection, &self.scope);
            let is_settled = snapshot == previous;
            if is_settled && snapshot != self.judged {
                let change = snapshot.change_from(&self.judged);
                self.judged = snapshot;
                return Ok(change);
            }
            self.rest(if is_settled { POLL_EVERY.max(started.elapsed() * IDLE_FACTOR) } else { Duration::ZERO })?;
            previous = snapshot;
        }
    }

    /// A folder that cannot be watched is left to polling.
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
            self.cancel.check()?;
            if self.notices.try_recv().is_ok() || started.elapsed() >= longest {
                return Ok(());
            }
        }
    }
}
