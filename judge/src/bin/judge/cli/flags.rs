//! The groups of flags that commands share, each with the typed options that it stands for.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, ValueHint};
use gavel_generator::{Edition, Style};
use gavel_judge::session::*;
use gavel_judge::{Result, refuse};

use super::values::{mode, protocol};
use crate::bundled;
use crate::render::Exports;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Problem")]
pub(super) struct ProblemFlags {
    /// A problem of the nearest judge.toml, else a bundled one; `judge list` shows them
    #[arg(short, long, value_name = "NAME")]
    problem: Option<String>,
    /// Use this judge.toml, not the nearest
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A folder of cases, a Kattis or Polygon package, or any of those as a .zip
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    cases: Option<PathBuf>,
    /// The problem's statement, as HTML, Markdown, LaTeX or text [default: the one in its folder]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A checkout of Library Checker's problems, for sources that name one
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    problems: Option<PathBuf>,
    /// A solution that you trust, such as a brute force
    #[arg(long, value_name = "PROG", value_hint = ValueHint::AnyPath)]
    reference: Option<OsString>,
    /// A description of the input, like 'N: 1..100; A[N]: -9..9', or a file with one
    #[arg(long, value_name = "TEXT|FILE")]
    spec: Option<String>,
    /// A program that prints an input for the seed in its argument
    #[arg(long, value_name = "PROG", value_hint = ValueHint::AnyPath)]
    generator: Option<OsString>,
    /// A program that says whether the input on its stdin is valid
    #[arg(long, value_name = "PROG", value_hint = ValueHint::AnyPath)]
    validator: Option<OsString>,
    /// A program that judges outputs, where several are right
    #[arg(long, value_name = "PROG", value_hint = ValueHint::AnyPath)]
    checker: Option<OsString>,
    /// A program that talks with the submission
    #[arg(long, value_name = "PROG", value_hint = ValueHint::AnyPath)]
    interactor: Option<OsString>,
    /// How the validator, checker and interactor are called, and how they answer [default: testlib]
    #[arg(long, value_name = "NAME", value_parser = protocol())]
    protocol: Option<Protocol>,
    /// What has to match: tokens (the words, however spaced), lines, exact (every byte), or unordered (the lines, in any order) [default: tokens]
    #[arg(long, value_name = "MODE", value_parser = mode(), hide_possible_values = true)]
    compare: Option<Mode>,
    /// Let letters match in either case
    #[arg(long)]
    ignore_case: bool,
    /// Accept numbers within this absolute or relative error, like 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// The tolerance does not apply where both numbers are integers
    #[arg(long)]
    exact_integers: bool,
    /// The submission reads this file, not stdin
    #[arg(long, value_name = "NAME", value_parser = check_file_name)]
    input_file: Option<String>,
    /// The submission writes this file, not stdout
    #[arg(long, value_name = "NAME", value_parser = check_file_name)]
    output_file: Option<String>,
    /// Take case files byte for byte, not as text
    #[arg(long)]
    raw: bool,
    /// CPU time per case, for every language [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Running")]
    time_limit: Option<Duration>,
    /// Resident memory per case [default: the problem's, or 256MiB]
    #[arg(long, value_name = "SIZE", help_heading = "Running")]
    memory_limit: Option<ByteSize>,
    /// Output per case [default: the problem's, or 64MiB]
    #[arg(long, value_name = "SIZE", help_heading = "Running")]
    output_limit: Option<ByteSize>,
    /// Build as at home: define LOCAL and not ONLINE_JUDGE, turn every check on, and show all of stderr
    #[arg(long, help_heading = "Running")]
    debug: bool,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]", help_heading = "Running")]
    defines: Vec<Define>,
    /// Use this language for the files that it can take, as pypy can take .py files
    #[arg(long, value_name = "NAME", help_heading = "Running")]
    language: Option<String>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long, help_heading = "Running")]
    sanitize: bool,
    /// Let submissions use files, the network and other processes
    #[arg(long, help_heading = "Running")]
    no_sandbox: bool,
}

impl ProblemFlags {
    pub(super) fn selection(&self) -> Result<Selection> {
        let program = |typed: &Option<OsString>| typed.as_deref().map(ProgramSpec::typed).transpose();
        let settings = Settings {
            reference: program(&self.reference)?,
            description: self.spec.clone(),
            generator: program(&self.generator)?,
            validator: program(&self.validator)?,
            checker: program(&self.checker)?,
            interactor: program(&self.interactor)?,
            protocol: self.protocol,
            compare: self.compare,
            tolerance: self.tolerance,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ignore_case: self.ignore_case,
            exact_integers: self.exact_integers,
            raw: self.raw,
        };
        let limits = PartialLimits { time: self.time_limit, memory: self.memory_limit, output: self.output_limit };
        let (name, config, cases) = (self.problem.clone(), self.config.clone(), self.cases.clone());
        let (statement, language) = (self.statement.clone(), self.language.clone());
        Ok(Selection {
            name,
            config,
            cases,
            statement,
            problems: self.problems.clone(),
            settings,
            limits,
            language,
            ..usual_selection()
        })
    }

    /// `typed` holds these flags as the user gave them.
    pub(super) fn setup(&self, typed: &ArgMatches, cancel: &CancelToken) -> Result<Setup> {
        let profile = match (self.debug, self.sanitize) {
            (true, _) => Profile::Debug,
            (false, true) => Profile::Sanitized,
            (false, false) => Profile::Release,
        };
        let running = RunOptions {
            isolation: if self.no_sandbox { Isolation::Uncontained } else { Isolation::Contained },
            variant: Variant { profile, defines: self.defines.clone(), scratch: None },
            stderr: if self.debug { StderrShown::Whole } else { StderrShown::OfFailures },
            ..RunOptions::default()
        };
        Ok(Setup { selection: self.selection()?, running, cancel: cancel.clone(), flags: as_typed::<Self>(typed) })
    }
}

/// With the bundled problems, and the user's configuration: `$GAVEL_CONFIG`, else gavel/config.toml in the usual folder.
fn usual_selection() -> Selection {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || if cfg!(windows) { variable("APPDATA") } else { Some(std::env::home_dir()?.join(".config")) };
    let folder = variable("XDG_CONFIG_HOME").or_else(usual);
    let user_config = variable("GAVEL_CONFIG").or_else(|| Some(folder?.join("gavel").join("config.toml")));
    Selection { user_config, bundled: Some(bundled::files), ..Selection::default() }
}

#[derive(Clone, Debug, Args)]
pub(super) struct ConfigFlag {
    /// Use this judge.toml, not the nearest
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    pub(super) fn setup(self, name: Option<String>, cancel: &CancelToken) -> Setup {
        let selection = Selection { name, config: self.config, ..usual_selection() };
        Setup { selection, running: RunOptions::default(), cancel: cancel.clone(), flags: Vec::new() }
    }
}

#[derive(Clone, Debug, Args)]
pub(super) struct JobsFlag {
    /// How many cases run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub(super) fn on(&self, mut setup: Setup) -> Setup {
        setup.running.jobs = self.jobs.map_or(setup.running.jobs, usize::from);
        setup
    }
}

#[derive(Clone, Debug, Args)]
pub(super) struct SubtaskFlag {
    /// Keep to this subtask's cases and bounds
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
}

impl SubtaskFlag {
    pub(super) fn on(self, mut setup: Setup) -> Setup {
        setup.flags.extend(self.subtask.iter().flat_map(|name| ["--subtask".into(), name.into()]));
        setup.selection.subtask = self.subtask;
        setup
    }
}

#[derive(Clone, Debug, Args)]
pub(super) struct WatchFlag {
    /// Judge again whenever a program, a case or judge.toml is saved, until Ctrl-C
    #[arg(short, long)]
    pub watch: bool,
}

#[derive(Clone, Debug, Args)]
pub(super) struct FilterFlags {
    /// Only the stored cases with a matching name, like 'edge/*'
    #[arg(long, value_name = "GLOB")]
    filter: Option<Glob>,
    /// Only every Nth case, or in a repository every Nth source, starting with the Ith; `judge report` merges the shards
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl FilterFlags {
    pub(super) fn filter(&self) -> CaseFilter {
        CaseFilter { pattern: self.filter.clone(), shard: self.shard }
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Searching")]
pub(super) struct SearchFlags {
    /// The seed of the fresh cases [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Run only this fresh case of the seed
    #[arg(long, value_name = "I", requires = "seed", conflicts_with_all = ["count", "shard"])]
    index: Option<u64>,
    /// Stop after this many fresh cases, however long they take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long [default: 10s, more for over 25 programs, or no limit with --count]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Skip the stored cases
    #[arg(long)]
    fresh: bool,
    /// Look for the input on which the program is slowest
    #[arg(long, conflicts_with_all = ["index", "count", "shard"])]
    slowest: bool,
}

#[derive(Clone, Debug, Args)]
pub(super) struct ShapeFlags {
    /// Narrow a field of the description, like 'K=1..10'
    #[arg(long, value_name = "FIELD=RANGE")]
    set: Vec<String>,
    /// Generate in one style only; `generator --help` lists them
    #[arg(long, value_name = "NAME")]
    style: Option<Style>,
    /// The edition of the generator that a seed was noted with; only this release's is taken
    #[arg(long, value_name = "E")]
    edition: Option<u32>,
}

impl SearchFlags {
    pub(super) fn plan(self, filter: CaseFilter, shape: ShapeFlags) -> Result<SearchPlan> {
        let Self { seed, index, count, time, fresh, slowest } = self;
        if filter.shard.is_some() && seed.is_none() {
            refuse!("--shard needs --seed, so that all shards split the same fresh cases");
        }
        let budget = SearchBudget {
            seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            index,
            names_edition: shape.edition.map(Edition::try_from).transpose().or_refuse()?.is_some(),
            count,
            time: time.or((count.is_none() && index.is_none()).then_some(DEFAULT_SEARCH_TIME)),
            is_usual_time: time.is_none(),
            shard: filter.shard,
        };
        let mut generating = search_options();
        generating.style = shape.style;
        let goal = if slowest { Goal::Slowest } else { Goal::Failures };
        Ok(SearchPlan {
            goal,
            may_be_stored_only: false,
            stored: (!fresh && index.is_none()).then_some(filter),
            budget,
            generating,
            set: shape.set,
        })
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "The failing input")]
pub(super) struct CounterexampleFlags {
    /// Report it as it is, without making it smaller
    #[arg(long)]
    no_shrink: bool,
    /// Keep it as a case, under the problem's found/ or ./found/
    #[arg(long)]
    save: bool,
    /// Start the programs afresh for every input: slower, but as `judge test` does
    #[arg(long)]
    cold: bool,
    /// Ask the reference only about inputs within this, like 'N=20'; repeatable
    #[arg(long, value_name = "FIELD=MOST")]
    reference_up_to: Vec<String>,
}

impl CounterexampleFlags {
    pub(super) fn options(self, start: Start, reports: &ReportFlags) -> StressOptions {
        let draw = reports.json.is_some() || reports.html.is_some();
        StressOptions {
            start,
            shrink: !self.no_shrink,
            save: self.save,
            cold: self.cold,
            draw,
            ask: false,
            is_for_students: reports.feedback.is_some(),
            reference_up_to: self.reference_up_to,
        }
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "The edit")]
pub(super) struct EditFlags {
    /// Look for it this long [default: 4s to 8s by language, and 1min under `judge fix`]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub fix_for: Option<Duration>,
    /// Make it in the source, if it passes everything; FILE.orig keeps what was there
    #[arg(long, conflicts_with = "watch")]
    pub write: bool,
    /// Look for each program's, and show it on its feedback page
    #[arg(long, requires = "feedback")]
    pub show_edits: bool,
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Reports (give - as FILE for stdout)")]
pub(super) struct ReportFlags {
    /// List every case, with its time, memory and stderr
    #[arg(short, long)]
    pub verbose: bool,
    /// Write everything as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a row per submission, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one self-contained page, for a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a summary for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write a page for each submission, with no one else's work and no secret case
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
}

impl ReportFlags {
    pub(super) fn exports(&self, shows_edits: bool) -> Result<Exports> {
        let files = [&self.json, &self.junit, &self.csv, &self.html, &self.markdown].map(Option::as_deref);
        Exports::new(files, self.feedback.as_deref(), shows_edits)
    }
}

/// The flags of one group that the user gave, in a form that can be given again.
pub(super) fn as_typed<Group: Args>(matches: &ArgMatches) -> Vec<OsString> {
    let mut words = Vec::new();
    for arg in Group::augment_args(clap::Command::new("group")).get_arguments() {
        let id = arg.get_id().as_str();
        let flag =
            arg.get_short().map_or_else(|| format!("--{}", arg.get_long().unwrap_or(id)), |short| format!("-{short}"));
        let values = matches.get_raw(id).filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine));
        for value in values.into_iter().flatten() {
            words.push(flag.clone().into());
            words.extend(arg.get_action().takes_values().then(|| value.to_owned()));
        }
    }
    words
}
