//! Windows.
#![allow(unsafe_code)]

mod bell;
mod exceptions;
mod files;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};
use std::path::PathBuf;

pub(crate) use self::bell::{Bell, wait_for_any};
pub(crate) use self::exceptions::{crash_of, signal_name};
pub(crate) use self::files::*;

/// The words that have the system's shell run `command`.
pub(crate) fn shell(command: &str) -> io::Result<Vec<OsString>> {
    let root = std::env::var_os("SystemRoot").ok_or_else(|| io::Error::other("SystemRoot is not set"))?;
    let shell = PathBuf::from(root).join(r"System32\cmd.exe").into();
    Ok([shell].into_iter().chain(["/d", "/v:off", "/s", "/c", command].map(Into::into)).collect())
}

/// Where the user's programs keep their caches.
pub(crate) fn caches() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(Into::into)
}

/// Each user has a temporary folder of their own, so none needs a number.
pub(crate) fn user() -> u32 {
    0
}

/// With a NUL at its end.
pub(crate) fn wide(text: &OsStr) -> Vec<u16> {
    text.encode_wide().chain([0]).collect()
}

pub(crate) fn checked(has_worked: i32) -> io::Result<()> {
    if has_worked == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// `handle` is null, or is open and has no other owner.
pub(crate) unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller says so.
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}
