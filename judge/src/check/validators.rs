//! Asking a problem's validators about an input.

use std::path::Path;

use super::ProblemTools;
use super::protocol::KATTIS_ACCEPTS;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::text;
use crate::build::Role;
use crate::checktestdata::Stop;
use crate::model::{CaseData, HelperFailure, HelperFault, Objection, Protocol};
use crate::platform::Fault;
use crate::sandbox::{Ending, Limits, Runner};

/// Exceptions that are about the validator itself, whatever the input.
const BUGS: &[&str] =
    &["\nNameError: ", "\nModuleNotFoundError: ", "\nImportError: ", "\nSyntaxError: ", "\nReferenceError: "];

/// One thread's way to the validators.
pub(crate) struct Validators<'a> {
    tools: &'a ProblemTools<'a>,
    runners: Vec<Runner>,
}

impl<'a> Validators<'a> {
    pub(crate) fn new(tools: &'a ProblemTools<'a>) -> Self {
        let limits = Limits { time: tools.problem.limits.of_checker().time.max(Limits::HELPER.time), ..Limits::HELPER };
        Self { tools, runners: tools.validators.iter().map(|program| tools.context.runner(program, limits)).collect() }
    }

    /// Why a validator refuses `input`, if one does.
    pub(crate) fn objection(&mut self, input: &Blob) -> Result<Option<Objection>> {
        self.objection_to(&CaseData::fresh(input.clone(), None))
    }

    pub(crate) fn objection_to(&mut self, data: &CaseData) -> Result<Option<Objection>> {
        let ProblemTools { context, problem, .. } = self.tools;
        let _share = (!self.runners.is_empty()).then(|| context.share_machine());
        let options = data.options.as_ref().unwrap_or(&problem.options);
        for script in &problem.validator_scripts {
            match script.check(&data.input.to_vec().context("read an input")?) {
                Ok(()) => {}
                Err(Stop::Refuses(said)) => return Ok(Some(Objection::Validator { name: script.name.clone(), said })),
                Err(Stop::Fails(cause)) => {
                    return Err(HelperFailure::new(Role::Validator, &script.name, HelperFault::Script(cause)).into());
                }
            }
        }
        let valid = match problem.validator_protocol.unwrap_or(problem.protocol) {
            Protocol::Kattis => KATTIS_ACCEPTS,
            Protocol::Testlib | Protocol::Cms => 0,
        };
        for runner in &mut self.runners {
            let args = options.for_validator(Path::new(runner.name())).map(Into::into).collect();
            let outcome = runner.run(args, &data.input)?;
            let name = || runner.name().to_owned();
            let fault = match outcome.ending {
                Ending::Exited(code) if code == valid => continue,
                Ending::Exited(KATTIS_ACCEPTS) => HelperFault::ExitedLikeKattis,
                Ending::Exited(0) => return Ok(Some(Objection::ValidatorExitedZero { name: name() })),
                Ending::Exited(_) if BUGS.iter().any(|bug| outcome.stderr.contains(bug)) => {
                    HelperFault::Ended(outcome.failure())
                }
                // Many validators are no more than assertions.
                ending if matches!(ending, Ending::Exited(_)) || ending.is(Fault::Abort) => {
                    let said = text::escaped(&outcome.output.slice(0, 1024).unwrap_or_default()) + &outcome.stderr;
                    return Ok(Some(Objection::Validator { name: name(), said: text::tail(&said, 4) }));
                }
                _ => HelperFault::Ended(outcome.failure()),
            };
            return Err(HelperFailure::new(Role::Validator, runner.name(), fault).into());
        }
        Ok(None)
    }
}
