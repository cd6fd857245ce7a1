//! Waiting for other threads, and for Ctrl-C.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::null;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use windows_sys::Win32::Foundation::{WAIT_FAILED, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, ResetEvent, SetEvent, WaitForMultipleObjects};

use super::{checked, owned};

static ON_INTERRUPTION: Mutex<Vec<(Arc<AtomicBool>, Bell)>> = Mutex::new(Vec::new());

/// Threads can wait for it. It goes on ringing until it is stopped.
#[derive(Debug)]
pub(crate) struct Bell(OwnedHandle);

impl Bell {
    pub(crate) fn new() -> io::Result<Self> {
        // SAFETY: a new event's handle has no other owner.
        unsafe { owned(CreateEventW(null(), 1, 0, null())) }.map(Self)
    }

    pub(crate) fn ring(&self) {
        // SAFETY: the handle is open.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    pub(crate) fn stop(&self) {
        // SAFETY: the handle is open.
        unsafe { ResetEvent(self.0.as_raw_handle()) };
    }

    /// From now on, Ctrl-C and Ctrl-Break set `flag`, and then ring.
    pub(crate) fn ring_on_interruption(&self, flag: &Arc<AtomicBool>) -> io::Result<()> {
        extern "system" fn on_event(_: u32) -> i32 {
            for (flag, bell) in ON_INTERRUPTION.lock().iter().flat_map(|all| all.iter()) {
                flag.store(true, Ordering::Relaxed);
                bell.ring();
            }
            1
        }
        let copy = Self(self.0.try_clone()?);
        ON_INTERRUPTION.lock().iter_mut().zip([copy]).for_each(|(all, bell)| all.push((Arc::clone(flag), bell)));
        // SAFETY: the handler has the signature that is expected, and is called on a thread of its own.
        checked(unsafe { SetConsoleCtrlHandler(Some(on_event), 1) })
    }

    /// Says whether one rings, at the latest after `timeout`.
    pub(crate) fn wait_for_any<const N: usize>(bells: [&Self; N], timeout: Option<Duration>) -> bool {
        matches!(wait_for_any(&bells.map(Self::handle), timeout), Ok(Some(_)))
    }

    /// Is ready while it rings.
    pub(crate) fn handle(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}

/// The place of the first that is ready, or `None` after `timeout`.
pub(crate) fn wait_for_any(handles: &[BorrowedHandle<'_>], timeout: Option<Duration>) -> io::Result<Option<usize>> {
    if handles.is_empty() {
        std::thread::sleep(timeout.unwrap_or(Duration::MAX));
        return Ok(None);
    }
    let millis = timeout.and_then(|time| time.as_micros().div_ceil(1000).try_into().ok()).unwrap_or(INFINITE);
    // SAFETY: a `BorrowedHandle` is laid out as a handle, and these are open.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr().cast(), 0, millis) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        WAIT_TIMEOUT => Ok(None),
        place => Ok(Some(place as usize)),
    }
}
