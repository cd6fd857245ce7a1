//! Each test of a file, run by itself. It gets the same answer as among the others, unless something is left over.

use gavel_generator::{Input, Rows, Spec};

use super::trial::{Tally, Trial, text};
use super::{Ask, Cause, Oracle, Prepared, REFERENCE, Reply, Rule};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::search::{Counterexample, FreshInput, NoAnswer, Search};

pub(crate) const ALONE: Oracle = Oracle { name: "alone", share: 20, prepare, ..REFERENCE };

/// A file with more would take too many runs.
const MOST_ROWS: usize = 30;
const TRIED_INPUTS: usize = 24;

struct Alone {
    description: Spec,
    rows: Rows,
    /// If not, they may be queries that depend on each other.
    are_tests: bool,
}

fn prepare(search: &Search<'_>) -> Option<Prepared> {
    let problem = search.tools.problem;
    let description = problem.description.clone().filter(|_| search.compares_outputs())?;
    let rows = description.last_rows()?;
    let alone = Alone { are_tests: problem.tests_for_certain().is_some(), description, rows };

    let mut trial = Trial::new(search);
    let (samples, inputs) = (trial.samples(), trial.small_inputs(TRIED_INPUTS));
    let mut tally = |all: &mut dyn Iterator<Item = (Blob, Option<Blob>)>| {
        let mut tally = Tally::default();
        for (input, answer) in all.filter(|(input, _)| alone.parts(input).is_some_and(|parts| parts.len() > 1)) {
            let apart = alone.answer(&input, &mut |part| Ok(trial.output(part.clone()).ok_or(NoAnswer::NotAsked)));
            if let (Ok(Ok(apart)), Some(together)) = (apart, answer.or_else(|| trial.output(input))) {
                tally.add(together.is_blank() || trial.differ(&together, &apart));
            }
        }
        tally
    };
    let on_samples = tally(&mut samples.into_iter().map(|(input, answer)| (input, Some(answer))));
    let mut on_others = || tally(&mut inputs.iter().map(|input| (input.text().into(), None)));
    let holds = match (on_samples, alone.are_tests) {
        (Tally { broken: 1.., .. }, _) => false,
        (Tally { kept: 1.., .. }, true) => true,
        (_, true) => on_others().kept > 0,
        (Tally { kept, .. }, false) => kept > 0 && on_others().is_usual(8),
    };
    holds.then(|| Prepared::with(alone))
}

impl Alone {
    /// An input for each of its rows, if there are not too many.
    fn parts(&self, input: &Blob) -> Option<Vec<Input>> {
        let input = self.description.read(&text(input)).ok()?;
        let count = Some(self.rows.count(&input)).filter(|&count| count <= MOST_ROWS)?;
        (0..count).map(|row| self.rows.only(&input, row..row + 1)).collect()
    }

    /// The number of the first row whose output alone is not what comes next in `together`.
    fn first_different(&self, trial: &mut Trial<'_>, input: &Blob, together: &str) -> Option<usize> {
        let mut words = together.split_whitespace();
        for (part, number) in self.parts(input)?.into_iter().zip(1..) {
            let alone = trial.output(part.text())?;
            let among_others: Vec<&str> = words.by_ref().take(text(&alone).split_whitespace().count()).collect();
            if trial.differ(&alone, &among_others.join(" ").as_str().into()) {
                return Some(number);
            }
        }
        None
    }
}

impl Rule for Alone {
    fn wants(&self, fresh: &FreshInput, _: &Blob) -> bool {
        fresh.typed.as_ref().is_some_and(|input| (2..=MOST_ROWS).contains(&self.rows.count(input)))
    }

    fn answer(&self, input: &Blob, ask: Ask<'_>) -> Result<Reply> {
        let Some(parts) = self.parts(input).filter(|parts| !parts.is_empty()) else {
            return Ok(Err(NoAnswer::NotAsked));
        };
        let mut all = String::new();
        for part in parts {
            match ask(&part.text().into())? {
                Ok(output) => all.extend(text(&output).lines().flat_map(|line| [line, "\n"])),
                missing => return Ok(missing),
            }
        }
        Ok(Ok(all.as_str().into()))
    }

    fn is_certain(&self) -> bool {
        self.are_tests
    }

    fn cause(&self, search: &Search<'_>, found: &Counterexample) -> Result<Cause> {
        let number = self.first_different(&mut Trial::new(search), &found.data.input, &text(&found.judgement.output));
        let noun = if self.are_tests { "test" } else { "query" };
        let which = number.map_or(format!("a {noun}"), |number| format!("{noun} {number}"));
        let words = format!("{which} of this input gets another answer when it is run alone");
        Ok(Cause { words, labels: Some(["alone", "together"]), is_answer_right: true, ..Cause::default() })
    }
}
