//! The `solver` command: all of the solver's reading, writing and exit codes.

mod check;
mod cli;
mod serve;

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use clap::Parser;
use gavel_solver::{Error, INPUT_LIMIT};

use cli::{Action, Cli};

/// The exit code for a bad input or a bad call.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    match Cli::parse().action().and_then(perform) {
        Ok(code) => code,
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let source = if matches!(error, Error::Input { .. }) { "standard input, " } else { "" };
            tell(&format!("error: {source}{error}"));
            ExitCode::from(REFUSED)
        }
    }
}

fn perform(action: Action) -> Result<ExitCode, Error> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match action {
        Action::ListMistakes(problem) => {
            for mistake in problem.mistakes() {
                writeln!(out, "{}\t{}", mistake.name, mistake.description)?;
            }
        }
        Action::Check(files) => {
            let (code, message) = check::check(&files);
            tell(&message);
            return Ok(ExitCode::from(code));
        }
        Action::Solve(problem, task, Some(case)) => problem.run(&task, case.as_bytes(), &mut out)?,
        Action::Solve(problem, task, None) => problem.run(&task, &read_case()?, &mut out)?,
        Action::Serve(problem, task) => serve::serve(problem, &task, &mut io::stdin().lock(), &mut out)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Standard input, or enough of an oversized one to have it refused.
fn read_case() -> Result<Vec<u8>, Error> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        tell("Type or paste one case, then press Ctrl-D on an empty line.");
    }
    let mut input = Vec::new();
    match stdin.take(INPUT_LIMIT as u64 + 1).read_to_end(&mut input) {
        Ok(_) => Ok(input),
        Err(error) => Err(Error::Refused(format!("cannot read standard input: {error}"))),
    }
}

/// Writes a line on standard error. Should that fail, there is nowhere left to say so.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
