//! The programs that a problem judges with, built and ready.

use std::path::Path;
use std::sync::Arc;

use super::protocol::{KATTIS_ACCEPTS, Referee};
use super::trial::share_the_machine;
use super::{Assessor, Task};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::problem::{Case, Problem, Protocol, Terms};
use crate::program::{Program, Recipe, Workshop};
use crate::run::{Ending, Limits, Runner};

pub(crate) struct Jury<'a> {
    pub problem: &'a Problem,
    pub(super) checker: Option<Program>,
    pub(super) interactor: Option<Program>,
    validators: Vec<Program>,
    /// Whether runs compete for the machine, so that a borderline one deserves a turn alone.
    pub(super) crowded: bool,
}

impl<'a> Jury<'a> {
    pub(crate) fn seat(problem: &'a Problem, workshop: &Workshop, jobs: usize) -> Result<Self> {
        let build =
            |recipe: &Option<Recipe>, role| recipe.as_ref().map(|recipe| workshop.helper(recipe, role)).transpose();
        Ok(Self {
            problem,
            checker: build(&problem.checker, "checker")?,
            interactor: build(&problem.interactor, "interactor")?,
            validators: problem
                .validators
                .iter()
                .map(|recipe| workshop.helper(recipe, "validator"))
                .collect::<Result<_>>()?,
            crowded: jobs > 1,
        })
    }

    pub(crate) fn limits_for(&self, program: &Program) -> Limits {
        self.problem.limits.of(program.language.as_deref())
    }

    /// A stored case, as programs get it.
    pub(crate) fn task(&self, case: &Case) -> Result<Task> {
        let (input, answer) = (self.problem.load_input(&case.input)?.input, self.problem.load_answer(case)?);
        Ok(Task { input, answer: Some(answer), terms: self.problem.terms_of(case) })
    }

    pub(crate) fn assessor(&self) -> Assessor {
        let problem = self.problem;
        Assessor {
            checker: self.checker.as_ref().map(|checker| Referee::checker(checker, problem)),
            comparison: problem.comparison,
            comparison_is_fixed: problem.comparison_is_fixed,
            terms: Arc::clone(&problem.terms),
        }
    }

    /// One thread's way to the validators.
    pub(crate) fn validators(&self) -> Validators {
        let (problem, usual) = (self.problem, Limits::HELPER);
        let limits = Limits { time: problem.limits.of_referees().time.max(usual.time), ..usual };
        Validators {
            runners: self.validators.iter().map(|program| program.runner(limits)).collect(),
            // --protocol may be there for a checker that takes the place of a package's own.
            protocol: if problem.package.is_some() { Protocol::Kattis } else { problem.protocol },
            terms: Arc::clone(&problem.terms),
        }
    }
}

/// Exceptions that are about the validator itself, whatever the input.
const BUGS: &[&str] =
    &["\nNameError: ", "\nModuleNotFoundError: ", "\nImportError: ", "\nSyntaxError: ", "\nReferenceError: "];

pub(crate) struct Validators {
    runners: Vec<Runner>,
    protocol: Protocol,
    /// For an input that has none of its own.
    terms: Arc<Terms>,
}

impl Validators {
    /// Why a validator refuses `input`, if one does.
    pub(crate) fn objection(&mut self, input: &Blob) -> Result<Option<String>> {
        self.objection_to(&Task { input: input.clone(), answer: None, terms: None })
    }

    pub(crate) fn objection_to(&mut self, task: &Task) -> Result<Option<String>> {
        let _share = (!self.runners.is_empty()).then(share_the_machine);
        let terms = task.terms.as_ref().unwrap_or(&self.terms);
        let valid = if self.protocol == Protocol::Kattis { KATTIS_ACCEPTS } else { 0 };
        for runner in &mut self.runners {
            let args = terms.for_validator(Path::new(runner.name())).map(Into::into).collect();
            let outcome = runner.run(args, &task.input)?;
            let who = format!("the validator {}", runner.name());
            match outcome.ending {
                Ending::Exited(code) if code == valid => {}
                Ending::Exited(KATTIS_ACCEPTS) => {
                    return Err(Error::Jury(format!(
                        "{who} exited with 42, as Kattis validators do; pass --protocol kattis"
                    )));
                }
                Ending::Exited(0) => return Ok(Some(format!("{who} exited with 0, and only 42 means valid"))),
                Ending::Exited(_) if BUGS.iter().any(|name| outcome.stderr.contains(name)) => {
                    return Err(Error::Jury(outcome.complaint(&who)));
                }
                // Many validators are no more than assertions.
                Ending::Exited(_) | Ending::Signalled(libc::SIGABRT) => {
                    let said = text::escaped(&outcome.output.slice(0, 1024).unwrap_or_default()) + &outcome.stderr;
                    return Ok(Some(text::quoting(&format!("{who} refuses it"), &text::tail(&said, 4))));
                }
                _ => return Err(Error::Jury(outcome.complaint(&who))),
            }
        }
        Ok(None)
    }
}
