//! The checks on the cases themselves, and on the checker that reads them.

use std::collections::HashMap;

use super::Audit;
use crate::base::blob::Blob;
use crate::base::error::{Context, Error, Result};
use crate::base::files::shown;
use crate::base::parallel;
use crate::base::text::count;
use crate::check::{Assessor, Judgement, Oracle, Task, Verdict};
use crate::commands::Finding;
use crate::problem::{Case, read_case_file};
use crate::report::{CheckResult, Reporter};

/// The checker is tried on so many cases.
const CHECKER_CASES: usize = 5;

const GARBLED: [(&str, &[u8]); 4] = [
    ("an empty output", b""),
    ("words that mean nothing", b"gavel ?! -- garbled {output}\n"),
    ("bytes that are not text", b"\xff\x00\x1b\x80\xfe\n\x07"),
    ("a number of 60 digits", b"-987654321987654321987654321987654321987654321987654321987654\n"),
];

impl Audit<'_> {
    pub(super) fn check_inputs(&self, reporter: &mut Reporter) -> Result<()> {
        let (problem, cases) = (self.jury.problem, &self.suite.cases);
        reporter.progress("validating");
        let examined = parallel::map(
            self.session.jobs(),
            cases.iter(),
            || self.jury.validators(),
            |validators, case| {
                let input = problem.load_input(&case.input)?.input;
                let saved = read_case_file(&case.input, problem.raw)?;
                let strictly = problem
                    .spec
                    .as_ref()
                    .zip(saved.to_vec().ok())
                    .and_then(|(spec, bytes)| spec.validate(&String::from_utf8_lossy(&bytes)).err());
                let task = Task { input: saved, answer: None, terms: problem.terms_of(case) };
                let fault = strictly.map(|cause| cause.to_string()).or(validators.objection_to(&task)?);
                let args = task.terms.map(|terms| terms.args.clone());
                Ok((
                    fault.map(|fault| format!("{}: {fault}", shown(&case.input))),
                    (input.digest().or_fault("read an input")?, args),
                ))
            },
        )?;

        if problem.spec.is_none() && problem.validators.is_empty() {
            self.skip("inputs", "the problem has no input.spec and no validator", reporter);
        } else {
            let faults: Vec<String> = examined.iter().filter_map(|(fault, _)| fault.clone()).collect();
            let if_not = format!("{} invalid", faults.len());
            self.report(
                Finding { name: "inputs", if_sound: "all are valid".into(), if_not, faults },
                CheckResult::Failed,
                reporter,
            );
        }

        let mut first_with: HashMap<_, &Case> = HashMap::new();
        let repeats = cases.iter().zip(&examined).filter_map(|(case, (_, digest))| {
            let first = *first_with.entry(digest).or_insert(case);
            (first.name != case.name).then(|| format!("{} is a duplicate of {}", case.name, first.name))
        });
        let faults: Vec<String> = repeats.collect();
        let if_not = format!("{} repeated", count(faults.len(), "input"));
        // A package's groups often share cases on purpose.
        let severity = if problem.package.is_some() { CheckResult::Warning } else { CheckResult::Failed };
        self.report(Finding { name: "duplicates", if_sound: "none".into(), if_not, faults }, severity, reporter);

        if let Some(spec) = &problem.spec {
            let read = |case: &Case| {
                spec.read(&String::from_utf8_lossy(&problem.load_input(&case.input).ok()?.input.to_vec().ok()?)).ok()
            };
            let faults = spec.unreached_bounds(&mut cases.iter().filter_map(read));
            let finding = Finding {
                name: "bounds",
                if_sound: "some case reaches each".into(),
                if_not: "no case reaches these".into(),
                faults,
            };
            self.report(finding, CheckResult::Warning, reporter);
        }
        Ok(())
    }

    pub(super) fn check_answers(&self, reporter: &mut Reporter) -> Result<()> {
        let problem = self.jury.problem;
        let Some(reference) = &self.reference else {
            if problem.interactor.is_none() && problem.package.is_none() {
                self.skip("answers", "the problem has no reference", reporter);
            }
            return Ok(());
        };
        reporter.progress("asking the reference");
        let worker =
            || (Oracle::new(reference, self.jury.limits_for(reference)), self.jury.assessor(), self.jury.validators());
        let faults = parallel::map(
            self.session.jobs(),
            self.suite.cases.iter(),
            worker,
            |(oracle, assessor, validators), case| {
                // An invalid input has been reported, and the reference owes no answer to it.
                let task = self.jury.task(case)?;
                if problem.load_input(&case.input)?.flaw.is_some() || validators.objection_to(&task)?.is_some() {
                    return Ok(None);
                }
                let judgement =
                    ruling(assessor, &task, &oracle.answer(&task.input)?.required(&case.name)?, &case.name)?;
                Ok((!judgement.verdict.is_accepted())
                    .then(|| format!("{}: {}", shown(&case.answer), judgement.message.unwrap_or_default())))
            },
        )?;
        let faults: Vec<String> = faults.into_iter().flatten().collect();
        let if_not = format!("the reference disagrees with {}", faults.len());
        self.report(
            Finding { name: "answers", if_sound: "all are the reference's".into(), if_not, faults },
            CheckResult::Failed,
            reporter,
        );
        Ok(())
    }

    pub(super) fn check_checker(&self, reporter: &mut Reporter) -> Result<()> {
        let problem = self.jury.problem;
        if problem.checker.is_none() || problem.interactor.is_some() {
            return Ok(());
        }
        let (mut assessor, mut faults) = (self.jury.assessor(), Vec::new());
        for (what, output) in GARBLED {
            let mut tried = self.suite.cases.iter().take(CHECKER_CASES);
            faults.extend(
                tried.find_map(|case| self.leniency(&mut assessor, case, what, output).transpose()).transpose()?,
            );
        }
        let if_sound = "rejects empty and garbled output".into();
        self.report(
            Finding {
                name: "checker",
                if_sound,
                if_not: "does not reject all empty and garbled output".into(),
                faults,
            },
            CheckResult::Failed,
            reporter,
        );
        Ok(())
    }

    /// How the checker fails to reject a garbled `output` on `case`, if it does.
    fn leniency(&self, assessor: &mut Assessor, case: &Case, what: &str, output: &[u8]) -> Result<Option<String>> {
        let task = self.jury.task(case)?;
        let is_blank =
            |answer: &Blob| answer.len() < 16 && answer.to_vec().is_ok_and(|bytes| bytes.trim_ascii().is_empty());
        if output.is_empty() && task.answer.as_ref().is_none_or(is_blank) {
            return Ok(None);
        }
        let Judgement { verdict, message, .. } = assessor.assess(&task, &output.to_vec().into())?;
        Ok(match verdict {
            Verdict::Accepted => Some(format!("on {}, it accepts {what}", case.name)),
            Verdict::JuryError => {
                Some(format!("on {}, it fails on {what}: {}", case.name, message.unwrap_or_default()))
            }
            _ => None,
        })
    }
}

/// Judges an output on a stored case, where the checker has to work.
pub(super) fn ruling(assessor: &mut Assessor, task: &Task, output: &Blob, case: &str) -> Result<Judgement> {
    let judgement = assessor.assess(task, output)?;
    if judgement.verdict == Verdict::JuryError {
        return Err(Error::Jury(format!("on {case}, {}", judgement.message.unwrap_or_default())));
    }
    Ok(judgement)
}
