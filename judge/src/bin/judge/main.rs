//! The `judge` command: flags in, reports out. The work is done by the library.

// Each module imports only from those before it.

mod bundled;

mod report;

mod project;

mod listen;

mod watch;

mod commands;

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
