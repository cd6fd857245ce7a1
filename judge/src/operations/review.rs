//! Which proposed answers can be accepted.

use crate::base::error::{Result, refuse};
use crate::base::parallel;
use crate::build::context::Context;
use crate::check::{Answer, ProblemTools, ReferenceRunner, build_reference};
use crate::model::event::{EventSink, Warning};
use crate::model::{Case, Problem};
use crate::problem::store::{proposals, read_raw};

/// The cases with a proposal, whoever made it.
pub(crate) fn proposed(problem: &Problem, events: &mut dyn EventSink) -> Result<Vec<Case>> {
    proposals::pending(problem, events)
}

/// Those of `cases` whose proposal is what the reference prints now. The other proposals are removed:
/// they come from another program, or from an earlier state of this one.
pub(crate) fn confirmed(
    context: &Context,
    problem: &Problem,
    cases: Vec<Case>,
    events: &mut dyn EventSink,
) -> Result<Vec<Case>> {
    if cases.is_empty() {
        return Ok(cases);
    }
    let Some(reference) = build_reference(context, problem)? else {
        refuse!(
            "{} has no reference to confirm its proposals; pass the --reference that made them, or --reject",
            problem.name
        );
    };
    let tools = ProblemTools::build(context, problem)?;
    let holds = parallel::map(
        context.jobs,
        cases.iter(),
        || ReferenceRunner::cold(&tools, &reference),
        |runner, case| {
            let proposal = read_raw(&case.proposal())?;
            let answer = runner.answer(&problem.load_input(&case.input)?.input)?;
            Ok(matches!(answer, Answer::Given(output) if output.is_same_as(&proposal)))
        },
    )?;
    let (kept, outdated): (Vec<_>, Vec<_>) = cases.into_iter().zip(holds).partition(|(_, holds)| *holds);
    for (case, _) in outdated {
        events.warn(Warning::ForeignProposal(case.proposal()));
        case.reject_proposal()?;
    }
    Ok(kept.into_iter().map(|(case, _)| case).collect())
}
