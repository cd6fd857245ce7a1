//! The command's flags.

use std::path::PathBuf;

use clap::Parser;
use gavel_generator::{Edition, Style};

use crate::description::built_in_names;

const EXAMPLES: &str = "\
Examples:
  generator --seed 42 | solver
  generator turret --set 'K=1..10' --count 50 --out cases
  generator --spec 'N: 1..2e5; A[N]: -1e9..1e9' --style greatest
  generator input.spec --validate cases/*.in

Exit codes: 0 done, 1 an input is invalid, 2 wrong call";

/// Generates and validates a problem's inputs from one short description.
#[derive(Parser)]
#[command(name = "generator", bin_name = "generator", version, after_help = format!("Built-in problems: {}\n\n{EXAMPLES}", built_in_names().join(", ")))]
pub(crate) struct Args {
    /// A built-in problem or a description's file [default: turret]
    #[arg(value_name = "PROBLEM | FILE.spec")]
    pub(crate) problem: Option<PathBuf>,

    /// A description, such as 'N: 1..100; A[N]: 0..9', or its file
    #[arg(long, value_name = "TEXT", conflicts_with = "problem")]
    pub(crate) spec: Option<String>,

    /// Within an edition, a seed always gives the same cases [default: a new one, printed on stderr]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,

    /// Which of the seed's cases, or the first of them with --count
    #[arg(long, value_name = "I", default_value_t = 0)]
    pub(crate) index: u64,

    /// How many cases; more than one needs --out
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub(crate) count: u64,

    /// Write each case to DIR/INDEX.in, as 000.in, and not to stdout
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,

    /// Draw every case one way: uniform, least, greatest, small, corridor, path, ...
    /// An unknown name lists them all [default: each case draws its own]
    #[arg(long, value_name = "NAME")]
    pub(crate) style: Option<Style>,

    /// Narrow a field, as in 'K=1..10' or 'K=5'; may be repeated
    #[arg(long, value_name = "SETTING")]
    pub(crate) set: Vec<String>,

    /// Size cases as `judge stress` does: mostly small, and some at full size
    #[arg(long)]
    pub(crate) growing: bool,

    /// Refuse to draw unless this is the version of the drawing rules, which is 3
    #[arg(long, value_name = "E", value_parser = edition)]
    edition: Option<Edition>,

    /// Check these inputs instead of generating; - is stdin
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seed", "index", "count", "out", "style", "growing"])]
    pub(crate) validate: Vec<PathBuf>,
}

fn edition(text: &str) -> Result<Edition, String> {
    let number: u32 = text.parse().map_err(|_| "an edition is a number, such as 3")?;
    Edition::try_from(number).map_err(|error| error.to_string())
}
