//! Flags into typed options, and results into exit codes.

mod args;
mod examples;
mod flags;
mod watching;

use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{ArgMatches, CommandFactory, FromArgMatches};

use self::args::{Cli, Command};
use self::flags::{ProblemFlags, ReportFlags, ShapeFlags, as_typed};
use crate::base::error::{Context, Result};
use crate::commands::review::Decision;
use crate::commands::{about, generate, init, listen, report, review, stress, test, verify};
use crate::report::{Reporter, Shard, Status};
use crate::run::interrupt;

pub(crate) fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let typed = matches.subcommand().map_or(&matches, |(_, own)| own);
    let status = match watching::subject(&cli.command) {
        Some(subject) => watching::repeat(subject, || run(cli.command.clone(), typed)),
        None => run(cli.command, typed),
    };
    ExitCode::from(status as u8)
}

fn run(command: Command, typed: &ArgMatches) -> Status {
    let quiet = ReportFlags::default();
    let common = |flags: &ProblemFlags| flags.common(as_typed::<ProblemFlags>(typed));
    match command {
        Command::Test { submissions, problem, pick, fail_fast, jobs, reports, .. } => {
            reporting(&reports, pick.shard, |reporter| {
                let options = test::Options { submissions, pick: pick.pick(), fail_fast };
                test::run(&jobs.on(common(&problem)?), &options, interruptible(reporter)?)
            })
        }
        Command::Stress { submission, search, shape, find, problem, pick, jobs, reports, .. } => {
            reporting(&reports, pick.shard, |reporter| {
                let plan = search.plan(pick.pick(), shape, as_typed::<ShapeFlags>(typed))?;
                let options = find.options(submission, stress::Start::Search(Box::new(plan)), &reports);
                stress::run(&jobs.on(common(&problem)?), &options, interruptible(reporter)?)
            })
        }
        Command::Shrink { submission, file, find, problem, jobs, reports } => reporting(&reports, None, |reporter| {
            let options = find.options(submission, stress::Start::File(file), &reports);
            stress::run(&jobs.on(common(&problem)?), &options, interruptible(reporter)?)
        }),
        Command::Generate { check, problem, jobs, reports } => reporting(&reports, None, |reporter| {
            generate::run(&jobs.on(common(&problem)?), check, interruptible(reporter)?)
        }),
        Command::Review { accept, reject, problem } => {
            let blanket = accept.then_some(Decision::Accept).or(reject.then_some(Decision::Reject));
            reporting(&quiet, None, |reporter| review::run(&common(&problem)?, blanket, reporter))
        }
        Command::Verify { folder, strengthen, problem, jobs, reports, .. } => reporting(&reports, None, |reporter| {
            verify::run(&jobs.on(common(&problem)?), &verify::Options { folder, strengthen }, interruptible(reporter)?)
        }),
        Command::Init { name, language, config } => {
            reporting(&quiet, None, |reporter| init::run(&config.common(None), &name, language, reporter))
        }
        Command::Listen { port, count, config } => reporting(&quiet, None, |reporter| {
            listen::run(&config.common(None), listen::Options { port, count }, interruptible(reporter)?)
        }),
        Command::Report { files, reports } => reporting(&reports, None, |reporter| report::run(&files, reporter)),
        Command::List { config } => reporting(&quiet, None, |reporter| about::list(&config.common(None), reporter)),
        Command::Show { name, problem, config } => {
            reporting(&quiet, None, |reporter| about::show(&config.common(name.or(problem)), reporter))
        }
        Command::Doctor { config } => reporting(&quiet, None, |reporter| about::doctor(&config.common(None), reporter)),
        Command::Completions { shell } => reporting(&quiet, None, |reporter| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            reporter.say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }),
    }
}

/// Runs a command, and reports however it ends.
fn reporting(flags: &ReportFlags, shard: Option<Shard>, command: impl FnOnce(&mut Reporter) -> Result<()>) -> Status {
    let exports = flags.exports();
    let mut reporter = Reporter::new(exports.clone().unwrap_or_default(), flags.verbose, shard);
    let result = exports.and_then(|_| command(&mut reporter));
    reporter.finish(interrupt::check().and(result))
}

/// For commands that have something to report after Ctrl-C. The others just end.
fn interruptible(reporter: &mut Reporter) -> Result<&mut Reporter> {
    catch_signals().map(|()| reporter)
}

fn catch_signals() -> Result<()> {
    static CAUGHT: OnceLock<Result<()>> = OnceLock::new();
    CAUGHT.get_or_init(|| interrupt::catch().or_fault("catch signals")).clone()
}
