//! Linux and macOS.
//!
//! A [`Starter`] owns a *spawner*, a fresh copy of this executable that starts one program again
//! and again. The spawner is small, because a child's peak memory starts from its parent's; it is
//! single-threaded, so that it can use `vfork`; and it outlives a killed judge just long enough to
//! kill what it started.

mod monitor;
mod pipes;
mod spawner;
mod starter;
mod sys;
mod wire;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod system;

use std::io;

use rustix::process::{Resource, getrlimit};

pub(crate) use self::pipes::{Connection, NamedPipe, Sink, Source, Stream, Watched, lend, poll};
pub(crate) use self::starter::{Starter, detach};
pub(crate) use self::system::{containment, memory_file, own_cores};
use super::{Containment, Ending, Launch, Limits, Policy, Response, RunKind, Usage};
use crate::base::blob::Blob;
use crate::base::units::ByteSize;

/// The system's cap on the stack, if that is below the memory limit.
pub(crate) fn stack_shortfall(memory: ByteSize) -> Option<ByteSize> {
    // On macOS the linker gives a program its stack, up to this.
    let linked = cfg!(target_os = "macos").then_some(ByteSize::mib(512));
    linked.or(getrlimit(Resource::Stack).maximum.map(ByteSize::new)).filter(|most| *most < memory)
}

/// What a program printed, with lines that end in LF.
pub(crate) fn printed(output: Blob) -> io::Result<Blob> {
    Ok(output)
}

/// What to ask of a program that the system would not execute.
pub(crate) fn advice(errno: i32, is_contained: bool) -> &'static str {
    match errno {
        libc::ENOENT => "; is the interpreter on its #! line installed, and does that line end in LF?",
        libc::ENOEXEC => "; a script needs a #! line, and a binary must be built for this system",
        libc::EACCES if is_contained => "; if containment is why, pass --no-sandbox",
        _ => "",
    }
}
