//! Flags into typed options, and results into exit codes.

mod args;
mod examples;
mod flags;
mod values;
mod watching;

use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use gavel_judge::Result;
use gavel_judge::report::{Destination, SessionEvent, Status};
use gavel_judge::session::*;

use self::args::{Cli, Command, StressArgs};
use self::flags::{ReportFlags, ShapeFlags, as_typed};
use crate::listen;
use crate::render::{Exports, Reader, show};

pub(crate) fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let Cli { mut command, editor } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if cfg!(windows) {
        command.expand_wildcards();
    }
    let typed = matches.subcommand().map_or(&matches, |(_, own)| own);
    let reader = Reader { is_editor: editor, ..Reader::default() };
    let status = cancel_token(&command, editor).and_then(|cancel| match watching::watched(&command) {
        Some(watched) => watching::repeat(watched, &cancel, || report(&command, typed, &cancel, reader)),
        None => Ok(report(&command, typed, &cancel, reader)),
    });
    ExitCode::from(status.unwrap_or_else(|error| show(&Exports::default(), reader, |_| Err(error))) as u8)
}

/// Ctrl-C and SIGTERM cancel the commands that then have something to report. The others just end.
/// For an editor, the end of stdin cancels too.
fn cancel_token(command: &Command, is_for_editor: bool) -> Result<CancelToken> {
    use Command::{Completions, Init, List, Report, Review, Show, Spec, Stub};
    let cancel = CancelToken::new()?;
    match command {
        Stub { .. }
        | Spec { .. }
        | Review { .. }
        | Init { .. }
        | Report { .. }
        | List { .. }
        | Show { .. }
        | Completions { .. } => {}
        _ => cancel.cancel_on_interruption()?,
    }
    if is_for_editor {
        let cancel = cancel.clone();
        std::thread::spawn(move || {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            cancel.cancel();
        });
    }
    Ok(cancel)
}

/// Runs a command, and reports however it ends.
fn report(command: &Command, typed: &ArgMatches, cancel: &CancelToken, reader: Reader) -> Status {
    let (flags, shard): (&ReportFlags, Option<Shard>) = match command {
        Command::Test { reports, filter, .. } => (reports, filter.shard),
        Command::Stress { args, .. } | Command::Fix { args } => (&args.reports, args.filter.shard),
        Command::Verify { reports, shard, .. } => (reports, *shard),
        Command::Shrink { reports, .. } | Command::Generate { reports, .. } | Command::Report { reports, .. } => {
            (reports, None)
        }
        _ => {
            return show(&Exports::default(), reader, |session| {
                let ending = dispatch(command.clone(), typed, cancel, session);
                session.check_finished(cancel).and(ending)
            });
        }
    };
    let shows_edits = matches!(command, Command::Stress { args, .. } | Command::Fix { args } if args.edit.show_edits);
    let exports = flags.exports(shows_edits);
    show(&exports.clone().unwrap_or_default(), Reader { verbose: flags.verbose, ..reader }, |session| {
        session.set_shard(shard);
        let ending = exports.and_then(|_| dispatch(command.clone(), typed, cancel, session));
        session.check_finished(cancel).and(ending)
    })
}

fn dispatch(command: Command, typed: &ArgMatches, cancel: &CancelToken, session: &mut Session<'_>) -> Result<()> {
    match command {
        Command::Test { submissions, problem, filter, fail_fast, fresh, subtask, jobs, reports, .. } => {
            let propose = std::env::var_os("CI").is_none_or(|value| value.is_empty());
            let options = TestOptions { filter: filter.filter(), fail_fast, propose, fresh };
            let mut setup = subtask.on(jobs.on(problem.setup(typed, cancel)?));
            if reports.verbose && setup.running.stderr == StderrShown::OfFailures {
                setup.running.stderr = StderrShown::OfEveryCase;
            }
            session.test(&setup, &submissions, &options)
        }
        Command::Run { program, for_debugger: true, problem, .. } => {
            session.build_for_debugger(&problem.setup(typed, cancel)?, &program)
        }
        Command::Cases { program, add, problem, config } => {
            session.cases(&config.setup(problem, cancel), &program, add)
        }
        Command::Run { program, input, save, problem, .. } => {
            session.run(&problem.setup(typed, cancel)?, &program, input.as_deref(), save)
        }
        Command::Stress { args, no_fix } => search(args, (!no_fix).then_some(Effort::Brief), typed, cancel, session),
        Command::Fix { args } => search(args, Some(Effort::Thorough), typed, cancel, session),
        Command::Shrink { submission, file, subtask, counterexample, problem, jobs, reports, .. } => {
            let options = counterexample.options(Start::File(file), &reports);
            session.stress(&subtask.on(jobs.on(problem.setup(typed, cancel)?)), &[submission], &options, None, &[])
        }
        Command::Bundle { program, folders, no_check, problem } => {
            let text = session.bundle(&problem.setup(typed, cancel)?, &program, &folders, !no_check)?;
            text.map_or(Ok(()), |text| Destination::new(Path::new("-"), "")?.write(Ok(text.into_bytes())))
        }
        Command::Spec { folder, statement, write, problem, config } => {
            let mut setup = config.setup(problem, cancel);
            setup.selection.statement = statement;
            session.spec(&setup, folder.as_deref(), write)
        }
        Command::Stub { kind, program, spec, statement, problem, config } => {
            let mut setup = config.setup(problem, cancel);
            (setup.selection.statement, setup.selection.settings.description) = (statement, spec);
            session.stub(&setup, kind, &program)
        }
        Command::Generate { check, problem, jobs, .. } => {
            let setup = jobs.on(problem.setup(typed, cancel)?);
            if check { session.check_generated(&setup) } else { session.generate(&setup) }
        }
        Command::Review { accept, reject, problem } => {
            let for_all = accept.then_some(Decision::Accept).or(reject.then_some(Decision::Reject));
            session.review(&problem.setup(typed, cancel)?, for_all)
        }
        Command::Verify { folder, strengthen, mutate, time, strict, fresh, problem, jobs, .. } => {
            let options = VerifyOptions { strengthen, mutate, time, strict, fresh };
            session.verify(&jobs.on(problem.setup(typed, cancel)?), folder.as_deref(), options)
        }
        Command::Export { out, format_version, problem, jobs, .. } => {
            session.export(&jobs.on(problem.setup(typed, cancel)?), &out, format_version)
        }
        Command::Init { name, language, checker, interactive, subtasks, config } => {
            let helper = checker.then_some(Stub::Checker).or(interactive.then_some(Stub::Interactor));
            session.init(&config.setup(None, cancel), &name, InitOptions { language, helper, has_subtasks: subtasks })
        }
        Command::Listen { port, count, config } => listen::run(session, &config.setup(None, cancel), port, count),
        Command::Report { files, .. } => session.merge(&files),
        Command::List { config } => session.list(&config.setup(None, cancel)),
        Command::Show { name, problem, config } => session.show(&config.setup(name.or(problem), cancel)),
        Command::Doctor { config } => session.doctor(&config.setup(None, cancel)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            session.observer().observe(SessionEvent::Text(String::from_utf8_lossy(&script).trim_end()));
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
    session: &mut Session<'_>,
) -> Result<()> {
    let StressArgs {
        submissions,
        ask,
        search,
        shape,
        counterexample,
        edit,
        problem,
        filter,
        subtask,
        jobs,
        reports,
        ..
    } = args;
    let plan =
        SearchPlan { may_be_stored_only: effort == Some(Effort::Thorough), ..search.plan(filter.filter(), shape)? };
    let editing = effort.map(|effort| Editing {
        options: FixOptions { time: edit.fix_for, effort },
        write: edit.write,
        is_for_students: edit.show_edits,
    });
    let options = StressOptions { ask, ..counterexample.options(Start::Search(plan.into()), &reports) };
    let (setup, shape) = (subtask.on(jobs.on(problem.setup(typed, cancel)?)), as_typed::<ShapeFlags>(typed));
    session.stress(&setup, &submissions, &options, editing, &shape)
}
