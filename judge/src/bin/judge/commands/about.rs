//! `judge list` and `judge show`.

use super::Common;
use crate::report::Reporter;
use gavel_judge::base::error::{Result, refuse};
use gavel_judge::base::files::shown;
use gavel_judge::base::text::{count, one_line};
use gavel_judge::base::units::show_duration;
use gavel_judge::build::Languages;
use gavel_judge::model::{Owner, Problem};
use gavel_judge::sandbox::Limits;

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
    let subtasks = problem.groups.iter().flat_map(|root| root.subtasks());
    let points: Vec<_> = subtasks.map(|own| format!("{} {}", one_line(&own.name), own.scoring.range.1)).collect();
    if !points.is_empty() {
        reporter.say(format!("Points: {}.", points.join(", ")));
    }
    Ok(())
}

fn limits(languages: &Languages, problem: &Problem) -> String {
    let show = |Limits { time, memory, .. }| format!("{} and {memory}", show_duration(time));
    let languages = languages.iter().filter(|(name, _)| problem.limits.by_language.contains_key(*name));
    let own = languages.map(|(name, language)| format!("; {} {}", language.title, show(problem.limits.of(Some(name)))));
    format!("Limits: {}{}.", show(problem.limits.of(None)), own.collect::<String>())
}
