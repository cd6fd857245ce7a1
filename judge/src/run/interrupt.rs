//! Ctrl-C and SIGTERM: a flag for the judge's loops, and a descriptor that wakes every spawner.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::base::error::{Error, Result};

struct Alarm {
    raised: Arc<AtomicBool>,
    /// Readable for as long as the flag is raised.
    bell: UnixStream,
}

static ALARM: OnceLock<Alarm> = OnceLock::new();

/// From now on, a signal ends the runs and lets the command report what was finished.
pub(crate) fn catch() -> io::Result<()> {
    let (bell, rope) = UnixStream::pair()?;
    bell.set_nonblocking(true)?;
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&raised))?;
        signal_hook::low_level::pipe::register(signal, rope.try_clone()?)?;
    }
    ALARM.get_or_init(|| Alarm { raised, bell });
    Ok(())
}

pub(crate) fn happened() -> bool {
    ALARM.get().is_some_and(|alarm| alarm.raised.load(Ordering::Relaxed))
}

pub(crate) fn check() -> Result<()> {
    if happened() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Does a last piece of work even if a signal has come, unless another one comes.
pub(crate) fn with_one_more_chance<T>(work: impl FnOnce() -> T) -> T {
    let Some(alarm) = ALARM.get().filter(|_| happened()) else { return work() };
    alarm.raised.store(false, Ordering::Relaxed);
    while (&alarm.bell).read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
    let result = work();
    let _ = signal_hook::low_level::raise(SIGINT);
    result
}

pub(super) fn bell() -> Option<BorrowedFd<'static>> {
    ALARM.get().map(|alarm| alarm.bell.as_fd())
}
