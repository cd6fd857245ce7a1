//! `judge list` and `judge show`.

use super::{Session, Setup};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::base::text::{count, one_line};
use crate::base::units::show_duration;
use crate::build::Languages;
use crate::model::{Owner, Problem};
use crate::sandbox::Limits;

impl Session<'_> {
    /// `judge list`: the problems within reach.
    pub fn list(&mut self, setup: &Setup) -> Result<()> {
        let recorder = &mut self.recorder;
        let problems = setup.open(None)?.0.everything()?;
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
            recorder.say(line.trim_end());
        }
        Ok(())
    }

    /// `judge show`: a problem's statement and limits.
    pub fn show(&mut self, setup: &Setup) -> Result<()> {
        let recorder = &mut self.recorder;
        let (catalog, _) = setup.open(None)?;
        let problem = catalog.problem_for(None)?;
        let Some(statement) = problem.statement()? else {
            let place = shown(&problem.folder.unwrap_or_default().join("statement.md"));
            refuse!("there is no statement in {place}; write one, or choose another problem of `judge list`");
        };
        recorder.say(format!("{}\n\n{}", statement.trim_end(), limits(&catalog.languages(), &problem)));
        let subtasks = problem.groups.iter().flat_map(|root| root.subtasks());
        let points: Vec<_> = subtasks.map(|own| format!("{} {}", one_line(&own.name), own.scoring.range.1)).collect();
        if !points.is_empty() {
            recorder.say(format!("Points: {}.", points.join(", ")));
        }
        Ok(())
    }
}

fn limits(languages: &Languages, problem: &Problem) -> String {
    let show = |Limits { time, memory, .. }| format!("{} and {memory}", show_duration(time));
    let languages = languages.iter().filter(|(name, _)| problem.limits.by_language.contains_key(*name));
    let own = languages.map(|(name, language)| format!("; {} {}", language.title, show(problem.limits.of(Some(name)))));
    format!("Limits: {}{}.", show(problem.limits.of(None)), own.collect::<String>())
}
