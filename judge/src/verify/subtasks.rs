//! The check that each subtask has cases, and that they keep to its bounds.

use std::collections::HashSet;
use std::sync::Arc;

use super::Verifier;
use crate::base::error::{Result, ResultExt};
use crate::base::parallel;
use crate::check::Validators;
use crate::model::{Case, CaseData, Finding, InvalidInput, Objection, Problem, Subtask, SubtaskFault};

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
            let objection = memo.unless_it_held(key, || objection(problem, validators, subtask, case))?;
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
}

/// An input that is not valid at all has been reported as that.
fn objection(
    problem: &Problem,
    validators: &mut Validators<'_>,
    subtask: &Subtask,
    case: &Case,
) -> Result<Option<Objection>> {
    let (data, None) = problem.load_case(case)? else { return Ok(None) };
    let text = String::from_utf8_lossy(&data.input.to_vec().cannot("read", &case.input)?).into_owned();
    if let Some(error) = subtask.description.as_ref().and_then(|description| description.read(&text).err()) {
        return Ok(Some(Objection::Description(error)));
    }
    if subtask.validator_args.is_empty() {
        return Ok(None);
    }
    validators.objection_to(&CaseData { options: Some(Arc::new(subtask.options(&problem.options))), ..data })
}
