//! Flags into typed options, and results into exit codes.

mod args;
mod examples;
mod flags;
mod values;
mod watching;

use std::process::ExitCode;

use crate::commands::stress::Editing;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use gavel_judge::base::cancel::CancelToken;
use gavel_judge::base::error::{Result, ResultExt};
use gavel_judge::context::StderrShown;
use gavel_judge::fix::{Effort, FixOptions};
use gavel_judge::model::Shard;
use gavel_judge::stress::{SearchPlan, Start};
use gavel_judge::suite::TestOptions;
use gavel_judge::verify::VerifyOptions;
use signal_hook::consts::{SIGINT, SIGTERM};

use self::args::{Cli, Command, StressArgs};
use self::flags::{ReportFlags, ShapeFlags, as_typed};
use crate::commands::review::Decision;
use crate::commands::{about, doctor, export, generate, init, review, run, spec, stress, test, verify};
use crate::listen;
use crate::report::{Reporter, Status, read_and_merge};

pub(crate) fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let Cli { command } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let typed = matches.subcommand().map_or(&matches, |(_, own)| own);
    let status = cancel_token(&command).and_then(|cancel| match watching::watched(&command) {
        Some(watched) => watching::repeat(watched, &cancel, || report(&command, typed, &cancel)),
        None => Ok(report(&command, typed, &cancel)),
    });
    ExitCode::from(status.unwrap_or_else(|error| Reporter::new(Vec::new(), false, None).finish(Err(error))) as u8)
}

/// Ctrl-C and SIGTERM cancel the commands that then have something to report. The others just end.
fn cancel_token(command: &Command) -> Result<CancelToken> {
    use Command::{Doctor, Export, Fix, Generate, Listen, Run, Shrink, Stress, Test, Verify};
    let cancel = CancelToken::new()?;
    if matches!(
        command,
        Test { .. }
            | Run { .. }
            | Stress { .. }
            | Fix { .. }
            | Shrink { .. }
            | Generate { .. }
            | Verify { .. }
            | Export { .. }
            | Listen { .. }
            | Doctor { .. }
    ) {
        let catch = |signal| {
            let (flag, writer) = cancel.handles()?;
            signal_hook::flag::register(signal, flag)?;
            signal_hook::low_level::pipe::register(signal, writer).map(drop)
        };
        [SIGINT, SIGTERM].into_iter().try_for_each(catch).context("catch signals")?;
    }
    Ok(cancel)
}

/// Runs a command, and reports however it ends.
fn report(command: &Command, typed: &ArgMatches, cancel: &CancelToken) -> Status {
    let (flags, shard): (&ReportFlags, Option<Shard>) = match command {
        Command::Test { reports, filter, .. } => (reports, filter.shard),
        Command::Stress { args, .. } | Command::Fix { args } => (&args.reports, args.filter.shard),
        Command::Shrink { reports, .. }
        | Command::Generate { reports, .. }
        | Command::Verify { reports, .. }
        | Command::Report { reports, .. } => (reports, None),
        _ => (&ReportFlags::default(), None),
    };
    let exports = flags.exports();
    let mut reporter = Reporter::new(exports.clone().unwrap_or_default(), flags.verbose, shard);
    let result = exports.and_then(|_| dispatch(command.clone(), typed, cancel, &mut reporter));
    let ending = if reporter.is_cut_short_by_choice { result } else { cancel.check().and(result) };
    reporter.finish(ending)
}

fn dispatch(command: Command, typed: &ArgMatches, cancel: &CancelToken, reporter: &mut Reporter) -> Result<()> {
    match command {
        Command::Test { submissions, problem, filter, fail_fast, subtask, jobs, reports, .. } => {
            let propose = std::env::var_os("CI").is_none_or(|value| value.is_empty());
            let options = TestOptions { filter: filter.filter(), fail_fast, propose };
            let mut common = subtask.on(jobs.on(problem.common(typed, cancel)?));
            if reports.verbose && common.running.stderr == StderrShown::OfFailures {
                common.running.stderr = StderrShown::OfEveryCase;
            }
            test::run(&common, &submissions, &options, reporter)
        }
        Command::Run { program, input, save, problem } => {
            run::run(&problem.common(typed, cancel)?, &program, &run::Options { input, save }, reporter)
        }
        Command::Stress { args, no_fix } => search(args, (!no_fix).then_some(Effort::Brief), typed, cancel, reporter),
        Command::Fix { args } => search(args, Some(Effort::Thorough), typed, cancel, reporter),
        Command::Shrink { submission, file, subtask, counterexample, problem, jobs, reports, .. } => {
            let options = counterexample.options(Start::File(file), &reports);
            stress::run(
                &subtask.on(jobs.on(problem.common(typed, cancel)?)),
                &submission,
                (&options, None),
                &[],
                reporter,
            )
        }
        Command::Spec { folder, statement, write, problem, config } => {
            spec::run(config.common(problem, cancel), &spec::Options { folder, statement, write }, reporter)
        }
        Command::Generate { check, problem, jobs, .. } => {
            let common = jobs.on(problem.common(typed, cancel)?);
            if check { generate::check(&common, reporter) } else { generate::write(&common, reporter) }
        }
        Command::Review { accept, reject, problem } => {
            let for_all = accept.then_some(Decision::Accept).or(reject.then_some(Decision::Reject));
            review::run(&problem.common(typed, cancel)?, for_all, reporter)
        }
        Command::Verify { folder, strengthen, mutate, time, strict, fresh, problem, jobs, .. } => verify::run(
            jobs.on(problem.common(typed, cancel)?),
            folder.as_deref(),
            VerifyOptions { strengthen, mutate, time, strict, fresh },
            reporter,
        ),
        Command::Export { out, format_version, problem, jobs, .. } => {
            export::run(&jobs.on(problem.common(typed, cancel)?), &out, format_version, reporter)
        }
        Command::Init { name, language, config } => init::run(&config.common(None, cancel), &name, language, reporter),
        Command::Listen { port, count, config } => {
            listen::run(&config.common(None, cancel).selection, listen::Options { port, count }, cancel, reporter)
        }
        Command::Report { files, .. } => read_and_merge(&files).map(|whole| reporter.replay(whole, files.len())),
        Command::List { config } => about::list(&config.common(None, cancel), reporter),
        Command::Show { name, problem, config } => about::show(&config.common(name.or(problem), cancel), reporter),
        Command::Doctor { config } => doctor::run(&config.common(None, cancel), reporter),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            reporter.say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

/// `stress` and `fix`, which differ in the `effort` that goes into an edit.
fn search(
    args: StressArgs,
    effort: Option<Effort>,
    typed: &ArgMatches,
    cancel: &CancelToken,
    reporter: &mut Reporter,
) -> Result<()> {
    let StressArgs { submission, search, shape, counterexample, edit, problem, filter, subtask, jobs, reports, .. } =
        args;
    let plan =
        SearchPlan { may_be_stored_only: effort == Some(Effort::Thorough), ..search.plan(filter.filter(), shape)? };
    let editing =
        effort.map(|effort| Editing { options: FixOptions { time: edit.fix_for, effort }, write: edit.write });
    let options = counterexample.options(Start::Search(plan.into()), &reports);
    let (common, shape) = (subtask.on(jobs.on(problem.common(typed, cancel)?)), as_typed::<ShapeFlags>(typed));
    stress::run(&common, &submission, (&options, editing), &shape, reporter)
}
