//! Gavel's judge. Each folder imports only from those that are listed after it.

mod cli;

mod commands;

mod report;

mod check;

mod problem;

mod program;

mod run;

mod base;

fn main() -> std::process::ExitCode {
    run::serve_if_asked().unwrap_or_else(cli::main)
}
