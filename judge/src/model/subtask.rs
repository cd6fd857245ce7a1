//! A subtask's cases and bounds. What they score is told by its `TestGroup`.

use std::path::Path;

use gavel_generator::Spec;

use super::{CaseOptions, Problem};

#[derive(Clone, Debug)]
pub struct Subtask {
    /// Also that of the folder with its own cases.
    pub name: String,
    /// The other folders whose cases count in it.
    pub included: Vec<String>,
    /// The problem's, within this subtask's bounds, if it has any.
    pub description: Option<Spec>,
    /// What tells the problem's validator of its bounds.
    pub validator_args: Vec<String>,
}

/// The one subtask that a command keeps to.
#[derive(Clone, Debug)]
pub struct ChosenSubtask {
    pub name: String,
    /// The names of its cases.
    pub cases: Vec<String>,
}

impl Problem {
    /// The description within the bounds of the subtask of this name, if there is one.
    pub(crate) fn description_in(&self, name: &str) -> Option<Spec> {
        let subtask = self.subtasks.iter().find(|subtask| subtask.name == name);
        subtask.and_then(|subtask| subtask.description.as_ref()).or(self.description.as_ref()).cloned()
    }

    /// The subtasks that count in its score, and have no cases of their own.
    pub(crate) fn empty_subtasks(&self) -> Vec<String> {
        let groups = self.groups.iter().flat_map(|root| root.subtasks());
        let is_empty = |subtask: &&Subtask| {
            groups.clone().any(|group| group.name == subtask.name && !group.cases().any(|case| subtask.owns(case)))
        };
        self.subtasks.iter().filter(is_empty).map(|subtask| subtask.name.clone()).collect()
    }
}

impl Subtask {
    pub(crate) fn owns(&self, case: &str) -> bool {
        Path::new(case).parent().is_some_and(|folder| folder.starts_with(&self.name))
    }

    pub(crate) fn includes(&self, case: &str) -> bool {
        self.owns(case) || self.included.iter().any(|folder| Path::new(case).starts_with(folder))
    }

    /// The problem's options, for an input of this subtask.
    pub(crate) fn options(&self, usual: &CaseOptions) -> CaseOptions {
        let mut options = usual.clone();
        options.validator_args.for_all.extend_from_slice(&self.validator_args);
        options
    }
}
