//! What this system lets the judge enforce.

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
        super::os::containment()
    }

    /// Whether the system is of a kind that has any.
    pub(crate) const IS_POSSIBLE: bool = cfg!(target_os = "linux");

    /// Whether the layers that matter most are there.
    pub(crate) fn is_sufficient(self) -> bool {
        self.files && self.system_calls
    }
}
