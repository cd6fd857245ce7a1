//! Checks input files against a description.

use std::path::{Path, PathBuf};

use gavel_generator::{Spec, text};

use crate::{Failure, INVALID_INPUT, WRONG_CALL, files, print, report};

const MOST_MIB: u64 = 512;

/// Checks every file, and returns the exit code.
pub(crate) fn run(spec: &Spec, paths: &[PathBuf]) -> Result<u8, Failure> {
    let (mut code, mut valid) = (0, 0);
    for path in paths {
        match files::read(path, MOST_MIB).map(|bytes| check(spec, &bytes)) {
            Ok(Ok(())) => valid += 1,
            Ok(Err(message)) => {
                let name = if path == Path::new("-") { Path::new("stdin") } else { path };
                report(&format!("{}: {message}", name.display()));
                code = code.max(INVALID_INPUT);
            }
            Err(failure) => {
                report(&format!("error: {failure}"));
                code = WRONG_CALL;
            }
        }
    }
    print(&format!("{valid} of {} valid\n", paths.len()))?;
    Ok(code)
}

fn check(spec: &Spec, bytes: &[u8]) -> Result<(), Failure> {
    let text = text::decode(bytes)?;
    let Err(error) = spec.validate(&text) else {
        return Ok(());
    };
    let comfort = if spec.read(&text).is_ok() { " (only the layout is off: the values are valid)" } else { "" };
    Err(format!("{error}{comfort}").into())
}
