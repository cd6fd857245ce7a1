//! Showing what a program prints for the inputs that have no answer yet.

use super::Submission;
use crate::base::error::Result;
use crate::check::{CaseRunner, ProblemTools};
use crate::model::event::{Event, EventSink};
use crate::model::{Case, CaseData, CaseResult, Evidence};

/// More would not be read.
const MOST_SHOWN: usize = 5;

pub(super) fn show(
    tools: &ProblemTools<'_>,
    submission: &Submission,
    cases: &[Case],
    events: &mut dyn EventSink,
) -> Result<()> {
    let Some(program) = submission.program() else { return Ok(()) };
    let mut runner = CaseRunner::new(tools, program);
    for case in cases.iter().take(MOST_SHOWN) {
        let data = CaseData { answer: None, ..tools.problem.load_case(case)?.0 };
        let judgement = runner.judge_once(&data)?;
        let evidence = Evidence { input_file: Some(case.input.clone()), ..Evidence::new(&data.input, &judgement) };
        let result = CaseResult { evidence: Some(Box::new(evidence)), ..CaseResult::new(&case.name, &judgement) };
        events.emit(Event::Unanswered { submission: &submission.name, case: &result, output: &judgement.output });
    }
    Ok(())
}
