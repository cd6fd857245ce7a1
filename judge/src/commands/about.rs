//! `judge list`, `judge show` and `judge doctor`: the commands that only tell.

use super::{Common, Session};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::base::text::{count, one_line};
use crate::base::units::{ByteSize, show_duration};
use crate::problem::Problem;
use crate::program::cache;
use crate::report::Reporter;
use crate::run::{Containment, Limits, stack_shortfall};

pub(crate) fn list(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let problems = Session::open(common, None)?.catalog.everything()?;
    let width = problems.iter().map(|problem| problem.name.chars().count()).max().unwrap_or(0);
    for problem in &problems {
        let statement = problem.statement()?.unwrap_or_default();
        let title = statement.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default();
        let cases = count(problem.stored_inputs()?.len(), "case");
        let line = format!(
            "{:width$}  {cases:>10}  {:10}  {title}",
            one_line(&problem.name),
            if problem.bundled { "bundled" } else { "judge.toml" }
        );
        reporter.say(line.trim_end());
    }
    Ok(())
}

pub(crate) fn show(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let session = Session::open(common, None)?;
    let problem = session.catalog.problem_for(None)?;
    let Some(statement) = problem.statement()? else {
        let place = shown(&problem.folder.unwrap_or_default().join("statement.md"));
        refuse!("there is no statement in {place}; write one, or choose another problem of `judge list`");
    };
    reporter.say(format!("{}\n\n{}", statement.trim_end(), limits(&session, &problem)));
    Ok(())
}

fn limits(session: &Session<'_>, problem: &Problem) -> String {
    let show = |Limits { time, memory, .. }| format!("{} and {memory}", show_duration(time));
    let languages =
        session.workshop.languages().iter().filter(|(name, _)| problem.limits.by_language.contains_key(*name));
    let own = languages.map(|(name, language)| format!("; {} {}", language.title, show(problem.limits.of(Some(name)))));
    format!("Limits: {}{}.", show(problem.limits.of(None)), own.collect::<String>())
}

pub(crate) fn doctor(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let session = Session::open(common, None)?;
    reporter.say("Languages");
    for (name, language) in session.workshop.languages().iter() {
        let state = session.workshop.describe_toolchain(name).unwrap_or_else(|error| format!("missing: {error}"));
        let extensions: Vec<String> =
            language.extensions.iter().take(3).map(|extension| format!(".{extension}")).collect();
        reporter.say(format!("  {:12}{:15}{state}", language.title, extensions.join(" ")));
    }

    let Containment { files, system_calls, signals } = Containment::available();
    reporter.say("Containment");
    for (layer, in_force, effect) in [
        ("Landlock", files, "submissions cannot read answers or write files"),
        ("seccomp", system_calls, "submissions cannot use the network, fork, or signal the judge"),
        ("scopes", signals, "submissions cannot signal any process but their own"),
    ] {
        reporter.say(format!(
            "  {layer:12}{}",
            if in_force { format!("in force: {effect}") } else { "not available".into() }
        ));
    }
    let stack = stack_shortfall(ByteSize::mib(1024))
        .map_or("may grow to the memory limit".into(), |most| format!("is capped at {most} by this system"));
    reporter.say(format!("  {:12}in force: time, memory and output; the stack {stack}", "limits"));

    reporter.say("Files");
    reporter.say(format!(
        "  {:12}{}",
        "judge.toml",
        session.catalog.config_path().map_or("none here or above".into(), shown)
    ));
    reporter.say(format!("  {:12}{}", "cache", cache::root()?.display()));
    Ok(())
}
