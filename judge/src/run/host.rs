//! What this system lets the judge enforce.

use rustix::process::{Resource, getrlimit};

use super::platform;
use crate::base::units::ByteSize;

/// The layers of containment that the kernel offers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Containment {
    /// Landlock: which files can be read and written.
    pub files: bool,
    /// seccomp: the network, forking, and changes to other processes and to files' attributes.
    pub system_calls: bool,
    /// Landlock scopes: no signal leaves the run. Without them, only the judge is shielded.
    pub signals: bool,
}

impl Containment {
    pub(crate) fn available() -> Self {
        platform::containment()
    }

    /// What a user should know, if a layer that matters is missing.
    pub(crate) fn warning(self) -> Option<&'static str> {
        match (self.files, self.system_calls) {
            (true, true) => None,
            (false, true) => Some(
                "this kernel has no Landlock, so submissions can read and write your files; \
                 seccomp and the limits are in force",
            ),
            (true, false) => Some(
                "seccomp is not available, so submissions can fork and use the network; \
                 Landlock and the limits are in force",
            ),
            (false, false) => Some("submissions run uncontained on this system; only the limits are in force"),
        }
    }
}

/// The system's cap on the stack, if that is below the memory limit.
pub(crate) fn stack_shortfall(memory: ByteSize) -> Option<ByteSize> {
    getrlimit(Resource::Stack).maximum.map(ByteSize::new).filter(|most| *most < memory)
}
