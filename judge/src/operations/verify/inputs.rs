//! The checks on the inputs: that they are valid, that none repeats, and that they reach the bounds.

use std::collections::HashMap;

use gavel_generator::Spec;

use super::Verifier;
use crate::base::blob::Digest;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::{Answer, Memo, ProblemTools, Validators};
use crate::model::event::Activity;
use crate::model::{Case, CaseData, Finding, InvalidInput, Objection, Skipped};
use crate::problem::store::Reading;

/// Two cases are the same if these are: the input, and the submission's arguments.
type Identity = (Digest, Vec<String>);

impl Verifier<'_> {
    pub(super) fn check_inputs(&mut self) -> Result<()> {
        let (tools, problem, cases) = (self.tools, self.tools.problem, &self.suite.cases);
        let memo = self.memo;
        self.events.activity(Activity::Validating);
        let examined = parallel::map(
            tools.context.jobs,
            cases.iter(),
            || Validators::new(tools),
            |validators, case| examine(tools, memo, validators, case),
        )?;
        let (invalid, identities): (Vec<_>, Vec<_>) = examined.into_iter().unzip();
        self.report(if problem.can_validate() {
            Finding::Inputs { invalid: invalid.into_iter().flatten().collect() }
        } else {
            Finding::Skipped(Skipped::Inputs)
        });

        let mut first_with: HashMap<_, &Case> = HashMap::new();
        let by_group = problem.groups.is_some() && problem.verify_rules.groups_repeat_inputs;
        let repeats = cases.iter().zip(identities).filter_map(|(case, identity)| {
            // A subtask may need the input of a case that gives no points.
            let place = (case.input.parent().filter(|_| by_group), self.pointless.contains(&case.name));
            let first = *first_with.entry((identity, place)).or_insert(case);
            (first.name != case.name).then(|| (case.name.clone(), first.name.clone()))
        });
        let repeats = repeats.collect();
        self.report(Finding::Duplicates { repeats, severity: problem.verify_rules.duplicates });

        if let Some(description) = &problem.description {
            let read = |case: &Case| match problem.read_input(&problem.read_file(&case.input).ok()?) {
                Ok(Reading::Valid(input)) => Some(input),
                _ => None,
            };
            self.report(Finding::Bounds {
                unreached: description.unreached_bounds(&mut cases.iter().filter_map(read)),
            });
        }
        Ok(())
    }
}

/// Here an input is held to its very spaces and line breaks.
fn examine(
    tools: &ProblemTools<'_>,
    memo: &Memo,
    validators: &mut Validators<'_>,
    case: &Case,
) -> Result<(Option<InvalidInput>, Identity)> {
    let problem = tools.problem;
    let data = CaseData { input: problem.read_file(&case.input)?, answer: None, options: case.options.clone() };
    let scripts = &problem.validator_scripts;
    let key = memo.key(tools, &tools.validators, case, ("input", scripts)).filter(|_| problem.has_validators());
    let refusal = memo.unless_it_held(key, || validators.objection_to(&data))?;
    let objection = match (problem.validate_input(&data.input)?, refusal) {
        (Reading::Invalid(error), _) => Some(Objection::Description(error)),
        (Reading::Valid(_), None)
            if case.has_answer && problem.description.as_ref().is_some_and(Spec::has_discards) =>
        {
            Answer::Given(problem.load_answer(case)?).discarded_by(problem).map(Objection::Discarded)
        }
        (Reading::Valid(_) | Reading::Undescribed, objection) => objection,
    };
    let args = case.options.as_ref().unwrap_or(&problem.options).args.clone();
    let invalid = objection.map(|objection| InvalidInput { path: case.input.clone(), objection });
    Ok((invalid, (problem.load_input(&case.input)?.input.digest()?, args)))
}
