//! What differs from one operating system to another. Besides the sandbox, nothing else names a descriptor, a signal
//! or a file's mode.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub(crate) use self::unix::*;

/// Why the system ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    BadAccess,
    Arithmetic,
    Abort,
    Trap,
    /// It made a call that containment refuses.
    Refused,
    Other,
}
