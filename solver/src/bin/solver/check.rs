//! Runs the checker of hanoi-path on three files, in testlib's convention.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gavel_solver::{Check, INPUT_LIMIT, check_hanoi_path};

/// The exit code, and the line for standard error.
pub(crate) fn check([input, output, answer]: &[PathBuf; 3]) -> (u8, String) {
    let check = || {
        let input = read(input, INPUT_LIMIT + 1)?;
        let output = read(output, Check::OUTPUT_LIMIT + 1)?;
        // Only the start of the answer matters.
        Ok(check_hanoi_path(&input, &output, &read(answer, INPUT_LIMIT)?))
    };
    match check().unwrap_or_else(Check::Failed) {
        Check::Accepted(message) => (0, message),
        Check::Wrong(message) => (1, message),
        Check::Malformed(message) => (2, message),
        Check::Failed(message) => (3, message),
    }
}

/// The first `most` bytes of a file.
fn read(path: &Path, most: usize) -> Result<Vec<u8>, String> {
    let read = || -> io::Result<_> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| format!("cannot read {path:?}: {error}"))
}
