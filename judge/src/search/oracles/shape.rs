//! What the statement and the samples say of every output: how many values it has, and of what kind.

use std::collections::HashSet;

use gavel_generator::{Rows, Spec};

use super::trial::{Tally, Trial, text};
use super::{Ask, Cause, Oracle, Prepared, REFERENCE, Reply, Rule, SameOutput};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::text::{clip, count};
use crate::search::{Counterexample, FreshInput, Search};

pub(crate) const SHAPE: Oracle = Oracle { name: "shape", share: 5, prepare, ..REFERENCE };

const TRIED_INPUTS: usize = 24;
/// In bytes. The whole search waits while an output is looked at, so a longer one has to wait for this oracle's turn.
const LONGEST_AT_ONCE: u64 = 16 * 1024;
/// What languages print in the place of a number that they do not have.
const NO_NUMBERS: [&str; 8] = ["nan", "-nan", "inf", "-inf", "infinity", "-infinity", "none", "null"];

struct Shape {
    demands: Vec<Demand>,
    /// The words of the task and of the samples' answers.
    known_words: HashSet<String>,
    ignores_case: bool,
    rows: Option<(Spec, Rows)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// Every number is below this one, and not negative.
    Reduced(i128),
    NotNegative,
    Integers,
    Numbers,
    /// Every word is one that the statement has.
    KnownWords,
    Values(Amount),
}

#[derive(Clone, Copy, PartialEq)]
enum Amount {
    Fixed(usize),
    /// As many as the word in this place of the input says.
    Given(usize),
    /// A line for each test or query.
    Rows,
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok() && word.ends_with(|last: char| last.is_ascii_digit() || last == '.')
}

fn prepare(search: &Search<'_>) -> Option<Prepared> {
    let (problem, mut trial) = (search.tools.problem, Trial::new(search));
    let samples: Vec<_> = trial.samples().iter().map(|(input, answer)| (text(input), text(answer))).collect();
    let words: Vec<&str> = samples.iter().flat_map(|(_, answer)| answer.split_whitespace()).collect();
    (search.compares_outputs() && !words.is_empty()).then_some(())?;
    let statement = problem.stated.as_ref().map(|stated| &stated.statement);
    let task = statement.map(|statement| statement.task_text().replace(['−', '–'], "-")).unwrap_or_default();
    let mut shape = Shape {
        demands: Vec::new(),
        known_words: HashSet::new(),
        ignores_case: problem.comparison.ignore_case,
        rows: problem.description.as_ref().and_then(|own| Some((own.clone(), own.last_rows()?))),
    };
    let in_task = task.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    shape.known_words = in_task.map(|word| shape.spelling(word)).collect();
    let is_fixed = |word: &&str| is_number(word) || (word.len() > 1 && shape.knows(word));
    let has_fixed_words = words.iter().all(is_fixed);
    shape.known_words.extend(words.contains(&"-1").then(|| "-1".to_owned()));

    let amount = shape.amount_in(&samples).filter(|_| has_fixed_words);
    let has_lone_values =
        amount.is_some() && samples.iter().all(|(_, own)| own.lines().all(|line| !line.trim().contains(' ')));
    let may_be_real =
        problem.comparison.tolerance.is_some() || ["real", "decimal", "error"].iter().any(|own| task.contains(own));
    let demands = [
        statement
            .and_then(|own| own.modulus())
            .filter(|_| has_lone_values)
            .map(|modulus| Demand::Reduced(modulus.into())),
        statement.is_some_and(|own| own.asks_for_count() && has_lone_values).then_some(Demand::NotNegative),
        (!task.is_empty() && has_fixed_words && !may_be_real).then_some(Demand::Integers),
        has_fixed_words.then_some(Demand::Numbers),
        (has_fixed_words && !words.iter().all(|word| is_number(word))).then_some(Demand::KnownWords),
        amount.map(Demand::Values),
    ];
    let answered = |input: gavel_generator::Input| Some((text(&trial.output(input.text())?), input.into_text()));
    let inputs = Trial::new(search).small_inputs(TRIED_INPUTS);
    let outputs: Vec<_> = inputs.into_iter().filter_map(answered).collect();
    // What the samples have in common may be chance. Then the program lacks it on many inputs.
    let is_no_chance = |demand: Demand| {
        let mut tally = Tally::default();
        let is_telling = |output: &str| demand != Demand::KnownWords || !output.split_whitespace().all(is_number);
        outputs
            .iter()
            .filter(|own| is_telling(&own.0))
            .for_each(|(output, input)| tally.add(shape.objection(demand, input, output).is_some()));
        matches!(demand, Demand::Reduced(_) | Demand::Numbers) || tally.kept > tally.broken
    };
    let holds = |demand: Demand| samples.iter().all(|(input, answer)| shape.objection(demand, input, answer).is_none());
    shape.demands = demands.into_iter().flatten().filter(|&demand| holds(demand) && is_no_chance(demand)).collect();
    (!shape.demands.is_empty()).then(|| Prepared::with(shape))
}

impl Shape {
    fn spelling(&self, word: &str) -> String {
        if self.ignores_case { word.to_lowercase() } else { word.to_owned() }
    }

    fn knows(&self, word: &str) -> bool {
        self.known_words.contains(&self.spelling(word))
    }

    /// How many an output should have, and how many it has.
    fn measure(&self, amount: Amount, input: &str, output: &str) -> Option<(usize, usize)> {
        let values = output.split_whitespace().count();
        Some(match amount {
            Amount::Fixed(wanted) => (wanted, values),
            Amount::Given(place) => (input.split_whitespace().nth(place)?.parse().ok()?, values),
            Amount::Rows => {
                let (description, rows) = self.rows.as_ref()?;
                (
                    rows.count(&description.read(input).ok()?),
                    output.lines().filter(|own| !own.trim().is_empty()).count(),
                )
            }
        })
    }

    /// The one way to count that fits all samples, where they are varied enough to show it.
    fn amount_in(&self, samples: &[(String, String)]) -> Option<Amount> {
        let fixed = Amount::Fixed(samples.first()?.1.split_whitespace().count());
        let fits = |amount: &Amount| {
            let measured: Option<Vec<_>> =
                samples.iter().map(|(input, own)| self.measure(*amount, input, own)).collect();
            measured.is_some_and(|all| {
                let is_shown = if *amount == fixed { all.len() > 1 } else { all.iter().any(|own| own.0 > 2) };
                is_shown && all.iter().all(|(wanted, own)| wanted == own)
            })
        };
        let all = [Amount::Rows, Amount::Given(0), Amount::Given(1), Amount::Given(2), fixed];
        let fitting: Vec<Amount> = all.into_iter().filter(fits).collect();
        // The number of tests is also the first word.
        matches!(fitting[..], [_] | [Amount::Rows, Amount::Given(_)]).then(|| fitting[0])
    }

    /// What is wrong with an output, as a sentence.
    fn objection(&self, demand: Demand, input: &str, output: &str) -> Option<String> {
        let prints = |is_wrong: &dyn Fn(&str) -> bool, but: &str| {
            let word = output.split_whitespace().find(|word| is_wrong(word) && !self.knows(word))?;
            Some(format!("it prints `{}`, but {but}", clip(word, 30)))
        };
        let is_negative = |word: &str| word.starts_with('-') && is_number(word) && word != "-0";
        match demand {
            Demand::Reduced(modulus) => {
                let is_large =
                    |word: &str| is_number(word) && word.parse::<i128>().ok().is_none_or(|own| own >= modulus);
                prints(&|word| is_negative(word) || is_large(word), &format!("answers are modulo {modulus}"))
            }
            Demand::NotNegative => prints(&is_negative, "the statement asks for a count"),
            Demand::Integers => {
                prints(&|word| is_number(word) && word.contains(['.', 'e', 'E']), "the samples' answers are integers")
            }
            Demand::Numbers => prints(&|word| NO_NUMBERS.contains(&word.to_lowercase().as_str()), "that is no number"),
            Demand::KnownWords => {
                let first = output.split_whitespace().find(|word| !is_number(word) && !self.knows(word))?;
                prints(&|word| word == first, "the statement has no such word").filter(|_| !input.contains(first))
            }
            Demand::Values(amount) => {
                let (wanted, own) = self.measure(amount, input, output)?;
                let noun = if amount == Amount::Rows { "line" } else { "value" };
                // The statement may have a word for an input that has no answer.
                let is_excused = own < wanted && own > 0 && amount != Amount::Rows && self.knows(output.trim());
                let printed = if own == 0 { "nothing".to_owned() } else { count(own, noun) };
                (own != wanted && !is_excused).then(|| {
                    format!("it prints {printed}, but by the samples this input needs {}", count(wanted, noun))
                })
            }
        }
    }

    fn first_objection(&self, input: &Blob, output: &Blob) -> Option<(Demand, String)> {
        let (input, output) = (text(input), text(output));
        self.demands.iter().find_map(|&demand| Some((demand, self.objection(demand, &input, &output)?)))
    }

    fn reduced(&self, output: &Blob, modulus: i128) -> Option<Blob> {
        let line = |word: &str| match word {
            _ if self.knows(word) => Some(format!("{word}\n")),
            _ => word.parse::<i128>().ok().map(|number| format!("{}\n", number.rem_euclid(modulus))),
        };
        text(output).split_whitespace().map(line).collect::<Option<String>>().map(|text| text.as_str().into())
    }

    /// What an output with this fault should have been, if that follows from it.
    fn mended(&self, demand: Demand, output: &Blob) -> Option<Blob> {
        if let Demand::Reduced(modulus) = demand { self.reduced(output, modulus) } else { None }
    }
}

impl Rule for Shape {
    fn wants(&self, fresh: &FreshInput, output: &Blob) -> bool {
        fresh.input.len() + output.len() > LONGEST_AT_ONCE || self.first_objection(&fresh.input, output).is_some()
    }

    /// An output of the wrong shape gets an answer that nothing matches, unless the right one can be told.
    fn answer(&self, input: &Blob, ask: Ask<'_>) -> Result<Reply> {
        Ok(ask(input)?.map(|output| match self.first_objection(input, &output) {
            Some((demand, _)) => self.mended(demand, &output).unwrap_or_else(|| "\0".into()),
            None => output,
        }))
    }

    fn cause(&self, search: &Search<'_>, found: &Counterexample) -> Result<Cause> {
        let output = &found.judgement.output;
        // Then it was another run's output that had the wrong shape.
        let Some((demand, words)) = self.first_objection(&found.data.input, output) else {
            return SameOutput.cause(search, found);
        };
        Ok(Cause { words, is_answer_right: self.mended(demand, output).is_some(), ..Cause::default() })
    }
}
