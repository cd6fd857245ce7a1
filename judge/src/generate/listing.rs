//! The cases that judge.toml lists, made one at a time.

use std::collections::HashSet;
use std::path::Path;

use gavel_generator::Spec;

use crate::base::blob::{Blob, Digest};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::build::{Program, Role};
use crate::check::{ProblemTools, ReferenceRunner};
use crate::model::{Batch, BatchInputs, Case, Problem};
use crate::search::{InputMaker, InputSource};

/// A subtask's batches keep to its bounds.
pub(super) fn source_of(tools: &ProblemTools<'_>, root: &Path, batch: &Batch) -> Result<InputSource> {
    let (options, set) = match &batch.inputs {
        BatchInputs::Seeded { options, set, .. } => (options, set),
        BatchInputs::Calls { generator, .. } => {
            return Ok(InputSource::Generator(
                Box::new(tools.context.builder.helper(generator, Role::Generator)?),
                Vec::new(),
            ));
        }
    };
    let problem = Problem { description: tools.problem.description_in(&batch.group), ..tools.problem.clone() };
    let Some(source) = InputSource::of(&tools.about(&problem), options, set)? else {
        let description = shown(&root.join("input.spec"));
        refuse!("{} lists cases to generate, but has no {description} and no `generator`", tools.problem.name);
    };
    Ok(source)
}

/// What listing the batches has met so far.
pub(super) struct Listed {
    pub seen: HashSet<Digest>,
    /// The first warning that a case could not be made as large as it was to be.
    pub shortfall: Option<String>,
}

/// The inputs of a batch. Of a seed's, they are the first that are new, and that the `reference` gives no cause to discard.
pub(super) fn cases_of<'a>(
    tools: &'a ProblemTools<'a>,
    root: &'a Path,
    (batch, source): (&'a Batch, &'a InputSource),
    reference: Option<&Program>,
    listed: &'a mut Listed,
) -> impl Iterator<Item = Result<(Case, Blob)>> + Send + use<'a> {
    let has_discards = tools.problem.description.as_ref().is_some_and(Spec::has_discards);
    let mut reference = reference.filter(|_| has_discards).map(|reference| ReferenceRunner::new(tools, reference));
    let mut maker = InputMaker::new(source, tools);
    let mut new_input = move |index| {
        tools.context.cancel.check()?;
        if let (BatchInputs::Calls { calls, first, .. }, InputSource::Generator(program, _)) = (&batch.inputs, source) {
            let input = maker.call(program, &calls[index as usize])?.input;
            listed.seen.insert(input.digest()?);
            return Ok(Some((case_of(root, batch, *first as u64 + index), input)));
        }
        let BatchInputs::Seeded { seed, .. } = batch.inputs else { return Ok(None) };
        let Some(fresh) = maker.make(seed, index)? else { return Ok(None) };
        listed.shortfall = listed.shortfall.take().or(fresh.shortfall);
        if !listed.seen.insert(fresh.input.digest()?) {
            return Ok(None);
        }
        let answer = reference.as_mut().map(|reference| reference.answer(&fresh.input)).transpose()?;
        let is_valid = answer.is_none_or(|answer| answer.discarded_by(tools.problem).is_none());
        Ok(is_valid.then(|| (case_of(root, batch, index), fresh.input)))
    };
    (0..batch.count() as u64 * 10 + 100).filter_map(move |index| new_input(index).transpose()).take(batch.count())
}

fn case_of(root: &Path, batch: &Batch, index: u64) -> Case {
    let name = format!("{}/{}-{index:03}", batch.group, batch.label);
    let (input, answer) = (root.join(format!("{name}.in")), root.join(format!("{name}.ans")));
    Case { name, has_answer: answer.exists(), input, answer, is_linked: false, options: None }
}
