//! Starting, containing and ending programs on Linux.

mod footprint;
mod landlock;
mod proc;
mod seccomp;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{DumpableBehavior, Pid, Resource, WaitId, WaitIdOptions};
use rustix::thread::{CapabilitySet, CapabilitySets, CpuSet};

use self::footprint::Footprint;
use super::sys::linux::{self, BypassKey};
use super::sys::{self, Child, Exec, Reaped, Spawned};
use super::{Containment, Policy, spawner};
use crate::sandbox::MOST_TASKS;
use crate::sandbox::limits::Sample;

pub(crate) fn containment() -> Containment {
    let landlock = linux::landlock_version();
    Containment {
        files: landlock >= 1,
        system_calls: seccomp::is_available(),
        signals: landlock >= 6,
        landlock_version: landlock as u32,
    }
}

/// This very executable, even if a new build has since taken its name.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

pub(crate) fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("gavel", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

/// How many cores this process may use. There is no saying under a quota, where other containers use the same ones.
pub(crate) fn own_cores() -> Option<usize> {
    let allowed = rustix::thread::sched_getaffinity(None).ok()?.count() as usize;
    std::thread::available_parallelism().ok().map(usize::from).filter(|&cores| cores == allowed)
}

/// Keeps this process and its children to the `nth` of its cores. Where that fails, they are only slower.
pub(super) fn keep_to_core(nth: usize) {
    let allowed = rustix::thread::sched_getaffinity(None).unwrap_or_default();
    if let Some(core) = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).nth(nth) {
        let mut only = CpuSet::new();
        only.set(core);
        let _ = rustix::thread::sched_setaffinity(None, &only);
    }
}

/// The spawner's hold on its children.
pub(super) struct Jail {
    key: BypassKey,
    ruleset: Option<OwnedFd>,
    _held: Vec<OwnedFd>,
    /// Whether a run can consist of more than one process.
    forks: bool,
}

impl Jail {
    /// Restricts the calling process, and so every child that it will have.
    pub(super) fn enter(policy: Option<&Policy>) -> io::Result<Self> {
        let footprint = Footprint::open();
        Self::restrict(policy).inspect(|_| footprint.shrink())
    }

    fn restrict(policy: Option<&Policy>) -> io::Result<Self> {
        linux::close_all_on_exec();
        // Orphans come to the spawner, wherever they try to hide.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let key = BypassKey(RandomState::new().hash_one(()) as usize);
        let Some(policy) = policy else { return Ok(Self { key, ruleset: None, _held: Vec::new(), forks: true }) };

        let available = containment();
        let _held = landlock::hold(policy);
        let ruleset = landlock::ruleset(policy).map_err(io::Error::other)?;
        // This limit counts all of the user's tasks, and root ignores it; sampling is the real bound.
        spawner::limit(Resource::Nproc, proc::tasks_on_the_system() + 8 * MOST_TASKS);
        drop_privileges(available)?;
        if available.system_calls {
            seccomp::install(policy, key, available).map_err(io::Error::other)?;
        }
        Ok(Self { key, ruleset, _held, forks: policy.may_fork || !available.system_calls })
    }

    pub(super) fn spawn(&self, exec: &Exec<'_>) -> io::Result<Spawned> {
        linux::spawn(exec, self.key, self.ruleset.as_ref().map(AsFd::as_fd))
    }

    pub(super) fn sample(&self, child: &Child) -> Sample {
        proc::sample(&self.members(child))
    }

    /// How long the run has waited for a free core.
    pub(super) fn time_queued(&self, child: &Child) -> Duration {
        self.members(child).into_iter().map(proc::time_queued).max().unwrap_or_default()
    }

    fn members(&self, child: &Child) -> Vec<Pid> {
        if self.forks { proc::group(child.pid) } else { vec![child.pid] }
    }

    /// Kills whatever is left of a run, and measures it.
    pub(super) fn end(&self, child: &Child) -> io::Result<Reaped> {
        self.key.kill_group(child.pid);
        self.key.kill(child.pid);
        let mut total = sys::reap(child.pid)?;
        let any_child = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while self.forks && rustix::process::waitid(WaitId::All, any_child).is_ok() {
            let orphans = proc::own_children();
            if orphans.is_empty() {
                break;
            }
            orphans.iter().for_each(|&orphan| self.key.kill(orphan));
            for orphan in orphans {
                let reaped = sys::reap(orphan)?;
                (total.cpu, total.memory) = (total.cpu + reaped.cpu, total.memory.max(reaped.memory));
            }
        }
        Ok(total)
    }

    /// Makes a read-only folder writable again.
    pub(super) fn unlock(&self, folder: BorrowedFd<'_>) {
        self.key.chmod(folder, 0o700);
    }
}

/// Root keeps only the right to read, which toolchains in another user's home need, and which
/// Landlock still confines. In Docker root has only the wider right to override modes; it keeps that
/// where Landlock and seccomp stop every write.
fn drop_privileges(available: Containment) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let permitted = rustix::thread::capabilities(None)?.permitted;
    let needs_wider = !permitted.contains(CapabilitySet::DAC_READ_SEARCH) && available.is_sufficient();
    let kept = permitted & if needs_wider { CapabilitySet::DAC_OVERRIDE } else { CapabilitySet::DAC_READ_SEARCH };
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}
