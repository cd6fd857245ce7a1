//! The `generator` command.

mod args;
mod description;
mod files;
mod generate;
#[path = "../suggest.rs"]
mod suggest;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::Args;

/// A wrong call, or a file that cannot be read or written.
type Failure = Box<dyn std::error::Error>;

const INVALID_INPUT: u8 = 1;
const WRONG_CALL: u8 = 2;

fn main() -> ExitCode {
    ExitCode::from(run(&Args::parse()).unwrap_or_else(|failure| {
        report(&format!("error: {failure}"));
        WRONG_CALL
    }))
}

fn run(args: &Args) -> Result<u8, Failure> {
    let spec = description::load(args)?;
    if args.validate.is_empty() { generate::run(&spec, args).map(|()| 0) } else { validate::run(&spec, &args.validate) }
}

/// Writes a line to stderr; if that is closed, there is nobody to tell.
fn report(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Writes to stdout. A reader that has left, as `head` does, is no error.
fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to stdout: {error}").into())
        }
        _ => Ok(()),
    }
}
