//! The check that a problem's validators accept and reject what the problem says they must.

use super::Verifier;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::{OutputChecker, Validators};
use crate::model::{Finding, InvalidInput, Misjudged, Problem, ValidatorTest};
use crate::store::read_raw;

impl Verifier<'_> {
    pub(super) fn check_validators(&mut self) -> Result<()> {
        let (tools, problem) = (self.tools, self.tools.problem);
        // With no validator, the check on inputs has said that nothing is checked.
        let can_run = |test: &&ValidatorTest| test.output.is_some() || problem.has_validators();
        let worker = || (Validators::new(tools), OutputChecker::new(tools));
        let results = parallel::map(
            tools.context.jobs,
            problem.validator_tests.iter().filter(can_run),
            worker,
            |(validators, checker), test| misjudged(problem, test, validators, checker),
        )?;
        if !results.is_empty() {
            self.report(Finding::Validators {
                tests: results.len(),
                misjudged: results.into_iter().flatten().collect(),
            });
        }
        Ok(())
    }
}

fn misjudged(
    problem: &Problem,
    ValidatorTest { case, is_input_valid, output }: &ValidatorTest,
    validators: &mut Validators<'_>,
    checker: &mut OutputChecker<'_>,
) -> Result<Option<Misjudged>> {
    let (data, _) = problem.load_case(case)?;
    if let Some(is_valid) = is_input_valid {
        let path = case.input.clone();
        match (is_valid, validators.objection_to(&data)?) {
            (false, None) => return Ok(Some(Misjudged::InputAccepted(path))),
            (true, Some(objection)) => return Ok(Some(Misjudged::InputRejected(InvalidInput { path, objection }))),
            _ => {}
        }
    }
    let Some((output, is_valid)) = output else { return Ok(None) };
    let judgement = checker.check_stored(&data, &read_raw(output)?, case)?;
    // Part of the score is still a valid output.
    let is_accepted = judgement.verdict.is_accepted() || judgement.score.is_some();
    Ok(match (is_accepted, is_valid) {
        (true, false) => Some(Misjudged::OutputAccepted(output.clone())),
        (false, true) => Some(Misjudged::OutputRejected(output.clone(), judgement.reason)),
        _ => None,
    })
}
