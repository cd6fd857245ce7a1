//! The system calls that no safe wrapper covers.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
pub(super) mod linux;
#[cfg(target_os = "macos")]
pub(super) mod macos;

use std::ffi::{CString, c_char, c_int};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Pid, WaitId, WaitIdOptions};

use super::Ending;
use crate::base::units::ByteSize;

/// The loader calls this before `main`.
// SAFETY: the section holds pointers to C functions, and this one needs nothing that `main` sets up.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = super::spawner::serve_if_asked;

/// What a new process is to become.
pub(super) struct Exec<'a> {
    pub argv: &'a [CString],
    pub env: &'a [CString],
    pub streams: [BorrowedFd<'a>; 3],
    pub cpu_seconds: u64,
}

/// A started program, which leads its own process group.
pub(super) struct Child {
    pub pid: Pid,
    /// Turns readable when the process exits, on systems that offer that.
    pub exit: Option<OwnedFd>,
}

/// A started program, or the `errno` with which the system refused to execute it.
pub(super) type Spawned = Result<Child, i32>;

pub(super) struct Reaped {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: ByteSize,
}

/// An [`Exec`] laid out in advance, because a new process must not allocate before it executes.
struct Prepared<'a> {
    exec: &'a Exec<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
}

impl<'a> Prepared<'a> {
    fn new(exec: &'a Exec<'a>) -> Self {
        let pointers = |words: &[CString]| words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect();
        Self { exec, argv: pointers(exec.argv), env: pointers(exec.env) }
    }

    /// Turns the calling process into the program. Returns only on failure, with the `errno`.
    fn execute(&self) -> c_int {
        let cpu = libc::rlimit { rlim_cur: self.exec.cpu_seconds as _, rlim_max: self.exec.cpu_seconds as _ };
        mask_signals(&[]);
        // SAFETY: every pointer is to a live value, and both arrays end in a null pointer and hold
        // NUL-terminated strings that `self.exec` keeps alive. All calls are async-signal-safe.
        unsafe {
            for (target, stream) in (0..).zip(self.exec.streams) {
                libc::dup2(stream.as_raw_fd(), target);
            }
            libc::setrlimit(libc::RLIMIT_CPU, &cpu);
            libc::execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr());
        }
        errno()
    }
}

/// Makes a named pipe. rustix has no call for that on macOS.
pub(super) fn make_pipe(path: &std::path::Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: the path is a live, NUL-terminated string.
    if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn errno() -> c_int {
    io::Error::last_os_error().raw_os_error().unwrap_or(libc::EIO)
}

/// Makes the spawner end only when the judge does, and gives its children the usual signals.
pub(super) fn ignore_termination() {
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE];
    mask_signals(&signals);
    // Whoever started the judge may have ignored these; with SIGCHLD ignored, no child can be measured.
    for signal in signals.into_iter().chain([libc::SIGCHLD, libc::SIGXFSZ]) {
        // SAFETY: restoring the default action installs no code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

fn mask_signals(signals: &[c_int]) {
    let mut set = MaybeUninit::<libc::sigset_t>::uninit();
    // SAFETY: `sigemptyset` initialises the set before the other calls read it.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        for &signal in signals {
            libc::sigaddset(set.as_mut_ptr(), signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), std::ptr::null_mut());
    }
}

/// Whether a child has exited. It stays unreaped, so that its group's number is not reused.
pub(super) fn has_exited(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(rustix::process::waitid(WaitId::Pid(pid), options)?.is_some())
}

/// Waits for a child, and takes what it and the children that it waited for have used.
pub(super) fn reap(pid: Pid) -> io::Result<Reaped> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live values of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, usage.as_mut_ptr()) } < 0 {
        if errno() != libc::EINTR {
            return Err(io::Error::last_os_error());
        }
    }
    // SAFETY: `rusage` is plain numbers, so it was valid even while all zero.
    let usage = unsafe { usage.assume_init() };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let status = ExitStatus::from_raw(status);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Reaped {
        ending: status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: ByteSize::new(usage.ru_maxrss as u64 * unit),
    })
}

/// Starts a program with plain `fork`.
#[cfg(not(target_os = "linux"))]
pub(super) fn fork(exec: &Exec<'_>) -> io::Result<Spawned> {
    use std::io::{Read, Write};

    let prepared = Prepared::new(exec);
    let (mut failure, mut failure_writer) = io::pipe()?;
    // SAFETY: the spawner has one thread, so its copy may go on as usual.
    let pid = unsafe { libc::fork() };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let Some(pid) = Pid::from_raw(pid) else {
        let _ = rustix::process::setpgid(None, None);
        let _ = failure_writer.write_all(&prepared.execute().to_ne_bytes());
        // SAFETY: ends the copy without running the spawner's destructors twice.
        unsafe { libc::_exit(127) }
    };
    drop(failure_writer);
    let mut errno = [0; 4];
    if failure.read_exact(&mut errno).is_ok() {
        reap(pid)?;
        return Ok(Err(i32::from_ne_bytes(errno)));
    }
    Ok(Ok(Child { pid, exit: None }))
}
