//! The same input in another order, reversed, turned or shifted. Many problems give it the same answer, and not all.

use std::collections::HashMap;

use gavel_generator::{Input, Spec, Symmetry};

use super::trial::{Tally, Trial, surest_description, text};
use super::{Ask, Cause, Oracle, Prepared, REFERENCE, Reply, Rule};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::check::compare::compare;
use crate::model::Comparison;
use crate::search::{Counterexample, NoAnswer, Search};

pub(crate) const SYMMETRY: Oracle = Oracle { name: "symmetry", share: 15, long_every: 32, prepare, ..REFERENCE };

const MOST_SYMMETRIES: usize = 12;
/// Each sample is put in so many orders.
const ORDERS: u64 = 3;
const TRIED_INPUTS: usize = 60;
/// On so many of them at least, a symmetry has to hold.
const LEAST_KEPT: u32 = 12;
/// An answer that comes so often is a decision, such as `No`, which says little of the inputs with another one.
const USUAL: u32 = 3;

struct Symmetries {
    description: Spec,
    comparison: Comparison,
    usable: Vec<Symmetry>,
}

fn prepare(search: &Search<'_>) -> Option<Prepared> {
    let problem = search.tools.problem;
    (search.compares_outputs() && problem.several_answers.is_none()).then_some(())?;
    let (description, mut trial) = (surest_description(problem)?.clone(), Trial::new(search));
    let read = |(input, answer): (Blob, Blob)| Some((description.read(&text(&input)).ok()?, answer));
    let samples: Vec<_> = trial.samples().into_iter().filter_map(read).collect();
    let mut usable = description.symmetries();
    usable.truncate(MOST_SYMMETRIES);
    usable.retain(|symmetry| {
        let tallies = tallies(&mut trial, symmetry, &samples, ORDERS);
        !tallies.is_empty() && tallies.values().all(|tally| tally.broken == 0)
    });
    let inputs = Some(trial.small_inputs(TRIED_INPUTS)).filter(|_| !usable.is_empty())?;
    let answered = |input: Input| trial.output(input.text()).map(|output| (input, output));
    let inputs: Vec<_> = inputs.into_iter().filter_map(answered).chain(samples).collect();
    usable.retain(|symmetry| nearly_always_holds(&tallies(&mut trial, symmetry, &inputs, 1)));
    let symmetries = Symmetries { description, comparison: problem.comparison, usable };
    (!symmetries.usable.is_empty()).then(|| Prepared::with(symmetries))
}

/// For each answer, how often the image of an input with that answer got it too.
fn tallies(
    trial: &mut Trial<'_>,
    symmetry: &Symmetry,
    inputs: &[(Input, Blob)],
    orders: u64,
) -> HashMap<String, Tally> {
    let mut tallies: HashMap<String, Tally> = HashMap::new();
    for (input, answer) in inputs {
        let mut images: Vec<_> =
            (0..orders).filter_map(|seed| symmetry.apply(input, seed)).map(Input::into_text).collect();
        images.dedup();
        for output in images.iter().filter_map(|image| trial.output(image.as_str())).collect::<Vec<_>>() {
            tallies.entry(text(answer)).or_default().add(trial.differ(answer, &output));
        }
    }
    tallies
}

/// It has to do so with the commonest answer left aside as well: nearly all inputs may have that, whatever is done to them.
fn nearly_always_holds(tallies: &HashMap<String, Tally>) -> bool {
    let mut all: Vec<Tally> = tallies.values().copied().collect();
    all.sort_by_key(|tally| (tally.kept, tally.broken));
    let sum = |all: &[Tally]| Tally {
        kept: all.iter().map(|tally| tally.kept).sum(),
        broken: all.iter().map(|tally| tally.broken).sum(),
    };
    sum(&all).is_usual(LEAST_KEPT) && sum(&all[..all.len() - 1]).is_usual(USUAL)
}

impl Symmetries {
    /// The first symmetry under which the answer changes, the image of `input`, and the output for that.
    fn broken(&self, input: &Blob, own: &Blob, ask: Ask<'_>) -> Result<Option<(&Symmetry, Blob, Blob)>> {
        let Ok(input) = self.description.read(&text(input)) else { return Ok(None) };
        for symmetry in &self.usable {
            let Some(image) = symmetry.apply(&input, 0).map(|image| Blob::from(image.text())) else { continue };
            if let Ok(output) = ask(&image)?
                && compare(own, &output, self.comparison).is_ok_and(|result| !result.is_match())
            {
                return Ok(Some((symmetry, image, output)));
            }
        }
        Ok(None)
    }
}

impl Rule for Symmetries {
    fn answer(&self, input: &Blob, ask: Ask<'_>) -> Result<Reply> {
        let own = ask(input)?;
        let other = own.as_ref().map_or(Ok(None), |own| self.broken(input, own, ask))?;
        Ok(other.map_or(own, |(.., output)| Ok(output)))
    }

    fn is_certain(&self) -> bool {
        false
    }

    fn cause(&self, search: &Search<'_>, found: &Counterexample) -> Result<Cause> {
        let mut trial = Trial::new(search);
        let ask: Ask<'_> = &mut |input| Ok(trial.output(input.clone()).ok_or(NoAnswer::NotAsked));
        let broken = self.broken(&found.data.input, &found.judgement.output, ask)?;
        let change = broken.as_ref().map_or("its values are moved".to_owned(), |(symmetry, ..)| symmetry.to_string());
        Ok(Cause {
            words: format!("the answer changes when {change}"),
            labels: Some(["changed", "as it is"]),
            other_input: broken.map(|(_, image, _)| image),
            ..Cause::default()
        })
    }
}
