//! The commands, and their help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::flags::{ConfigFlag, FindFlags, JobsFlag, PickFlags, ProblemFlags, ReportFlags, SearchFlags, ShapeFlags};

const AFTER_HELP: &str = "\
Examples:
  judge test mine.cpp                  judge it on the cases in this folder
  judge stress mine.py -p turret       find the smallest input on which it fails
  judge stress fast.cpp --reference brute.py --spec 'N: 1..2e5; A[N]: -1e9..1e9'

Exit codes: 0 passed, 1 failed, 2 wrong call or set-up, 3 the judge's side failed, 130 interrupted.";

/// A local online judge: true verdicts, the smallest failing input, and the mistake's name.
#[derive(Debug, Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Judge submissions on the stored cases; with none, each problem's reference
    Test {
        /// A source file, an executable, a Cargo package, 'cmd:any command', or a folder of submissions
        #[arg(value_name = "SUBMISSION")]
        submissions: Vec<OsString>,
        /// Stop each submission at its first failing case
        #[arg(long)]
        fail_fast: bool,
        #[command(flatten)]
        pick: PickFlags,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Run stored cases, then fresh ones, until one fails; then shrink it
    Stress {
        /// A source file, an executable, a Cargo package, or 'cmd:any command'
        submission: OsString,
        #[command(flatten)]
        search: SearchFlags,
        #[command(flatten)]
        shape: ShapeFlags,
        #[command(flatten)]
        find: FindFlags,
        #[command(flatten)]
        pick: PickFlags,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Shrink a failing input that you already have
    Shrink {
        /// A source file, an executable, a Cargo package, or 'cmd:any command'
        submission: OsString,
        /// The input on which it fails
        file: PathBuf,
        #[command(flatten)]
        find: FindFlags,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Write the cases that judge.toml lists, and the answers that new inputs lack
    Generate {
        /// Write nothing; fail if a file is changed, missing or orphaned
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Step through the answers that the reference has proposed (NAME.ans.new)
    Review {
        /// Accept them all
        #[arg(long, conflicts_with = "reject")]
        accept: bool,
        /// Reject them all
        #[arg(long)]
        reject: bool,
        #[command(flatten)]
        problem: ProblemFlags,
    },
    /// Check that a problem is sound, and how strong its tests are
    Verify {
        /// A problem's folder or a Kattis package [default: every problem of judge.toml]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
        /// Stress-test each known mistake that survives, and save the find as a case
        #[arg(long)]
        strengthen: bool,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Merge the JSON reports of all shards into one report and exit code
    Report {
        /// One JSON report per shard
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// List the problems of judge.toml, and the bundled ones
    List {
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Print a problem's statement and limits
    Show {
        /// The problem [default: judge.toml's default-problem]
        name: Option<String>,
        /// The same, as other commands take it
        #[arg(short, long, value_name = "NAME", conflicts_with = "name")]
        problem: Option<String>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// List the toolchains that were found, and the containment in force
    Doctor {
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
