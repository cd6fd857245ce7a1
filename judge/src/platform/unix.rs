//! Linux and macOS.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::Fault;

pub(crate) use std::fs::rename;
pub(crate) use std::os::unix::fs::symlink;

pub(super) const EXECUTABLE_EXTENSIONS: [&str; 0] = [];

pub(super) fn plainly_spelled(path: PathBuf) -> PathBuf {
    path
}

/// The path as a tool is to be given it.
pub(crate) fn in_ascii(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The words that have the system's shell run `command`.
pub(crate) fn shell(command: &str) -> io::Result<Vec<OsString>> {
    Ok(["/bin/sh", "-c", command, "sh"].map(Into::into).into())
}

/// Where the user's programs keep their caches.
pub(crate) fn caches() -> Option<PathBuf> {
    std::env::home_dir().map(|home| home.join(".cache"))
}

/// Opens a file or a folder so that its times can be set.
pub(crate) fn open_to_date(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// What is locked in the place of a folder.
pub(crate) fn lock_of(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// A lock that lasts while any process has the file open. `None` if another has it.
pub(crate) fn claim(path: &Path) -> io::Result<Option<File>> {
    File::create(path).map(|file| file.try_lock().is_ok().then_some(file))
}

/// It does not move the file's position, which threads may share.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// Opening a FIFO does not wait for a writer.
pub(crate) fn open_at_once(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|meta| meta.is_file() && meta.mode() & 0o111 != 0)
}

pub(crate) fn set_executable(path: &Path, is_executable: bool) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(if is_executable { 0o755 } else { 0o644 }))
}

/// A temporary folder that only this user can enter.
pub(crate) fn private_temporary_folder(prefix: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir()
}

/// Makes a folder that only this user can enter, unless it is there. Says whether it can be written in.
pub(crate) fn make_private_folder(folder: &Path) -> bool {
    DirBuilder::new().recursive(true).mode(0o700).create(folder).is_ok()
        && rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
}

/// In bytes, on the disk that holds `folder`.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    rustix::fs::statvfs(folder).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

pub(crate) fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

/// A link to one is not.
pub(crate) fn is_own_folder(folder: &Path) -> bool {
    folder.symlink_metadata().is_ok_and(|meta| meta.is_dir() && meta.uid() == user())
}

/// Differs between two files that exist together.
pub(crate) fn file_number(meta: &Metadata) -> u64 {
    meta.ino()
}

/// When its contents or its permissions last changed. Unlike the time of modification, this cannot be set.
pub(crate) fn changed_at(meta: &Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(meta.ctime().unsigned_abs(), meta.ctime_nsec() as u32)
}

impl Fault {
    pub(crate) fn of(signal: i32) -> Self {
        match signal {
            libc::SIGSEGV | libc::SIGBUS => Self::BadAccess,
            libc::SIGFPE => Self::Arithmetic,
            libc::SIGABRT => Self::Abort,
            libc::SIGILL | libc::SIGTRAP => Self::Trap,
            libc::SIGSYS => Self::Refused,
            _ => Self::Other,
        }
    }
}

/// Such as `SIGSEGV`.
pub(crate) fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// Threads and other processes can wait for it. It goes on ringing until it is stopped.
#[derive(Debug)]
pub(crate) struct Bell {
    reader: UnixStream,
    writer: UnixStream,
}

impl Bell {
    pub(crate) fn new() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true).map(|()| Self { reader, writer })
    }

    pub(crate) fn ring(&self) {
        let _ = (&self.writer).write(&[0]);
    }

    pub(crate) fn stop(&self) {
        while (&self.reader).read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
    }

    /// From now on, Ctrl-C and a request to end set `flag`, and then ring.
    pub(crate) fn ring_on_interruption(&self, flag: &Arc<AtomicBool>) -> io::Result<()> {
        [libc::SIGINT, libc::SIGTERM].into_iter().try_for_each(|signal| {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
            signal_hook::low_level::pipe::register(signal, self.writer.try_clone()?).map(drop)
        })
    }

    /// Says whether one rings, at the latest after `timeout`.
    pub(crate) fn wait_for_any<const N: usize>(bells: [&Self; N], timeout: Option<Duration>) -> bool {
        let mut descriptors = bells.map(|bell| PollFd::from_borrowed_fd(bell.fd(), PollFlags::IN));
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut descriptors, timeout.as_ref()))
            .is_ok_and(|count| count > 0)
    }

    /// Readable while it rings.
    pub(crate) fn fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
