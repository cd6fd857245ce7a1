//! Starting and ending programs on macOS and other Unix systems: measured and cleaned up, but uncontained.
//!
//! Outside macOS nothing is sampled during a run, so time and memory are judged when it ends.

use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Signal;

use super::sys::{self, Child, Exec, Reaped, Spawned};
use super::{Containment, Policy};
use crate::sandbox::limits::Sample;

pub(crate) fn containment() -> Containment {
    Containment::default()
}

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(crate) fn own_cores() -> Option<usize> {
    None
}

pub(super) fn keep_to_core(_: usize) {}

pub(super) struct Jail;

impl Jail {
    pub(super) fn enter(_: Option<&Policy>) -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn spawn(&self, exec: &Exec<'_>) -> io::Result<Spawned> {
        sys::fork(exec)
    }

    #[cfg(target_os = "macos")]
    pub(super) fn sample(&self, child: &Child) -> Sample {
        sys::macos::sample(child.pid)
    }

    #[cfg(not(target_os = "macos"))]
    pub(super) fn sample(&self, _: &Child) -> Sample {
        Sample::default()
    }

    pub(super) fn time_queued(&self, _: &Child) -> Duration {
        Duration::ZERO
    }

    pub(super) fn end(&self, child: &Child) -> io::Result<Reaped> {
        let _ = rustix::process::kill_process_group(child.pid, Signal::KILL);
        let _ = rustix::process::kill_process(child.pid, Signal::KILL);
        sys::reap(child.pid)
    }

    pub(super) fn unlock(&self, folder: BorrowedFd<'_>) {
        let _ = rustix::fs::fchmod(folder, rustix::fs::Mode::RWXU);
    }
}
