//! Windows: measured and cleaned up, but uncontained.
//!
//! Each run is a job, which the system ends when the judge's handle on it closes, however the judge ends.

mod command_line;
mod detach;
mod job;
mod pipes;
mod starter;

use std::fs::File;
use std::io::{self, BufWriter, Write};

pub(crate) use self::detach::detach;
pub(crate) use self::pipes::{Connection, NamedPipe, Sink, Source, Stream, Watched, lend, poll};
pub(crate) use self::starter::Starter;
use super::Containment;
use crate::base::blob::Blob;
use crate::base::units::ByteSize;

pub(crate) fn containment() -> Containment {
    Containment::default()
}

pub(crate) fn own_cores() -> Option<usize> {
    None
}

/// The system keeps a temporary file in memory while there is room.
pub(crate) fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// The stack that a 64-bit executable is given, if that is below the memory limit.
pub(crate) fn stack_shortfall(memory: ByteSize) -> Option<ByteSize> {
    Some(ByteSize::mib(1024)).filter(|most| *most < memory)
}

/// What a program printed, less the CR that its runtime puts before each LF.
pub(crate) fn printed(output: Blob) -> io::Result<Blob> {
    let is_large = matches!(output, Blob::File { .. });
    let (mut small, mut large) = (Vec::new(), is_large.then(memory_file).transpose()?.map(BufWriter::new));
    let plain: &mut dyn Write = if let Some(large) = &mut large { large } else { &mut small };
    let mut holds_cr = false;
    output.for_each_piece(|piece| {
        piece.split_inclusive(|&byte| byte == b'\r').try_for_each(|part| {
            if holds_cr && !part.starts_with(b"\n") {
                plain.write_all(b"\r")?;
            }
            holds_cr = part.ends_with(b"\r");
            plain.write_all(&part[..part.len() - usize::from(holds_cr)])
        })
    })?;
    plain.write_all(if holds_cr { b"\r" } else { b"" })?;
    large.map_or_else(|| Ok(small.into()), |large| Blob::of_file(large.into_inner()?))
}

/// What to ask of a program that the system would not execute.
pub(crate) fn advice(code: i32, _is_contained: bool) -> &'static str {
    use windows_sys::Win32::Foundation::{ERROR_BAD_EXE_FORMAT, ERROR_VIRUS_DELETED, ERROR_VIRUS_INFECTED};
    match code.cast_unsigned() {
        ERROR_BAD_EXE_FORMAT => "; a script has to be given with its interpreter, as in 'cmd:ruby a.rb'",
        ERROR_VIRUS_INFECTED | ERROR_VIRUS_DELETED => {
            "; have the virus scanner leave out the cache that `judge doctor` shows"
        }
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_cr_before_lf_is_dropped_even_between_two_pieces() {
        let plain = |output| printed(output).unwrap().to_vec().unwrap();
        assert_eq!(plain("a\r\nb\rc\r\r\n\r".into()), b"a\nb\rc\r\n\r");
        let mut file = memory_file().unwrap();
        file.write_all("7\r\n".repeat(200_000).as_bytes()).unwrap();
        assert!(plain(Blob::of_file(file).unwrap()) == "7\n".repeat(200_000).as_bytes());
    }
}
