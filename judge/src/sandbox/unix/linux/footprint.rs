//! Keeping the spawner small, because each child's peak memory starts from the spawner's.

use std::fs::File;
use std::io::Write;

use crate::sandbox::unix::sys::linux;

/// The kernel's record of this process's peak memory.
pub(super) struct Footprint(Option<File>);

impl Footprint {
    /// An ordinary user can open the record only before dropping privileges.
    pub(super) fn open() -> Self {
        Self(File::options().write(true).open("/proc/self/clear_refs").ok())
    }

    /// Lets go of the code that only starting up needed, and forgets that it was ever resident.
    pub(super) fn shrink(self) {
        const RESET_THE_PEAK: &[u8] = b"5";
        let Some(mut record) = self.0 else { return };
        linux::release_code();
        let _ = record.write_all(RESET_THE_PEAK);
    }
}
