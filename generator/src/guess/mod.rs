//! Guesses a description from samples and, if there is one, a statement.
//!
//! `layout` finds the layouts that read the samples. `statement` and `claims` read the statement. `naming` picks
//! the layout that its names fit best, and `draft` adds each bound and promise that the samples keep to.

mod claims;
mod draft;
mod evidence;
mod layout;
mod naming;
mod pattern;
mod question;
mod statement;
mod term;

use std::collections::BTreeSet;
use std::fmt;

use claims::Claims;
pub use claims::{AnswerRule, AnswerRuleKind};
use draft::{Draft, Regularity, Source};
use evidence::Evidence;
use question::{Question, Unless};
pub use statement::{StatedLimits, Statement};

use crate::{GuessError, Spec};

/// What errors call a guessed description.
const ORIGIN: &str = "the guessed description";

/// A description that was guessed, and what is in doubt about it.
///
/// ```
/// use gavel_generator::{Guess, Statement};
///
/// let statement = Statement::parse(
///     r"The first line has $n$ ($1 \le n \le 10^5$). The next has $n$ distinct integers $h_i$ ($0 < h_i < 1000$).",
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
    /// Those that come from the statement.
    questions: Vec<Question>,
    regularities: Vec<Regularity>,
    cautious: Option<Spec>,
    samples: usize,
    uses_statement: bool,
    from_samples: Vec<String>,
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
    /// Guesses from the inputs of the samples. Of many or large ones, it uses the smallest.
    pub fn new(samples: &[impl AsRef<str>], statement: Option<&Statement>) -> Result<Guess, GuessError> {
        guess(&Evidence::new(samples)?, statement)
    }

    /// [`Guess::new`], but the description also reads `input`, however large that is. There need be no sample.
    /// It is an error if `input` breaks a bound of the statement that the samples keep to.
    pub fn including(
        input: &str,
        samples: &[impl AsRef<str>],
        statement: Option<&Statement>,
    ) -> Result<Guess, GuessError> {
        let refusal = match Guess::new(samples, statement) {
            Ok(guess) => match guess.spec.read(input) {
                Ok(_) => return Ok(guess),
                Err(cause) => Some((guess.doubts, cause)),
            },
            Err(GuessError::Interactive) => return Err(GuessError::Interactive),
            Err(_) => None,
        };
        let wider = guess(&Evidence::including(input, samples)?, statement)?;
        let is_against = |doubt: &&Doubt| matches!(doubt, Doubt::Contradicted(_) | Doubt::Mismatch);
        match refusal.filter(|(known, _)| wider.doubts.iter().filter(is_against).any(|doubt| !known.contains(doubt))) {
            Some((_, cause)) => Err(GuessError::InvalidInput(cause.to_string())),
            None => Ok(wider),
        }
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

    /// Whether any bound or promise in it is the statement's.
    pub fn uses_statement(&self) -> bool {
        self.uses_statement
    }

    /// Its parts that only the samples speak for, such as "upper bound of N".
    pub fn from_samples(&self) -> &[String] {
        &self.from_samples
    }

    /// How many samples it was made from.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// The description narrowed to inputs that raise no [question](Guess::question_about), as far as a description
    /// can be. There is none if that narrows nothing. It need not read the samples.
    pub fn cautious(&self) -> Option<&Spec> {
        self.cautious.as_ref()
    }

    /// What has to be settled before this input is taken for valid, as one question. There is none if nothing
    /// that is known casts doubt on the input.
    pub fn question_about(&self, input: &str) -> Option<String> {
        if let Err(cause) = self.spec.read(input) {
            return Some(format!(
                "is this input valid, although the guess refuses it ({})?",
                shortened(&cause.to_string())
            ));
        }
        let unread = self.questions.iter().find(|question| question.applies_to(input));
        let unlike = || self.regularities.iter().find(|regularity| regularity.spec.read(input).is_err());
        unread.map(|question| question.text.clone()).or_else(|| {
            unlike().map(|shared| format!("in every sample, {}; may an input break that?", shared.in_words))
        })
    }

    /// What all samples have in common and this input lacks, such as `l <= r` or `A is sorted`.
    pub fn departures(&self, input: &str) -> Vec<&str> {
        let departs = |regularity: &&Regularity| self.spec.read(input).is_ok() && regularity.spec.read(input).is_err();
        self.regularities.iter().filter(departs).map(|regularity| regularity.in_words.as_str()).collect()
    }
}

fn guess(evidence: &Evidence, statement: Option<&Statement>) -> Result<Guess, GuessError> {
    if statement.is_some_and(Statement::is_interactive) {
        return Err(GuessError::Interactive);
    }
    let claims = statement.map(|statement| Claims::new(&statement.sentences)).unwrap_or_default();
    let no_layout = || GuessError::NoLayout { start: describe_start(evidence) };
    let (layout, naming) = evidence.layout(&claims).ok_or_else(no_layout)?;
    let mut draft = Draft::new(&layout, evidence, &naming, &claims);
    let reading = draft.read(&claims, &naming);
    let misfit = naming.misfit(&layout, &claims, reading.broken.len());
    if statement.is_some_and(|statement| evidence.is_foreign(statement, &layout, misfit)) {
        let alone = guess(evidence, None)?;
        return Ok(Guess {
            text: format!("{}# {}\n", alone.text, Doubt::Mismatch),
            doubts: vec![Doubt::Mismatch],
            questions: vec![Question::always(
                "the statement does not match the samples; does the problem allow this input?",
            )],
            ..alone
        });
    }
    let quote = |&sentence: &usize| shortened(&claims.sentences[sentence].quote);
    let missed = reading.missed(&claims);
    let unread: BTreeSet<_> = missed.iter().chain(reading.guards.keys()).collect();
    let mut doubts: Vec<_> = reading.broken.iter().map(quote).map(Doubt::Contradicted).collect();
    doubts.extend(unread.into_iter().map(quote).map(Doubt::NotUnderstood));
    let about = |number: &usize| Question::about(&claims.sentences[*number], &quote(number));
    let mut questions: Vec<_> = missed.iter().chain(&reading.broken).map(about).collect();
    if statement.is_some_and(Statement::is_in_another_language) {
        questions.push(Question::always("only the statement's formulas were read; do its words allow this input?"));
    }
    let is_in_doubt = questions.iter().any(|question| matches!(question.unless, Unless::Never));
    let candidates = draft.observe(is_in_doubt, claims.is_formal());
    for (condition, strict) in draft.make_usable() {
        questions.push(Question::keeps_to(&condition, strict.map_or(Unless::Never, Unless::Fits)));
        doubts.push(Doubt::GivenUp(condition));
    }
    let mut guards = Vec::new();
    for (number, rules) in &reading.guards {
        let guard = draft.guarded(quote(number), rules.clone());
        let unless = guard.as_ref().map_or(Unless::Never, |guard| Unless::Fits(guard.spec.clone()));
        questions.push(Question::keeps_to(&quote(number), unless));
        guards.extend(guard);
    }
    questions.extend(draft.unread_forms().iter().map(|text| Question::always(text)));
    let regularities = draft.regularities(candidates);
    Ok(Guess {
        spec: draft.spec().ok_or_else(no_layout)?,
        text: doubts.iter().fold(draft.write(), |text, doubt| format!("{text}# {doubt}\n")),
        doubts,
        questions,
        cautious: draft.with_regularities(guards.iter().chain(&regularities)),
        regularities,
        samples: evidence.samples(),
        uses_statement: !draft.parts(Source::Statement).is_empty(),
        from_samples: draft.parts(Source::Samples),
    })
}

/// A description of as many of the first lines as have a layout, with a comment on the rest.
fn describe_start(whole: &Evidence) -> String {
    let describe = |count: usize| {
        let start = |text: &&str| text.lines().take(count).flat_map(|line| [line, "\n"]).collect();
        let starts: Vec<String> = whole.texts().iter().map(start).collect();
        let (evidence, claims) = (Evidence::new(&starts).ok()?, Claims::default());
        let (layout, naming) = evidence.layout(&claims)?;
        let draft = Draft::new(&layout, &evidence, &naming, &claims);
        draft
            .spec()
            .map(|_| format!("{}# That is each sample up to line {count}. Describe the rest here.\n", draft.write()))
    };
    let start = (1..=3).rev().find_map(describe);
    start.unwrap_or_else(|| "# Describe the input here, as in `N: 1..100; A[N]: 1..1e9`.\n".to_owned())
}

fn shortened(quote: &str) -> String {
    const LONGEST: usize = 200;
    if quote.chars().nth(LONGEST).is_some() {
        quote.chars().take(LONGEST).chain("...".chars()).collect()
    } else {
        quote.to_owned()
    }
}
