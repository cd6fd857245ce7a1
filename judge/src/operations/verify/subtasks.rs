//! The check that each subtask has cases and that they keep to its bounds, and the subtask that a new case belongs in.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Verifier;
use crate::base::error::{Result, ResultExt};
use crate::base::parallel;
use crate::check::Validators;
use crate::model::{Case, CaseData, ChosenSubtask, Finding, InvalidInput, Objection, Problem, Subtask, SubtaskFault};

impl Verifier<'_> {
    pub(super) fn check_subtasks(&mut self) -> Result<()> {
        let (tools, problem, cases, memo) = (self.tools, self.tools.problem, &self.suite.cases, self.memo);
        if problem.subtasks.is_empty() {
            return Ok(());
        }
        let mut faults: Vec<SubtaskFault> = problem.empty_subtasks().into_iter().map(SubtaskFault::NoCases).collect();
        let pairs = problem.subtasks.iter().flat_map(|subtask| {
            cases.iter().filter(|case| subtask.includes(&case.name)).map(move |case| (subtask, case))
        });
        let breach = |validators: &mut Validators<'_>, (subtask, case): (&Subtask, &Case)| {
            let terms = ("subtask", &subtask.description, &subtask.validator_args);
            let key = memo.key(tools, &tools.validators, case, terms);
            let objection = memo.unless_it_held(key, || match problem.load_case(case)? {
                (data, None) => objection(problem, validators, subtask, data),
                // An input that is not valid at all has been reported as that.
                (_, Some(_)) => Ok(None),
            })?;
            let invalid = objection.map(|objection| InvalidInput { path: case.input.clone(), objection });
            Ok(invalid.map(|input| SubtaskFault::OutOfBounds { subtask: subtask.name.clone(), input }))
        };
        faults
            .extend(parallel::map(tools.context.jobs, pairs, || Validators::new(tools), breach)?.into_iter().flatten());

        let is_scored = |case: &Case| problem.subtasks.iter().any(|subtask| subtask.includes(&case.name));
        let unscored = cases.iter().filter(|case| !case.is_sample() && !is_scored(case));
        let mut seen = HashSet::new();
        let folders = unscored.filter_map(|case| case.name.split('/').next()).filter(|folder| seen.insert(*folder));
        faults.extend(folders.map(|folder| SubtaskFault::Unscored(folder.to_owned())));
        let points = problem.groups.as_ref().map_or(0.0, |root| root.scoring.range.1);
        self.report(Finding::Subtasks { count: problem.subtasks.len(), points, faults });
        Ok(())
    }

    /// Saves a case where it costs points: in the first subtask whose bounds it keeps to, or else in the last that states
    /// none. Returns its input's path, unless no subtask can have it.
    pub(super) fn save_case(&self, label: &str, data: &CaseData) -> Result<Option<PathBuf>> {
        let problem = self.tools.problem;
        let save =
            |problem: &Problem| Ok(Some(problem.save_case(Some(label), &data.input, data.answer.as_ref())?.input));
        let Some(root) = &problem.groups else { return save(problem) };
        let gives_points =
            |subtask: &&Subtask| root.subtasks().iter().any(|group| group.name == subtask.name && group.gives_points());
        let (open, bounded): (Vec<_>, Vec<_>) = (problem.subtasks.iter().filter(gives_points))
            .partition(|subtask| subtask.description.is_none() && subtask.validator_args.is_empty());
        let mut validators = Validators::new(self.tools);
        for subtask in bounded.into_iter().chain(open.last().copied()) {
            if objection(problem, &mut validators, subtask, data.clone())?.is_none() {
                let names = problem.stored_inputs()?.into_iter().map(|case| case.name);
                let cases = names.filter(|name| subtask.includes(name)).collect();
                let chosen_subtask = Some(ChosenSubtask { name: subtask.name.clone(), cases });
                return save(&Problem { chosen_subtask, ..problem.clone() });
            }
        }
        Ok(None)
    }
}

fn objection(
    problem: &Problem,
    validators: &mut Validators<'_>,
    subtask: &Subtask,
    data: CaseData,
) -> Result<Option<Objection>> {
    let text = String::from_utf8_lossy(&data.input.to_vec().context("read an input")?).into_owned();
    if let Some(error) = subtask.description.as_ref().and_then(|description| description.read(&text).err()) {
        return Ok(Some(Objection::Description(error)));
    }
    if subtask.validator_args.is_empty() {
        return Ok(None);
    }
    validators.objection_to(&CaseData { options: Some(Arc::new(subtask.options(&problem.options))), ..data })
}
