//! Judging a problem's own submissions, and then the package that was written from it: both have to say the same.

use std::collections::HashMap;
use std::path::Path;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::check::{OutputChecker, ProblemTools, Validators};
use crate::model::event::Event;
use crate::model::{
    Breach, Case, CaseResult, Example, ExpectedVerdict, ExportFault, InvalidInput, Problem, ROUNDING, RunResult,
    Verdict,
};
use crate::operations::suite::{Submission, Suite, judge_all};
use crate::operations::verify::SubmissionResult;

/// The output validator is tried by itself on so many cases.
const CHECKER_CASES: usize = 8;

/// One of a problem's own submissions, and how it does.
pub(super) struct Judged {
    pub example: Example,
    pub run: RunResult,
}

/// What each file of a package was written from.
#[derive(Default)]
pub(super) struct Sources<'a> {
    /// By their names in the package.
    pub cases: HashMap<String, &'a Case>,
    /// By their paths from submissions/.
    pub submissions: HashMap<String, &'a Judged>,
}

impl From<ExportFault> for Error {
    fn from(fault: ExportFault) -> Self {
        Self::usage(format!("nothing is written: {fault}"))
    }
}

pub(super) fn built(
    tools: &ProblemTools<'_>,
    examples: Vec<Example>,
    cases: &[Case],
) -> Result<Vec<(Example, Submission)>> {
    let specs = examples.iter().map(|example| &example.spec);
    let submissions = Submission::build_all(tools.context, tools.problem, specs, &tools.problem.secrets(cases))?;
    Ok(examples.into_iter().zip(submissions).collect())
}

/// Runs each for as long as its verdict or its score is open. One that does not do what is expected of it is `at_fault`.
pub(super) fn judge(
    tools: &ProblemTools<'_>,
    all: Vec<(Example, Submission)>,
    cases: Vec<Case>,
    at_fault: fn(String, Box<Breach>) -> ExportFault,
) -> Result<Vec<Judged>> {
    let (examples, mut submissions): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    for (example, submission) in examples.iter().zip(&mut submissions) {
        let is_about_all = example.rules.iter().all(|rule| rule.cases.is_none());
        (submission.fail_fast, submission.skips_lost_cases) =
            (is_about_all && tools.problem.groups.is_none(), is_about_all);
    }
    let runs = judge_all(tools, &submissions, &Suite::whole(cases), &mut |_: Event<'_>| {})?;
    let judged = |((example, submission), run): ((Example, Submission), RunResult)| match SubmissionResult::new(
        tools,
        &example,
        &submission,
        &run,
    )
    .fault()
    {
        Some(breach) if run.verdict.is_some() => Err(at_fault(run.submission, Box::new(breach)).into()),
        _ => Ok(Judged { example, run }),
    };
    examples.into_iter().zip(submissions).zip(runs).map(judged).collect()
}

impl Sources<'_> {
    /// Reads the package in `root` as any other, and holds it to the problem.
    pub(super) fn prove(&self, own: &ProblemTools<'_>, root: &Path) -> Result<()> {
        let languages = own.context.builder.languages();
        let package = Problem::read_back(&own.problem.name, root, languages)?;
        let (tools, cases) = (ProblemTools::build(own.context, &package)?, package.stored_inputs()?);
        self.check_inputs(&tools, &cases)?;
        if package.interactor.is_none() {
            self.check_outputs(own, &tools, &cases)?;
        }
        let submissions = built(&tools, package.examples(languages)?, &cases)?;
        let again = judge(&tools, submissions, cases, ExportFault::Misfiled)?;
        for (path, Judged { run, .. }) in &self.submissions {
            let Some(other) =
                again.iter().map(|own| &own.run).find(|own| own.submission == *path && own.verdict.is_some())
            else {
                return Err(ExportFault::Lost(run.submission.clone()).into());
            };
            self.compare(run, other, &package)?;
        }
        Ok(())
    }

    fn check_inputs(&self, tools: &ProblemTools<'_>, cases: &[Case]) -> Result<()> {
        let check = |validators: &mut Validators<'_>, case: &Case| {
            let Some(objection) = validators.objection_to(&tools.problem.load_case(case)?.0)? else { return Ok(()) };
            let path = self.cases[&case.name].input.clone();
            Err(ExportFault::Invalid(Box::new(InvalidInput { path, objection })).into())
        };
        parallel::map(tools.context.jobs, cases.iter(), || Validators::new(tools), check).map(drop)
    }

    /// Tries a right output and an empty one, which shows a broken validator where there are no submissions.
    fn check_outputs(&self, own: &ProblemTools<'_>, tools: &ProblemTools<'_>, cases: &[Case]) -> Result<()> {
        let (mut before, mut after) = (OutputChecker::new(own), OutputChecker::new(tools));
        for case in cases.iter().step_by(cases.len().div_ceil(CHECKER_CASES)) {
            let source = self.cases[&case.name];
            let (data, written) = (own.problem.load_case(source)?.0, tools.problem.load_case(case)?.0);
            for (what, output) in
                [("the answer", data.answer.clone().unwrap_or_default()), ("an empty output", Blob::default())]
            {
                let here = CaseResult::new(&source.name, &before.check(&data, &output)?);
                let there = CaseResult::new(&case.name, &after.check(&written, &output)?);
                differ(what, &here, &there, tools.problem).map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }

    fn compare(&self, run: &RunResult, other: &RunResult, package: &Problem) -> Result<()> {
        let results: HashMap<&str, &CaseResult> = run.cases.iter().map(|case| (&*case.name, case)).collect();
        for there in &other.cases {
            let here = results.get(&*self.cases[&there.name].name);
            here.and_then(|here| differ(&run.submission, here, there, package)).map_or(Ok(()), Err)?;
        }
        let points = |run: &RunResult| run.scores.as_ref().map_or(0.0, |scores| scores.whole.points);
        if (points(run) - points(other)).abs() > ROUNDING {
            let (what, here, there) = (run.submission.clone(), points(run), points(other));
            return Err(ExportFault::OtherScore { what, here, there }.into());
        }
        Ok(())
    }
}

/// Part of a case's score is told by the whole score, since the format has no verdict for it. Nor does one case decide
/// where a limit on time or memory is at stake.
fn differ(what: &str, here: &CaseResult, there: &CaseResult, package: &Problem) -> Option<ExportFault> {
    let is_open =
        |case: &CaseResult| matches!(case.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::Unsure);
    let is_partial = here.verdict == Verdict::WrongAnswer && here.score.is_some() && package.groups.is_some();
    let is_alike = ExpectedVerdict::of(here.verdict) == ExpectedVerdict::of(there.verdict)
        || is_open(here)
        || is_open(there)
        || (is_partial && there.verdict != Verdict::JuryError);
    (!is_alike).then(|| ExportFault::OtherVerdict {
        what: what.to_owned(),
        case: here.name.clone(),
        here: here.verdict,
        there: Box::new(there.clone()),
    })
}
