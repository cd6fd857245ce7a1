//! A problem's `subtasks`, and the groups that they make of its cases.

use std::path::Path;
use std::sync::Arc;

use gavel_generator::Spec;
use toml::Spanned;

use super::Config;
use super::schema::{ProblemTable, ScoreRule, SubtaskTable};
use crate::base::error::Result;
use crate::base::text::suggestion;
use crate::model::{Accepts, CaseOptions, Combine, Member, Owner, Problem, Scoring, Subtask, TestGroup};
use crate::problem::formats::check_file_name;
use crate::problem::formats::settings::text_or_file;

/// `problem` has all that the rest of its table says.
pub(super) fn read(config: &Config, table: &ProblemTable, problem: &mut Problem) -> Result<()> {
    let full_points = table.full_points.as_ref().map(|points| {
        config.checked(points, |&points| match points {
            _ if table.subtasks.is_empty() => Err("`full-points` is only for a problem with subtasks".into()),
            _ if points > 0.0 && points.is_finite() => Ok(points),
            _ => Err("`full-points` must be more than 0".into()),
        })
    });
    let full_points = full_points.transpose()?.or(Some(1.0));
    if table.subtasks.is_empty() {
        return Ok(());
    }
    for subtask in &table.subtasks {
        let subtask =
            config.checked(subtask, |subtask| read_one(subtask, &table.subtasks, problem, config.folder()))?;
        problem.subtasks.push(subtask);
    }
    // What keeps the cases from being listed is reported when they are needed.
    let cases = problem.stored_inputs().unwrap_or_default();
    let group = |(subtask, table): (&Subtask, &Spanned<SubtaskTable>)| {
        let names = cases.iter().map(|case| case.name.clone()).filter(|name| subtask.includes(name));
        group_of(table.get_ref(), names.collect())
    };
    let groups = problem.subtasks.iter().zip(&table.subtasks).map(group).collect();
    problem.groups = Some(Arc::new(TestGroup::sum_of(groups)));
    problem.options = Arc::new(CaseOptions { full_points, ..CaseOptions::clone(&problem.options) });
    Ok(())
}

fn read_one(
    table: &SubtaskTable,
    all: &[Spanned<SubtaskTable>],
    problem: &Problem,
    folder: &Path,
) -> std::result::Result<Subtask, String> {
    let name = check_file_name(&table.group)?;
    if let Owner::Format(format) = problem.owner {
        return Err(format!("this is a {format}, which has its own way to give points"));
    }
    if problem.subtasks.iter().any(|earlier| earlier.name == name) {
        return Err(format!("another subtask has the group `{name}`"));
    }
    if !(0.0..1e15).contains(&table.points) {
        return Err("points must be a number from 0".into());
    }
    if !table.validator_args.is_empty() && problem.validators.is_empty() {
        return Err("`validator-args` needs a `validator`".into());
    }
    let mut included = Vec::new();
    for other in &table.include {
        let is_folder = problem.batches.iter().any(|batch| batch.group == *other)
            || ["sample", "found"].contains(&other.as_str())
            || problem.folder.as_ref().is_some_and(|folder| folder.join(other).is_dir());
        match problem.subtasks.iter().find(|earlier| earlier.name == *other) {
            Some(earlier) => included.extend_from_slice(&earlier.included),
            None if all.iter().any(|later| later.get_ref().group == *other) => {
                return Err(format!("a subtask can only include those before it, and `{other}` is not one"));
            }
            None if is_folder => {}
            None => {
                let near = suggestion(other, problem.subtasks.iter().map(|earlier| earlier.name.as_str()));
                return Err(format!("`{other}` is no subtask, and no folder of cases.{near}"));
            }
        }
        included.push(check_file_name(other)?);
    }
    let description = description_of(table, problem, folder)?;
    Ok(Subtask { name, included, description, validator_args: table.validator_args.clone() })
}

/// `None` for a subtask with no bounds of its own.
fn description_of(table: &SubtaskTable, problem: &Problem, folder: &Path) -> std::result::Result<Option<Spec>, String> {
    if table.spec.is_none() && table.set.is_empty() && table.require.is_empty() {
        return Ok(None);
    }
    let whole =
        problem.description.as_ref().ok_or("its bounds narrow a description, and the problem has no input.spec")?;
    let origin = format!("the description of {}", table.group);
    let own = table.spec.as_ref().map_or_else(|| Ok(whole.clone()), |typed| text_or_file(typed, folder, &origin));
    let narrowed = table.set.iter().try_fold(own.map_err(|error| error.to_string())?, |spec, own| spec.narrowed(own));
    let required = |spec| table.require.iter().try_fold(spec, |spec: Spec, own| spec.requiring(&origin, own));
    narrowed.and_then(required).map(Some).map_err(|error| error.to_string().replacen("--set:", "set:", 1))
}

fn group_of(table: &SubtaskTable, cases: Vec<String>) -> TestGroup {
    let (combine, accepts, each) = match table.score {
        ScoreRule::All => (Combine::AllOrNothing, Accepts::All, table.points),
        ScoreRule::Min => (Combine::Min, Accepts::All, table.points),
        ScoreRule::Sum => (Combine::Sum, Accepts::Any, table.points / cases.len() as f64),
    };
    let worth = cases.iter().map(|name| (name.clone(), each)).collect();
    let scoring = Scoring { accepts, worth, ..Scoring::new(combine, table.points) };
    TestGroup { name: table.group.clone(), members: cases.into_iter().map(Member::Case).collect(), scoring }
}
