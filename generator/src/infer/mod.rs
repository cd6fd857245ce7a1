//! Guesses a description from samples and, if there is one, a statement.
//!
//! `layout` finds the layouts that read the samples. `statement` and `claims` read the statement. `naming` picks
//! the layout that its names fit best, and `draft` adds each bound and promise that the samples keep to.

mod claims;
mod draft;
mod layout;
mod naming;
mod pattern;
mod statement;
mod term;

use std::fmt;

use claims::Claims;
pub use claims::{Leeway, LeewayKind};
use draft::{Draft, Habit};
use layout::{Layout, Sample};
pub use statement::Statement;

use crate::{GuessError, Spec};

/// What errors call a guessed description.
const ORIGIN: &str = "the guessed description";
/// The smallest samples are used, up to so many and up to so many bytes in all.
const MOST_SAMPLES: usize = 8;
const MOST_BYTES: usize = 64_000;
const ENOUGH_BYTES: usize = 4000;

/// A description that was guessed, and what is in doubt about it.
///
/// ```
/// use gavel_generator::{Guess, Statement};
///
/// let statement = Statement::parse(
///     "Input\nThe first line has $n$ ($1 \\le n \\le 10^5$). The next has $n$ distinct integers $h_i$ ($0 < h_i < 1000$).",
/// )?;
/// let guess = Guess::new(&["3\n10 7 300\n"], Some(&statement))?;
/// assert_eq!(guess.spec().to_string(), "n: 1..1e5; h[n]: 1..999 distinct");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guess {
    spec: Spec,
    text: String,
    doubts: Vec<Doubt>,
    habits: Vec<Habit>,
    cautious: Option<Spec>,
    samples: usize,
}

/// A reason why a guess may allow inputs that the problem does not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The statement is not about these samples, and was left aside.
    Mismatch,
    /// This sentence constrains the input in a way that the description lacks.
    NotUnderstood(String),
    /// A sample breaks this sentence, so it was left out.
    Contradicted(String),
    /// This condition is in the statement, but no input that meets it could be drawn.
    GivenUp(String),
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Doubt::Mismatch => write!(formatter, "the statement does not match the samples, so it is not used"),
            Doubt::NotUnderstood(quote) => write!(formatter, "not understood: \"{quote}\""),
            Doubt::Contradicted(quote) => write!(formatter, "left out, as a sample breaks it: \"{quote}\""),
            Doubt::GivenUp(condition) => write!(formatter, "left out, as no such input could be drawn: {condition}"),
        }
    }
}

impl Guess {
    /// Guesses from the inputs of the samples. It reads each that it uses; of many or large ones, it uses the smallest.
    pub fn new(samples: &[impl AsRef<str>], statement: Option<&Statement>) -> Result<Guess, GuessError> {
        if statement.is_some_and(Statement::is_interactive) {
            return Err(GuessError::Interactive);
        }
        let texts = smallest(samples)?;
        let claims = statement.map(|statement| Claims::new(&statement.sentences)).unwrap_or_default();
        match Guess::with(&texts, &claims) {
            Err(Failure::Mismatch) => {
                let mut guess = Guess::new(samples, None)?;
                guess.text = format!("# {}\n{}", Doubt::Mismatch, guess.text);
                guess.doubts.push(Doubt::Mismatch);
                Ok(guess)
            }
            Err(Failure::NoLayout { start }) => Err(GuessError::NoLayout { start }),
            Ok(guess) => Ok(guess),
        }
    }

    fn with(texts: &[&str], claims: &Claims) -> Result<Guess, Failure> {
        let samples: Vec<_> = texts.iter().map(|text| Sample::new(text)).collect();
        let layouts = layout::layouts(&samples, &claims.templates());
        let no_layout = || Failure::NoLayout { start: first_lines(texts) };
        let (layout, naming) =
            naming::choose(layouts, claims).filter(|(layout, _)| !layout.is_shapeless()).ok_or_else(no_layout)?;
        let mut draft = Draft::new(&layout, texts, &naming, claims);
        let reading = draft.read(claims, &naming);
        if naming.is_mismatch(&layout, claims, reading.broken.len()) {
            return Err(Failure::Mismatch);
        }
        let quote = |&sentence: &usize| shortened(&claims.sentences[sentence].quote);
        let mut doubts: Vec<_> = reading.broken.iter().map(quote).map(Doubt::Contradicted).collect();
        doubts.extend(reading.not_understood(claims).iter().map(quote).map(Doubt::NotUnderstood));
        let kept_in_mind = draft.observe(&reading, !doubts.is_empty());
        doubts.extend(draft.make_usable().into_iter().map(Doubt::GivenUp));
        doubts.truncate(20);
        let text = doubts.iter().fold(draft.write(), |text, doubt| format!("{text}# {doubt}\n"));
        let spec = draft.spec().ok_or_else(no_layout)?;
        let habits = draft.habits(kept_in_mind);
        let cautious = draft.with_habits(&habits.iter().collect::<Vec<_>>());
        Ok(Guess { spec, text, doubts, habits, cautious, samples: texts.len() })
    }

    /// The description.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The description as a file has it. Its comments say where each bound comes from, and give the doubts.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What of the statement the description lacks.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// How many samples it was made from.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// The description narrowed to what all samples have in common, if they have more in common than it says.
    pub fn cautious(&self) -> Option<&Spec> {
        self.cautious.as_ref()
    }

    /// What all samples have in common and this input lacks, such as `l <= r` or `A is sorted`.
    pub fn departures(&self, input: &str) -> Vec<&str> {
        let departs = |habit: &&Habit| self.spec.read(input).is_ok() && habit.spec.read(input).is_err();
        self.habits.iter().filter(departs).map(|habit| habit.in_words.as_str()).collect()
    }
}

enum Failure {
    Mismatch,
    NoLayout { start: String },
}

fn smallest(samples: &[impl AsRef<str>]) -> Result<Vec<&str>, GuessError> {
    let mut texts: Vec<_> = samples.iter().map(AsRef::as_ref).filter(|text| !text.trim().is_empty()).collect();
    texts.sort_by_key(|text| text.len());
    match texts.first() {
        None => return Err(GuessError::NoSamples),
        Some(text) if text.len() > MOST_BYTES => return Err(GuessError::TooLarge),
        Some(_) => {}
    }
    let totals = texts.iter().scan(0, |total, text| Some(*total += text.len()).map(|()| *total));
    texts.truncate(totals.take(MOST_SAMPLES).filter(|&total| total <= ENOUGH_BYTES).count().max(1));
    Ok(texts)
}

/// A description of as many of the first lines as have a layout, with a comment on the rest.
fn first_lines(texts: &[&str]) -> String {
    let describe = |count: usize| {
        let starts: Vec<String> =
            texts.iter().map(|text| text.lines().take(count).flat_map(|line| [line, "\n"]).collect()).collect();
        let starts: Vec<&str> = starts.iter().map(String::as_str).collect();
        let samples: Vec<_> = starts.iter().map(|text| Sample::new(text)).collect();
        let layout: Layout = layout::layouts(&samples, &[]).into_iter().find(|layout| !layout.is_shapeless())?;
        let draft = Draft::new(&layout, &starts, &naming::Naming::default(), &Claims::default());
        Some(format!(
            "{}# This is the start of each sample, up to line {count}. Describe the rest here.\n",
            draft.write()
        ))
    };
    (1..=3)
        .rev()
        .find_map(describe)
        .unwrap_or_else(|| "# Describe the input here, as in `N: 1..100; A[N]: 1..1e9`.\n".to_owned())
}

fn shortened(quote: &str) -> String {
    const LONGEST: usize = 200;
    if quote.chars().nth(LONGEST).is_some() {
        quote.chars().take(LONGEST).chain("...".chars()).collect()
    } else {
        quote.to_owned()
    }
}
