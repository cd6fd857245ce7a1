//! The commands, and their help.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args, Parser, Subcommand, ValueHint};

use super::examples;
use super::flags::{
    ConfigFlag, CounterexampleFlags, EditFlags, FilterFlags, JobsFlag, ProblemFlags, ReportFlags, SearchFlags,
    ShapeFlags, SubtaskFlag, WatchFlag,
};
use super::values::{format_version, starter, stub};
use gavel_judge::session::{FormatVersion, Shard, Starter, Stub, parse_duration};

/// A local online judge: true verdicts, the smallest failing input, and the mistake's name.
#[derive(Debug, Parser)]
#[command(name = "judge", bin_name = "judge", version, after_help = examples::JUDGE, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Before the command: print events as lines of JSON, for an editor, and stop when stdin ends
    #[arg(long)]
    pub editor: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub(super) enum Command {
    /// Judge submissions on the stored cases; with none, each problem's reference
    #[command(after_help = examples::TEST)]
    Test {
        /// A source file, an executable, a Cargo package, 'cmd:any command', a folder of submissions, or a repository
        #[arg(value_name = "SUBMISSION", value_hint = ValueHint::AnyPath)]
        submissions: Vec<OsString>,
        /// Stop each submission at its first failing case
        #[arg(long)]
        fail_fast: bool,
        /// In a repository: run everything, even what has passed and has not changed since
        #[arg(long)]
        fresh: bool,
        #[command(flatten)]
        subtask: SubtaskFlag,
        #[command(flatten)]
        watch: WatchFlag,
        #[command(flatten)]
        filter: FilterFlags,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Run a program once, on a file or on what you type
    #[command(after_help = examples::RUN, mut_args = hide_if_about_judging)]
    Run {
        /// A source file, an executable, a Cargo package, or 'cmd:any command'
        #[arg(value_name = "PROG", value_hint = ValueHint::AnyPath)]
        program: OsString,
        /// The input [default: stdin]
        input: Option<PathBuf>,
        /// Keep the input as a case, with this output as its answer
        #[arg(long)]
        save: bool,
        /// Only build it, with symbols and no optimisation, and print the command that starts it
        #[arg(long, conflicts_with_all = ["input", "save", "debug", "sanitize"])]
        for_debugger: bool,
        #[command(flatten)]
        problem: ProblemFlags,
    },
    /// List the stored cases of a program, with their files
    #[command(after_help = examples::CASES)]
    Cases {
        /// Your source
        #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
        program: OsString,
        /// Start a new case, whose input and answer you then write
        #[arg(long)]
        add: bool,
        /// A problem of judge.toml, or a bundled one
        #[arg(short, long, value_name = "NAME")]
        problem: Option<String>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Search stored and fresh cases for a failing input, and make it small
    #[command(mut_arg("save", |save| save.conflicts_with("watch")))]
    #[command(after_help = examples::STRESS)]
    Stress {
        #[command(flatten)]
        args: StressArgs,
        /// Do not go on to look for an edit that mends it
        #[arg(long, help_heading = "The edit", conflicts_with_all = ["fix_for", "write", "show_edits"])]
        no_fix: bool,
    },
    /// Find a failing input as stress does, and search longer for an edit that mends it
    #[command(mut_arg("save", |save| save.conflicts_with("watch")), mut_arg("slowest", |slowest| slowest.hide(true)))]
    #[command(after_help = examples::FIX)]
    Fix {
        #[command(flatten)]
        args: StressArgs,
    },
    /// Shrink a failing input that you already have
    #[command(after_help = examples::SHRINK, mut_arg("feedback", |feedback| feedback.hide(true)))]
    Shrink {
        /// A source file, an executable, a Cargo package, or 'cmd:any command'
        #[arg(value_hint = ValueHint::AnyPath)]
        submission: OsString,
        /// The input on which it fails
        file: PathBuf,
        /// So that a replay takes the flags of the search that it repeats
        #[arg(long, hide = true)]
        no_fix: bool,
        #[command(flatten)]
        subtask: SubtaskFlag,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        counterexample: CounterexampleFlags,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Print a C or C++ source with its own headers put in, once that has built and passed the samples
    #[command(after_help = examples::BUNDLE, mut_args = hide_unless_about_samples)]
    Bundle {
        /// The source
        #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
        program: OsString,
        /// Look for headers in this folder too
        #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath)]
        folders: Vec<PathBuf>,
        /// Print it at once, without building or running it
        #[arg(long)]
        no_check: bool,
        #[command(flatten)]
        problem: ProblemFlags,
    },
    /// Start a brute force, a checker or an interactor in Python, with the reading already written
    #[command(after_help = examples::STUB)]
    Stub {
        /// The helper
        #[arg(value_parser = stub())]
        kind: Stub,
        /// Your source, which it is named after and put beside
        #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
        program: OsString,
        /// A description of the input, or of what an interactive problem hides [default: a guess]
        #[arg(long, value_name = "TEXT|FILE")]
        spec: Option<String>,
        /// The problem's statement, as HTML, Markdown, LaTeX or text [default: the one in its folder]
        #[arg(long, value_name = "FILE")]
        statement: Option<PathBuf>,
        /// A problem of judge.toml, or a bundled one
        #[arg(short, long, value_name = "NAME")]
        problem: Option<String>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Guess a description of the input from the samples and the statement
    #[command(after_help = examples::SPEC)]
    Spec {
        /// The problem's folder, or in a round your program [default: this folder]
        #[arg(value_name = "DIR|PROGRAM", value_hint = ValueHint::AnyPath)]
        folder: Option<PathBuf>,
        /// HTML, Markdown, LaTeX or plain text; - is stdin [default: statement.md, .html, .tex or .txt]
        #[arg(long, value_name = "FILE")]
        statement: Option<PathBuf>,
        /// Also save it as input.spec, or in a round as a.spec, unless there is one
        #[arg(long)]
        write: bool,
        /// A problem of judge.toml
        #[arg(short, long, value_name = "NAME")]
        problem: Option<String>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Write the cases that judge.toml lists, and the answers that new inputs lack
    #[command(after_help = examples::GENERATE, mut_arg("feedback", |feedback| feedback.hide(true)))]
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
    #[command(after_help = examples::REVIEW)]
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
    #[command(after_help = examples::VERIFY, mut_arg("feedback", |feedback| feedback.hide(true)))]
    Verify {
        /// A problem's folder, or a Kattis or Polygon package [default: every problem of judge.toml]
        #[arg(value_name = "DIR", value_hint = ValueHint::AnyPath)]
        folder: Option<PathBuf>,
        /// Fail where it is not ready for a contest: stale or no secret cases, a weak validator or checker
        #[arg(long)]
        strict: bool,
        /// Run everything, even what has not changed since the last time
        #[arg(long)]
        fresh: bool,
        /// Only every Nth problem, starting with the Ith; `judge report` merges the shards
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        /// Edit the right solutions, and report the wrong edits that every case lets through
        #[arg(long)]
        mutate: bool,
        /// How long the edits of each solution may run [default: 1min]
        #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, requires = "mutate")]
        time: Option<Duration>,
        /// For each known mistake or wrong edit that no case rejects, find an input that does and save it
        #[arg(long, conflicts_with = "watch")]
        strengthen: bool,
        #[command(flatten)]
        watch: WatchFlag,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
        #[command(flatten)]
        reports: ReportFlags,
    },
    /// Write a problem as a package that Kattis and DOMjudge take
    #[command(after_help = examples::EXPORT)]
    Export {
        /// A new folder, or a new .zip or .kpp file
        #[arg(value_name = "OUT", value_hint = ValueHint::AnyPath)]
        out: PathBuf,
        /// The format
        #[arg(long, value_name = "FORMAT", value_parser = ["kattis"])]
        to: String,
        /// The version of that format
        #[arg(long, value_name = "VERSION", value_parser = format_version(), default_value = "legacy")]
        format_version: FormatVersion,
        #[command(flatten)]
        jobs: JobsFlag,
        #[command(flatten)]
        problem: ProblemFlags,
    },
    /// Start a problem of your own, from a small one that works
    #[command(after_help = examples::INIT)]
    Init {
        /// Its name; its files go to cases/NAME, beside judge.toml
        name: String,
        /// The language of its solutions [default: the first that is installed]
        #[arg(long, value_name = "NAME", value_parser = starter())]
        language: Option<Starter>,
        /// Start with a checker, for a problem with several right answers
        #[arg(long)]
        checker: bool,
        /// Start with an interactor
        #[arg(long, conflicts_with = "checker")]
        interactive: bool,
        /// Start with subtasks and their points
        #[arg(long)]
        subtasks: bool,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Take samples and limits from the Competitive Companion browser extension
    #[command(after_help = examples::LISTEN)]
    Listen {
        /// The port on 127.0.0.1, or 0 for any [default: the first free one that the extension posts to]
        #[arg(long, value_name = "P")]
        port: Option<u16>,
        /// Stop after this many problems [default: go on until Ctrl-C]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        count: Option<u64>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Merge the JSON reports of shards, or turn one into another format
    #[command(after_help = examples::REPORT)]
    Report {
        /// A report that --json wrote; one for each shard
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
        /// The same as NAME
        #[arg(short, long, value_name = "NAME", conflicts_with = "name")]
        problem: Option<String>,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Try each language's toolchain, and say what containment is in force
    Doctor {
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// `judge run` takes the flags of `judge test`, so that one can be changed into the other, but needs only some.
fn hide_if_about_judging(arg: Arg) -> Arg {
    const UNUSED: &str =
        "reference spec generator validator checker interactor protocol compare ignore_case tolerance exact_integers";
    let is_unused = UNUSED.split(' ').any(|id| arg.get_id() == id);
    arg.hide(is_unused)
}

fn hide_unless_about_samples(arg: Arg) -> Arg {
    let is_shown =
        "program folders no_check problem cases problems checker help".split(' ').any(|id| arg.get_id() == id);
    arg.hide(!is_shown)
}

/// What `stress` and `fix` both take.
#[derive(Clone, Debug, Args)]
pub(super) struct StressArgs {
    /// A source file, an executable, a Cargo package, or 'cmd:any command'. Several, or a folder, share one search
    #[arg(value_name = "SUBMISSION", required = true, value_hint = ValueHint::AnyPath)]
    pub submissions: Vec<OsString>,
    /// Ask for the right answers to a few small inputs that nothing else can judge, and keep them as cases
    #[arg(long, conflicts_with = "watch")]
    pub ask: bool,
    /// Stop at the first failing case, as stress always does
    #[arg(long, hide = true)]
    fail_fast: bool,
    #[command(flatten)]
    pub subtask: SubtaskFlag,
    #[command(flatten)]
    pub watch: WatchFlag,
    #[command(flatten)]
    pub filter: FilterFlags,
    #[command(flatten)]
    pub jobs: JobsFlag,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub shape: ShapeFlags,
    #[command(flatten)]
    pub counterexample: CounterexampleFlags,
    #[command(flatten)]
    pub edit: EditFlags,
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    pub reports: ReportFlags,
}

impl Command {
    /// Does for the lists of files what a Unix shell does. A flag's value, such as the pattern of `--filter`, stays as it is.
    pub(super) fn expand_wildcards(&mut self) {
        match self {
            Self::Test { submissions, .. }
            | Self::Stress { args: StressArgs { submissions, .. }, .. }
            | Self::Fix { args: StressArgs { submissions, .. } } => expand(submissions),
            Self::Report { files, .. } => expand(files),
            _ => {}
        }
    }
}

fn expand<Word: AsRef<OsStr> + From<PathBuf>>(words: &mut Vec<Word>) {
    for word in std::mem::take(words) {
        let pattern = word.as_ref().to_str().filter(|text| text.contains(['*', '?']));
        let paths = pattern.and_then(|text| glob::glob(&text.replace('[', "[[]")).ok());
        let mut paths = paths.into_iter().flatten().flatten().peekable();
        if paths.peek().is_some() { words.extend(paths.map(Word::from)) } else { words.push(word) }
    }
}
