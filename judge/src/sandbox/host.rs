//! What this system lets the judge enforce.

use rustix::process::{Resource, getrlimit};

use super::system;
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
    /// 0 where there is none.
    pub landlock_version: u32,
}

impl Containment {
    pub(crate) fn available() -> Self {
        system::containment()
    }

    /// Whether the layers that matter most are there.
    pub(crate) fn is_sufficient(self) -> bool {
        self.files && self.system_calls
    }
}

/// The system's cap on the stack, if that is below the memory limit.
pub(crate) fn stack_shortfall(memory: ByteSize) -> Option<ByteSize> {
    getrlimit(Resource::Stack).maximum.map(ByteSize::new).filter(|most| *most < memory)
}
