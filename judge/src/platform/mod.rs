//! What differs from one operating system to another. Besides the sandbox, nothing else names a descriptor, a signal
//! or a file's mode.

#[cfg(unix)]
mod unix;

#[cfg(windows)]
mod windows;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
pub(crate) use self::unix::*;
#[cfg(windows)]
pub(crate) use self::windows::*;

/// The one way to ask where a path really leads.
pub trait Real {
    /// It is absolute, has no links, and is spelled as other programs take it.
    fn real(&self) -> io::Result<PathBuf>;
}

impl Real for Path {
    #[allow(clippy::disallowed_methods)]
    fn real(&self) -> io::Result<PathBuf> {
        self.canonicalize().map(plainly_spelled)
    }
}

/// The executable at this path, which on Windows may lack its extension.
pub(crate) fn program_at(path: &Path) -> Option<PathBuf> {
    let with_extensions = EXECUTABLE_EXTENSIONS.iter().map(|extension| path.with_added_extension(extension));
    [path.to_owned()].into_iter().chain(with_extensions).find(|path| is_executable(path))
}

/// Why the system ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    BadAccess,
    Arithmetic,
    Abort,
    Trap,
    /// It made a call that containment refuses.
    #[cfg_attr(windows, allow(dead_code))]
    Refused,
    Other,
}
