//! The cases that judge.toml lists: those on disk that stay, and those that are still to be made.

use std::collections::HashSet;
use std::path::Path;

use gavel_generator::{Edition, Spec};

use super::record::{self, Origin, Record};
use crate::base::blob::{Blob, Digest};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::build::{Program, Role};
use crate::check::{ProblemTools, ReferenceRunner};
use crate::model::{Batch, BatchInputs, Case, Problem};
use crate::search::{InputMaker, InputSource};

/// One batch, and what there is of it already.
pub(super) struct Listing<'a> {
    pub batch: &'a Batch,
    tools: &'a ProblemTools<'a>,
    root: &'a Path,
    source: InputSource,
    /// That of an input that is made now.
    pub origin: Origin,
    /// The cases that stay as they are, whichever edition drew them.
    pub kept: Vec<(Case, Origin)>,
    /// Whether it has cases from before the batch or its description changed.
    pub has_changed: bool,
}

/// What listing the batches has met so far.
pub(super) struct Listed {
    pub seen: HashSet<Digest>,
    /// The first warning that a case could not be made as large as it was to be.
    pub shortfall: Option<String>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(tools: &'a ProblemTools<'a>, root: &'a Path, batch: &'a Batch) -> Result<Self> {
        let source = match &batch.inputs {
            BatchInputs::Calls { generator, .. } => {
                InputSource::Generator(Box::new(tools.context.builder.helper(generator, Role::Generator)?), Vec::new())
            }
            BatchInputs::Seeded { options, set, .. } => {
                // A subtask's batches keep to its bounds.
                let description = tools.problem.description_in(&batch.group);
                let problem = Problem { description, ..tools.problem.clone() };
                let Some(source) = InputSource::of(&tools.about(&problem), options, set)? else {
                    let (name, description) = (&problem.name, shown(&root.join("input.spec")));
                    refuse!("{name} lists cases to generate, but has no {description} and no `generator`");
                };
                source
            }
        };
        // The seed and the style are in a case's name. A generator is simply run again.
        let recipe = match &source {
            InputSource::Description(description, _) => {
                let settings: Vec<&str> = description.settings().collect();
                record::digest(&format!("{description}\n{}", settings.join("\n")).as_str().into())?
            }
            InputSource::Generator(..) => "generator".to_owned(),
        };
        let origin = Origin { recipe: Some(recipe), edition: Some(Edition::NEWEST.number()) };
        Ok(Self { batch, tools, root, source, origin, kept: Vec::new(), has_changed: false })
    }

    /// Whether its inputs come from a description.
    pub(super) fn is_drawn(&self) -> bool {
        matches!(self.source, InputSource::Description(..))
    }

    /// Which of the batch's cases has this name, if any.
    pub(super) fn index_of(&self, name: &str) -> Option<u64> {
        name.rsplit_once('-')?.1.parse().ok().filter(|&index| self.name_of(index) == name)
    }

    /// Where no recipe was recorded, a case stays if the description allows it.
    pub(super) fn keep(&mut self, stored: &[Case], record: &Record, listed: &mut Listed) -> Result<()> {
        let (problem, InputSource::Description(description, _)) = (self.tools.problem, &self.source) else {
            return Ok(());
        };
        let is_recorded = record.entries.keys().any(|name| self.index_of(name).is_some());
        let mut named: Vec<_> = stored.iter().filter_map(|case| Some((self.index_of(&case.name)?, case))).collect();
        named.sort_by_key(|(index, _)| *index);
        for (_, case) in named {
            let Some(origin) = record.origin(problem, case).cloned().or((!is_recorded).then(Origin::default)) else {
                continue;
            };
            let input = problem.load_input(&case.input)?.input;
            let is_valid = || input.to_vec().is_ok_and(|own| description.read(&String::from_utf8_lossy(&own)).is_ok());
            if !(origin.recipe == self.origin.recipe || origin.recipe.is_none() && is_valid()) {
                self.has_changed = true;
            } else if self.kept.len() < self.batch.count()
                && (listed.seen.insert(input.digest()?) || !origin.is_current())
            {
                self.kept.push((case.clone(), Origin { recipe: self.origin.recipe.clone(), ..origin }));
            }
        }
        Ok(())
    }

    /// The inputs that it lacks. Of a seed's, they are the first that are new, and that the `reference` gives no
    /// cause to discard.
    pub(super) fn rest<'s>(
        &'s self,
        reference: Option<&Program>,
        listed: &'s mut Listed,
    ) -> impl Iterator<Item = Result<(Case, Blob)>> + Send + use<'s> {
        let (tools, batch) = (self.tools, self.batch);
        let has_discards = tools.problem.description.as_ref().is_some_and(Spec::has_discards);
        let mut reference = reference.filter(|_| has_discards).map(|reference| ReferenceRunner::new(tools, reference));
        let mut maker = InputMaker::new(&self.source, tools);
        let mut new_input = move |index: u64| {
            tools.context.cancel.check()?;
            let seed = match &batch.inputs {
                BatchInputs::Seeded { seed, .. } => *seed,
                BatchInputs::Calls { calls, first, .. } => {
                    let input = maker.call(&calls[index as usize])?.input;
                    listed.seen.insert(input.digest()?);
                    return Ok(Some((self.case_of(*first as u64 + index), input)));
                }
            };
            let Some(fresh) = maker.make(seed, index)? else { return Ok(None) };
            listed.shortfall = listed.shortfall.take().or(fresh.shortfall);
            if !listed.seen.insert(fresh.input.digest()?) {
                return Ok(None);
            }
            let answer = reference.as_mut().map(|reference| reference.answer(&fresh.input)).transpose()?;
            let is_valid = answer.is_none_or(|answer| answer.discarded_by(tools.problem).is_none());
            Ok(is_valid.then(|| (self.case_of(index), fresh.input)))
        };
        let taken: HashSet<u64> = self.kept.iter().filter_map(|(case, _)| self.index_of(&case.name)).collect();
        let free = (0..batch.count() as u64 * 10 + 100).filter(move |index| !taken.contains(index));
        free.filter_map(move |index| new_input(index).transpose()).take(batch.count() - self.kept.len())
    }

    fn name_of(&self, index: u64) -> String {
        format!("{}/{}-{index:03}", self.batch.group, self.batch.label)
    }

    fn case_of(&self, index: u64) -> Case {
        let name = self.name_of(index);
        let (input, answer) = (self.root.join(format!("{name}.in")), self.root.join(format!("{name}.ans")));
        Case { name, has_answer: answer.exists(), input, answer, is_linked: false, options: None }
    }
}
