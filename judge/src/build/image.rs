//! What an executable's header says about its memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::base::units::ByteSize;

/// Gives an executable for Windows as deep a stack as it would get on Linux, and a little more, so that filling it is MLE.
/// Each thread reserves as much, and a 32-bit program has room for few. The offsets are those of the PE format.
pub(super) fn deepen_stack(executable: &Path) -> io::Result<()> {
    if !cfg!(windows) || crate::base::files::extension(executable) != "exe" {
        return Ok(());
    }
    let (mut file, mut start) = (File::options().read(true).write(true).open(executable)?, Vec::new());
    Read::take(&file, 4096).read_to_end(&mut start)?;
    let header = start.get(0x3c..).and_then(<[u8]>::first_chunk).map_or(0, |at| u32::from_le_bytes(*at) as usize);
    let (mib, width) = match start.get(header..header.saturating_add(26)) {
        Some([b'P', b'E', 0, 0, .., 0x0b, 0x02]) => (1024 + 16, 8),
        Some([b'P', b'E', 0, 0, .., 0x0b, 0x01]) => (256 + 16, 4),
        _ => return Ok(()),
    };
    file.seek(SeekFrom::Start(header as u64 + 24 + 72))?;
    file.write_all(&ByteSize::mib(mib).bytes().to_le_bytes()[..width])
}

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
