//! The cases that judge.toml lists, made one at a time.

use std::collections::HashSet;
use std::path::Path;

use crate::base::blob::{Blob, Digest};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::check::ProblemTools;
use crate::model::{Batch, Case};
use crate::search::{InputMaker, InputSource};

pub(super) fn source_of(tools: &ProblemTools<'_>, root: &Path, batch: &Batch) -> Result<InputSource> {
    let Some(source) = InputSource::of(tools, &batch.options, &batch.set)? else {
        let description = shown(&root.join("input.spec"));
        refuse!("{} lists cases to generate, but has no {description} and no `generator`", tools.problem.name);
    };
    Ok(source)
}

/// The first inputs of a batch that are not among those `seen`.
pub(super) fn cases_of<'a>(
    tools: &'a ProblemTools<'a>,
    root: &'a Path,
    (batch, source): (&'a Batch, &'a InputSource),
    seen: &'a mut HashSet<Digest>,
) -> impl Iterator<Item = Result<(Case, Blob)>> + Send {
    let mut maker = InputMaker::new(source, tools);
    let mut new_input = move |index| {
        tools.context.cancel.check()?;
        let Some(fresh) = maker.make(batch.seed, index)? else { return Ok(None) };
        Ok(seen.insert(fresh.input.digest()?).then(|| (case_of(root, batch, index), fresh.input)))
    };
    (0..batch.count as u64 * 10 + 100).filter_map(move |index| new_input(index).transpose()).take(batch.count)
}

fn case_of(root: &Path, batch: &Batch, index: u64) -> Case {
    let name = format!("{}/{}-{index:03}", batch.group, batch.label);
    let (input, answer) = (root.join(format!("{name}.in")), root.join(format!("{name}.ans")));
    Case { name, has_answer: answer.exists(), input, answer, is_linked: false, options: None }
}
