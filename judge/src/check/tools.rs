//! The programs that a problem judges with, built and ready.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::base::error::Result;
use crate::build::context::Context;
use crate::build::{Profile, Program, ProgramSpec, Role};
use crate::model::Problem;
use crate::sandbox::Limits;

#[derive(Clone)]
pub(crate) struct ProblemTools<'a> {
    pub context: &'a Context,
    pub problem: &'a Problem,
    pub(super) checker: Option<Program>,
    /// Whether the checker has rejected rubbish.
    pub(super) is_checker_believed: Arc<AtomicBool>,
    pub(super) interactor: Option<Program>,
    pub(super) scorer: Option<Program>,
    pub validators: Vec<Program>,
}

impl<'a> ProblemTools<'a> {
    pub(crate) fn build(context: &'a Context, problem: &'a Problem) -> Result<Self> {
        let build = |role| move |spec: &ProgramSpec| context.builder.helper(spec, role);
        Ok(Self {
            context,
            problem,
            checker: problem.checker.as_ref().map(build(Role::Checker)).transpose()?,
            is_checker_believed: Arc::default(),
            interactor: problem.interactor.as_ref().map(build(Role::Interactor)).transpose()?,
            scorer: problem.scorer.as_ref().map(build(Role::Scorer)).transpose()?,
            validators: problem.validators.iter().map(build(Role::Validator)).collect::<Result<_>>()?,
        })
    }

    pub(crate) fn limits_for(&self, program: &Program) -> Limits {
        let limits = self.problem.limits.of(program.language.as_deref());
        match program.profile {
            // A sanitizer needs several times the memory, and a checked build is not blamed for that.
            Profile::Checked => Limits { memory: limits.memory.max(Limits::HELPER.memory), ..limits },
            _ => limits,
        }
    }

    /// The same programs, which run in another context.
    pub(crate) fn within(&self, context: &'a Context) -> Self {
        Self { context, ..self.clone() }
    }

    /// The same programs, for the problem with another description.
    pub(crate) fn about(&self, problem: &'a Problem) -> Self {
        Self { problem, ..self.clone() }
    }
}

/// The problem's reference, ready for fresh inputs, if it has one that turns inputs into answers.
pub(crate) fn build_reference(context: &Context, problem: &Problem) -> Result<Option<Program>> {
    let Some(spec) = problem.reference.as_ref().filter(|_| problem.interactor.is_none()) else { return Ok(None) };
    let build = context.builder.reference(spec, Profile::Release, &problem.files)?;
    Ok(Some(build.required(Role::Reference, spec)?.with_args(&problem.options.args)))
}
