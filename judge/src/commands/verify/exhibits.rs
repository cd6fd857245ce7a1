//! The check that a package's validators accept and reject what the package says they must.

use super::Audit;
use super::cases::ruling;
use crate::base::error::Result;
use crate::base::files::shown;
use crate::base::parallel;
use crate::base::text::{count, quoting};
use crate::check::{Assessor, Validators};
use crate::commands::Finding;
use crate::problem::{Exhibit, read_case_file};
use crate::report::{CheckResult, Reporter};

impl Audit<'_> {
    pub(super) fn check_exhibits(&self, reporter: &mut Reporter) -> Result<()> {
        let problem = self.jury.problem;
        let exhibits = problem.package.iter().flat_map(|package| &package.exhibits);
        // With no validator, `inputs` has said that nothing is checked.
        let exhibits: Vec<&Exhibit> =
            exhibits.filter(|exhibit| exhibit.output.is_some() || !problem.validators.is_empty()).collect();
        if exhibits.is_empty() {
            return Ok(());
        }
        let faults = parallel::map(
            self.session.jobs(),
            exhibits.iter(),
            || (self.jury.validators(), self.jury.assessor()),
            |(validators, assessor), exhibit| self.misjudged(exhibit, validators, assessor),
        )?;
        let faults: Vec<String> = faults.into_iter().flatten().collect();
        let if_sound = format!("right about {} known to be valid or invalid", count(exhibits.len(), "file"));
        let if_not = format!("wrong about {}", count(faults.len(), "file"));
        self.report(Finding { name: "validators", if_sound, if_not, faults }, CheckResult::Failed, reporter);
        Ok(())
    }

    fn misjudged(
        &self,
        exhibit: &Exhibit,
        validators: &mut Validators,
        assessor: &mut Assessor,
    ) -> Result<Option<String>> {
        let Exhibit { case, output, is_valid } = exhibit;
        let task = self.jury.task(case)?;
        let objection = validators.objection_to(&task)?;
        let Some(output) = output else {
            return Ok(objection.is_none().then(|| format!("{} passes as valid", shown(&case.input))));
        };
        let is_stored = self.suite.cases.iter().any(|stored| stored.name == case.name);
        if let Some(objection) = objection.filter(|_| !is_stored) {
            return Ok(Some(format!("{}: {objection}", shown(&case.input))));
        }
        let judgement = ruling(assessor, &task, &read_case_file(output, true)?, &case.name)?;
        // Part of the score is still a valid output.
        Ok(match (judgement.verdict.is_accepted() || judgement.score.is_some(), is_valid) {
            (true, false) => Some(format!("{} is accepted", shown(output))),
            (false, true) => {
                Some(quoting(&format!("{} is rejected", shown(output)), &judgement.message.unwrap_or_default()))
            }
            _ => None,
        })
    }
}
