//! What every operation works with.

use crate::base::error::Result;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::base::cancel::CancelToken;
use crate::base::clock::{Clock, SystemClock};
use crate::base::parallel::Idle;
use crate::base::units::ByteSize;
use crate::build::{Builder, Isolation, Languages, Program, Variant};
use crate::sandbox::{Limits, Runner, Server};

/// How programs are built and run.
#[derive(Clone, Debug)]
pub struct RunOptions {
    /// How many programs run at once.
    pub jobs: usize,
    pub isolation: Isolation,
    /// For submissions.
    pub variant: Variant,
    pub stderr: StderrShown,
    /// The disk that precompiled headers may take. With none, nothing is precompiled.
    pub precompile_cap: Option<ByteSize>,
}

/// How much of a submission's stderr a judgement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StderrShown {
    /// A few lines, where it fails.
    OfFailures,
    /// A few lines, where it passes too.
    OfEveryCase,
    /// All of it, where it passes too.
    Whole,
}

impl Default for RunOptions {
    /// A job for each core.
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            jobs,
            isolation: Isolation::Contained,
            variant: Variant::default(),
            stderr: StderrShown::OfFailures,
            precompile_cap: None,
        }
    }
}

pub(crate) struct Context {
    pub builder: Builder,
    pub(crate) jobs: usize,
    pub(crate) variant: Variant,
    pub(crate) stderr: StderrShown,
    pub(crate) cancel: CancelToken,
    pub(crate) clock: Arc<dyn Clock>,
    /// Every run holds a share of this, so that one run can have the machine to itself.
    machine: Arc<RwLock<()>>,
    /// Whether no run is ever beside another.
    pub(crate) runs_alone: bool,
    /// Where several problems are judged side by side: the jobs for which no problem is left.
    pub(crate) idle: Idle,
    cores_given: AtomicUsize,
}

impl Context {
    pub(crate) fn new(languages: Languages, options: RunOptions, cancel: CancelToken) -> Self {
        Self::with_clock(languages, options, cancel, Arc::new(SystemClock))
    }

    pub(crate) fn with_clock(
        languages: Languages,
        options: RunOptions,
        cancel: CancelToken,
        clock: Arc<dyn Clock>,
    ) -> Self {
        let RunOptions { jobs, isolation, variant, stderr, precompile_cap } = options;
        let builder = Builder::new(languages, isolation, cancel.clone()).precompiling(precompile_cap);
        Self {
            builder,
            jobs,
            variant,
            stderr,
            cancel,
            clock,
            machine: Arc::default(),
            runs_alone: jobs == 1,
            idle: Idle::default(),
            cores_given: AtomicUsize::new(0),
        }
    }

    /// For one of several pieces of work that go on side by side.
    pub(crate) fn with_jobs(&self, jobs: usize) -> Self {
        Self { jobs, machine: Arc::clone(&self.machine), ..self.obeying(&self.cancel) }
    }

    /// Gives `work` a context whose runs can be cancelled apart from this one's, and are when it returns.
    pub(crate) fn with_child<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.cancel.with_child(|cancel| work(&self.obeying(cancel)))
    }

    fn obeying(&self, cancel: &CancelToken) -> Self {
        Self {
            builder: self.builder.obeying(cancel.clone()),
            variant: self.variant.clone(),
            cancel: cancel.clone(),
            clock: Arc::clone(&self.clock),
            machine: Arc::default(),
            cores_given: AtomicUsize::new(0),
            idle: Idle::default(),
            ..*self
        }
    }

    pub(crate) fn runner(&self, program: &Program, limits: Limits) -> Runner {
        Runner::new(program.launch(limits), limits, &self.cancel)
    }

    /// For a program that answers many inputs in one process.
    pub(crate) fn server(&self, program: &Program, limits: Limits) -> Server {
        Server::new(program.launch(limits), limits, &self.cancel)
    }

    /// A core for one job's warm runners, if each core has a job. A fork that starts on another core than its
    /// parent's costs half as much again, most of it in waking that core.
    pub(crate) fn next_core(&self) -> Option<usize> {
        let is_busy = self.jobs > 1 && crate::sandbox::own_cores() == Some(self.jobs);
        is_busy.then(|| self.cores_given.fetch_add(1, Ordering::Relaxed) % self.jobs)
    }

    pub(crate) fn share_machine(&self) -> RwLockReadGuard<'_, ()> {
        self.machine.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until this context's other runs have ended, and holds back new ones.
    pub(crate) fn take_machine(&self) -> RwLockWriteGuard<'_, ()> {
        self.machine.write().unwrap_or_else(PoisonError::into_inner)
    }
}
