//! `judge list`, `judge show` and `judge doctor`: the commands that only tell.

use super::Common;
use crate::report::Reporter;
use gavel_judge::base::error::{Result, refuse};
use gavel_judge::base::files::shown;
use gavel_judge::base::text::{count, one_line};
use gavel_judge::base::units::{ByteSize, show_duration};
use gavel_judge::build::{Cache, Languages};
use gavel_judge::model::{Owner, Problem};
use gavel_judge::sandbox::{Containment, Limits, stack_shortfall};

pub(crate) fn list(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let problems = common.open(None)?.0.everything()?;
    let width = problems.iter().map(|problem| problem.name.chars().count()).max().unwrap_or(0);
    for problem in &problems {
        let statement = problem.statement()?.unwrap_or_default();
        let title = statement.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default();
        let cases = count(problem.stored_inputs()?.len(), "case");
        let line = format!(
            "{:width$}  {cases:>10}  {:10}  {title}",
            one_line(&problem.name),
            if problem.owner == Owner::Judge { "bundled" } else { "judge.toml" }
        );
        reporter.say(line.trim_end());
    }
    Ok(())
}

pub(crate) fn show(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let (catalog, _) = common.open(None)?;
    let problem = catalog.problem_for(None)?;
    let Some(statement) = problem.statement()? else {
        let place = shown(&problem.folder.unwrap_or_default().join("statement.md"));
        refuse!("there is no statement in {place}; write one, or choose another problem of `judge list`");
    };
    reporter.say(format!("{}\n\n{}", statement.trim_end(), limits(&catalog.languages(), &problem)));
    Ok(())
}

fn limits(languages: &Languages, problem: &Problem) -> String {
    let show = |Limits { time, memory, .. }| format!("{} and {memory}", show_duration(time));
    let languages = languages.iter().filter(|(name, _)| problem.limits.by_language.contains_key(*name));
    let own = languages.map(|(name, language)| format!("; {} {}", language.title, show(problem.limits.of(Some(name)))));
    format!("Limits: {}{}.", show(problem.limits.of(None)), own.collect::<String>())
}

pub(crate) fn doctor(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let (catalog, context) = common.open(None)?;
    reporter.say("Languages");
    for (name, language) in context.builder.languages().iter() {
        let state = context.builder.describe_toolchain(name).unwrap_or_else(|error| format!("missing: {error}"));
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
    reporter.say(format!("  {:12}{}", "judge.toml", catalog.config_path().map_or("none here or above".into(), shown)));
    reporter.say(format!("  {:12}{}", "cache", Cache::default().root()?.display()));
    Ok(())
}
