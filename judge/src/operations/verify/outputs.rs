//! The checks on outputs: that the answers are the reference's, and that the checker rejects nonsense.

use super::Verifier;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::{OutputChecker, ReferenceRunner, Validators};
use crate::model::event::Activity;
use crate::model::{Case, CheckResult, CheckerLapse, Finding, GarbledOutput, Skipped, Verdict};

/// The checker is tried on so many cases.
const CHECKER_CASES: usize = 5;

const GARBLED: [(GarbledOutput, &[u8]); 4] = [
    (GarbledOutput::Empty, b""),
    (GarbledOutput::Words, b"gavel ?! -- garbled {output}\n"),
    (GarbledOutput::Binary, b"\xff\x00\x1b\x80\xfe\n\x07"),
    (GarbledOutput::HugeNumber, b"-987654321987654321987654321987654321987654321987654321987654\n"),
];

impl Verifier<'_> {
    pub(super) fn check_answers(&mut self) -> Result<()> {
        let (tools, problem) = (self.tools, self.tools.problem);
        let Some(program) = self.reference else {
            if problem.interactor.is_none() && !problem.verify_rules.reference_is_an_example {
                self.report(Finding::Skipped(Skipped::Answers));
            }
            return Ok(());
        };
        self.events.activity(Activity::CheckingAnswers);
        let worker = || (ReferenceRunner::new(tools, program), OutputChecker::new(tools), Validators::new(tools));
        let wrong = parallel::map(
            tools.context.jobs,
            self.suite.cases.iter(),
            worker,
            |(reference, checker, validators), case| {
                let key = self.memo.key(tools, tools.validators.iter().chain([program]), case, "answer");
                self.memo.unless_it_held(key, || {
                    // An invalid input has been reported, and the reference owes no answer to it.
                    let (data, invalid) = problem.load_case(case)?;
                    if invalid.is_some() || validators.objection_to(&data)?.is_some() {
                        return Ok(None);
                    }
                    let judgement =
                        checker.check_stored(&data, &reference.answer(&data.input)?.required(&case.name)?, case)?;
                    Ok((!judgement.verdict.is_accepted()).then_some((case, judgement.verdict, judgement.reason)))
                })
            },
        )?;
        let is_undecided = wrong.iter().flatten().all(|(_, verdict, _)| *verdict == Verdict::Unsure);
        let wrong = wrong.into_iter().flatten().map(|(case, _, reason)| (case.answer.clone(), reason)).collect();
        self.report(Finding::Answers { wrong, is_undecided });
        Ok(())
    }

    pub(super) fn check_checker(&mut self) -> Result<()> {
        let problem = self.tools.problem;
        if !self.has_plain_checker() {
            return Ok(());
        }
        let (mut checker, mut lapses) = (OutputChecker::new(self.tools), Vec::new());
        for garbled in GARBLED {
            let mut tried = self.suite.cases.iter().take(CHECKER_CASES);
            lapses.extend(tried.find_map(|case| self.lapse(&mut checker, case, garbled).transpose()).transpose()?);
        }
        let only_accepts = lapses.iter().all(|lapse| lapse.failure.is_none());
        // No format means to let a checker accept just anything.
        let severity = if only_accepts && lapses.len() < GARBLED.len() {
            problem.verify_rules.lenient_checker
        } else {
            CheckResult::Failed
        };
        self.report(Finding::Checker { lapses, severity });
        Ok(())
    }

    /// How the checker fails to reject a garbled output on `case`, if it does.
    fn lapse(
        &self,
        checker: &mut OutputChecker<'_>,
        case: &Case,
        (output, bytes): (GarbledOutput, &[u8]),
    ) -> Result<Option<CheckerLapse>> {
        let (data, _) = self.tools.problem.load_case(case)?;
        if output == GarbledOutput::Empty && data.answer.as_ref().is_none_or(Blob::is_blank) {
            return Ok(None);
        }
        let judgement = checker.check(&data, &bytes.to_vec().into())?;
        let lapse = |failure| Some(CheckerLapse { case: case.name.clone(), output, failure });
        Ok(match judgement.verdict {
            Verdict::Accepted => lapse(None),
            Verdict::JuryError => lapse(judgement.reason),
            _ => None,
        })
    }
}
