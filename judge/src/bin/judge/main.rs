//! The `judge` command: flags in, reports out. The work is done by the library's `Session`.

mod bundled;
mod cli;
mod listen;
mod render;

fn main() -> std::process::ExitCode {
    cli::main()
}
