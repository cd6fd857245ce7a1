//! Keeping a command to one subtask of a problem.

use std::sync::Arc;

use crate::base::error::{Result, refuse};
use crate::model::{CaseOptions, ChosenSubtask, Problem, TestGroup};

/// The problem with only that subtask's cases, and with its bounds on fresh inputs.
pub(super) fn only(mut problem: Problem, name: &str) -> Result<Problem> {
    let Some(root) = problem.groups.take() else { refuse!("{} has no subtasks", problem.name) };
    let all = root.subtasks();
    let Some(&group) = all.iter().find(|group| group.name == name || group.name.rsplit('/').next() == Some(name))
    else {
        let names: Vec<&str> = all.iter().map(|group| group.name.as_str()).collect();
        refuse!("{} has no subtask `{name}`; there are {}", problem.name, names.join(", "));
    };
    let cases = group.cases_to_pass().map(str::to_owned).collect();
    problem.description = problem.description_in(&group.name);
    if let Some(subtask) = problem.subtasks.iter().find(|subtask| subtask.name == group.name) {
        problem.options = Arc::new(subtask.options(&problem.options));
    }
    // In a package, the cases have the settings.
    let last = problem.stored_inputs()?.into_iter().rfind(|case| group.cases().any(|own| own == case.name));
    if let Some(options) = last.and_then(|case| case.options) {
        problem.options = Arc::new(CaseOptions { max_score: None, is_sample: false, ..CaseOptions::clone(&options) });
    }
    problem.chosen_subtask = Some(ChosenSubtask { name: group.name.clone(), cases });
    Ok(Problem { groups: Some(Arc::new(TestGroup::sum_of(vec![group.clone()]))), ..problem })
}
