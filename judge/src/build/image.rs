//! The size that an executable takes in memory, static arrays included.

use std::fs::File;
use std::path::Path;

use crate::base::units::ByteSize;

/// The sum of the loaded segments of a 64-bit, little-endian ELF file. The offsets are those of elf(5).
pub(super) fn size(executable: &Path) -> Option<ByteSize> {
    const MAGIC: u64 = u64::from_le_bytes(*b"\x7fELF\x02\x01\0\0");
    const LOAD: u64 = 1;
    let file = File::open(executable).ok()?;
    let number = |offset: u64, length: usize| {
        let mut bytes = [0; 8];
        (crate::platform::read_at(&file, &mut bytes[..length], offset).ok()? == length)
            .then(|| u64::from_le_bytes(bytes))
    };
    number(0, 6).filter(|magic| *magic == MAGIC)?;
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let segments = (0..entries).filter_map(|index| table.checked_add(index * entry_size));
    let sizes = segments.filter(|&at| number(at, 4) == Some(LOAD)).filter_map(|at| number(at + 40, 8));
    Some(ByteSize::new(sizes.fold(0, u64::saturating_add)))
}
