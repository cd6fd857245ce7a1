//! The programs that a problem judges with, built and ready.

use super::Assessor;
use super::protocol::{KATTIS_ACCEPTS, Referee};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::problem::{Problem, Protocol};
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

    pub(crate) fn assessor(&self) -> Assessor {
        let checker = self.checker.as_ref().map(|checker| Referee::checker(checker, self.problem.protocol));
        Assessor { checker, comparison: self.problem.comparison }
    }

    /// One thread's way to the validators.
    pub(crate) fn validators(&self) -> Validators {
        let runners = self.validators.iter().map(|program| program.runner(Limits::HELPER)).collect();
        Validators { runners, protocol: self.problem.protocol }
    }
}

pub(crate) struct Validators {
    runners: Vec<Runner>,
    protocol: Protocol,
}

impl Validators {
    /// Why a validator refuses `input`, if one does.
    pub(crate) fn objection(&mut self, input: &Blob) -> Result<Option<String>> {
        let valid = if self.protocol == Protocol::Kattis { KATTIS_ACCEPTS } else { 0 };
        for runner in &mut self.runners {
            let outcome = runner.run(Vec::new(), input)?;
            let who = format!("the validator {}", runner.name());
            match outcome.ending {
                Ending::Exited(code) if code == valid => {}
                Ending::Exited(KATTIS_ACCEPTS) => {
                    return Err(Error::Jury(format!(
                        "{who} exited with 42, as Kattis validators do; pass --protocol kattis"
                    )));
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
