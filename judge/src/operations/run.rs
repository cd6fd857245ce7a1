//! Running a program once, with nothing to compare it with.

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::context::Context;
use crate::build::{Build, ProgramSpec};
use crate::check::{CaseRunner, ProblemTools, files_in_place_of_streams};
use crate::model::event::{Activity, Event, EventSink};
use crate::model::{CaseData, Judgement, Note, Problem};
use crate::operations::suite::{Submission, warn_about_host};
use crate::sandbox::Console;

pub(crate) enum Input<'a> {
    Given(Blob),
    /// For the problem's interactor, which then talks with the program.
    Hidden(Blob),
    /// The program's streams then show as it prints them.
    Typed(Console<'a>),
}

pub(crate) enum Ran {
    /// The compiler's words.
    NotCompiled(String),
    /// Any run that keeps to its limits and exits with 0 is accepted.
    Ended { input: Blob, judgement: Box<Judgement> },
}

/// The problem gives its limits and its files, and its interactor for a hidden input.
pub(crate) fn run(
    context: &Context,
    problem: &Problem,
    spec: ProgramSpec,
    input: Input<'_>,
    events: &mut dyn EventSink,
) -> Result<Ran> {
    let interactor = problem.interactor.clone().filter(|_| matches!(input, Input::Hidden(_)));
    let problem = &Problem { checker: None, interactor, validators: Vec::new(), ..problem.clone() };
    warn_about_host(context, problem, events);
    events.activity(Activity::Building);
    let submission = Submission::build(context, problem, &problem.as_submission(spec), &problem.secrets(&[]));
    submission.warn_of_assumptions(events);
    let program = match submission.build? {
        Build::Ready(program) => program,
        Build::Failed(words) => return Ok(Ran::NotCompiled(words)),
    };
    let tools = ProblemTools::build(context, problem)?;
    let mut runner = CaseRunner::new(&tools, &program);
    let (input, mut judgement) = match input {
        Input::Given(input) | Input::Hidden(input) => {
            (input.clone(), runner.judge_once(&CaseData::fresh(input, None))?)
        }
        Input::Typed(console) => {
            events.emit(Event::AwaitingInput);
            runner.judge_live(console)?
        }
    };
    if judgement.verdict.is_accepted() && judgement.output.is_empty() && problem.interactor.is_none() {
        judgement.notes.extend(files_in_place_of_streams(problem, &program).map(Note::Hint));
    }
    Ok(Ran::Ended { input, judgement: Box::new(judgement) })
}
