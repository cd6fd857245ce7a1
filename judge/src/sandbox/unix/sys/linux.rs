//! Linux's system calls, among them those that the spawner may make and its children may not.

use std::ffi::{c_int, c_long, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};

use rustix::process::{Pid, PidfdFlags, Signal};

use super::{Child, Exec, Prepared, Spawned, errno};

/// A secret that takes the spawner's own calls through the seccomp filter.
///
/// Installing a filter per run costs about as much as the run, so the spawner installs one on
/// itself and children inherit it. Yet the spawner must fork and kill, and they must not. So it
/// puts this number in an argument that the call ignores; `exec` wipes it from every child.
#[derive(Clone, Copy)]
pub(in crate::sandbox) struct BypassKey(pub usize);

impl BypassKey {
    /// The argument that carries the key, counted from 0.
    pub(in crate::sandbox) const ARGUMENT: u8 = 4;

    /// Makes a call that takes two numbers.
    fn call(self, number: c_long, first: c_int, second: c_int) -> c_long {
        // SAFETY: it is only used for calls that take no pointer and touch no memory.
        unsafe { libc::syscall(number, c_long::from(first), c_long::from(second), 0usize, 0usize, self.0) }
    }

    pub(in crate::sandbox) fn kill(self, pid: Pid) {
        self.call(libc::SYS_kill, pid.as_raw_pid(), libc::SIGKILL);
    }

    pub(in crate::sandbox) fn kill_group(self, leader: Pid) {
        self.call(libc::SYS_kill, -leader.as_raw_pid(), libc::SIGKILL);
    }

    pub(in crate::sandbox) fn chmod(self, file: BorrowedFd<'_>, mode: c_int) {
        self.call(libc::SYS_fchmod, file.as_raw_fd(), mode);
    }
}

/// What the new process works from, and where it leaves word of a failure.
struct CloneArgs<'a> {
    prepared: Prepared<'a>,
    key: BypassKey,
    ruleset: Option<BorrowedFd<'a>>,
    not_contained: Option<c_int>,
    not_executed: Option<c_int>,
}

/// Starts a program as `vfork` would, in its own process group and under a Landlock ruleset.
pub(in crate::sandbox) fn spawn(
    exec: &Exec<'_>,
    key: BypassKey,
    ruleset: Option<BorrowedFd<'_>>,
) -> io::Result<Spawned> {
    let mut args = CloneArgs { prepared: Prepared::new(exec), key, ruleset, not_contained: None, not_executed: None };
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    // SAFETY: CLONE_VFORK suspends this, the only thread, until the child has executed or exited,
    // so the child has `args` and `stack` to itself, and both outlive its use of them. The last
    // two arguments are ignored with these flags; one of them lands in `BypassKey::ARGUMENT`, and which
    // one depends on the architecture.
    let pid = unsafe {
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        libc::clone(
            child_main,
            stack.as_mut_ptr_range().end.cast(),
            flags,
            (&raw mut args).cast(),
            0usize,
            key.0,
            key.0,
        )
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    if let Some(errno) = args.not_contained {
        super::reap(pid)?;
        return Err(io::Error::from_raw_os_error(errno));
    }
    if let Some(errno) = args.not_executed {
        super::reap(pid)?;
        return Ok(Err(errno));
    }
    Ok(Ok(Child { pid, exit: rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok() }))
}

/// Runs in the spawner's memory, so it neither allocates nor panics.
extern "C" fn child_main(args: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `CloneArgs`, and does not touch it until this process is done with it.
    let args = unsafe { &mut *args.cast::<CloneArgs<'_>>() };
    let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
    let restrict = |ruleset: BorrowedFd<'_>| args.key.call(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0);
    if args.key.call(libc::SYS_setpgid, 0, 0) != 0 || args.ruleset.is_some_and(|ruleset| restrict(ruleset) != 0) {
        args.not_contained = Some(errno());
    } else {
        args.not_executed = Some(args.prepared.execute());
    }
    127
}

/// Keeps from children whatever descriptors the judge itself inherited.
pub(in crate::sandbox) fn close_all_on_exec() {
    // SAFETY: this only sets a flag on descriptors; none is closed under its owner.
    unsafe { libc::syscall(libc::SYS_close_range, 3u32, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

/// Unmaps the pages of this process's code and constants. Any that is used again comes back.
pub(in crate::sandbox) fn release_code() {
    unsafe extern "C" fn release_object(object: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid description, whose table has `dlpi_phnum` entries.
        let (base, segments) = unsafe {
            ((*object).dlpi_addr, std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()))
        };
        let page = rustix::param::page_size();
        for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0) {
            let start = base.wrapping_add(segment.p_vaddr) as usize;
            let pages = start.next_multiple_of(page)..(start + segment.p_filesz as usize) / page * page;
            let advise = |start: usize, most: usize, advice| {
                // SAFETY: these whole pages were never writable, so they read the same from their file.
                unsafe { libc::madvise(start as *mut c_void, most.min(pages.end.saturating_sub(start)), advice) };
            };
            if segment.p_flags & libc::PF_X != 0 {
                // A page comes back with 64 KiB of neighbours, but only with those of like advice.
                let stripe = page.max(16 * 1024);
                pages.clone().step_by(2 * stripe).for_each(|start| advise(start, stripe, libc::MADV_RANDOM));
            }
            advise(pages.start, usize::MAX, libc::MADV_DONTNEED);
        }
        0
    }
    // SAFETY: `release_object` has the signature that the loader expects, and takes no data.
    unsafe { libc::dl_iterate_phdr(Some(release_object), std::ptr::null_mut()) };
}

/// The version of Landlock that the kernel has, or 0.
pub(in crate::sandbox) fn landlock_version() -> c_long {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and creates nothing.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) }.max(0)
}

pub(in crate::sandbox) fn has_seccomp() -> bool {
    // SAFETY: the kernel refuses the null filter, with EFAULT if it knows about filters at all.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0u32, 0usize) };
    result < 0 && errno() == libc::EFAULT
}

/// The process group of `pid`. Kernel threads are in group 0, which rustix's `getpgid` rules out.
pub(in crate::sandbox) fn group_of(pid: Pid) -> Option<Pid> {
    // SAFETY: takes and returns plain numbers.
    Pid::from_raw(unsafe { libc::getpgid(pid.as_raw_pid()) }.max(0))
}
