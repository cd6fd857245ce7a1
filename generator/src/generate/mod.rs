//! Generates cases. Each draws its own styles, so that a run is a swarm of different generators.
//!
//! Everything here decides the bytes of edition 1, down to the order of the draws.

mod array;
mod dice;
mod drawer;
mod fit;
mod foresight;
mod graph;
mod grid;
mod mood;
mod options;
mod palette;
mod pin;
mod quota;
mod rescale;
mod schedule;
mod solve;

pub(crate) use dice::Dice;
pub(crate) use mood::Mood;
pub use options::{Edition, Options, Style};

use self::drawer::Drawer;
use crate::lang::{Description, Mistake, Span};
use crate::read::{self, Layout};
use crate::walk::{self, Data, Env, Fault};
use crate::{GenerateError, Input};

/// The work that an attempt may take for each value.
const PACE: u64 = 25;

/// How long to go on after attempts at a case fail.
#[derive(Default)]
struct Patience {
    failures: u64,
    work: u64,
    /// Like `work`, but with a large attempt counting for little, so that a few of those do not
    /// use up what many small ones need.
    waste: u64,
}

impl Patience {
    const MOST_ATTEMPTS: u64 = 1_000;
    const LEAST_ATTEMPTS: u64 = 24;
    const MOST_WASTE: u64 = 5_000_000;
    const MOST_WORK: u64 = 60_000_000;

    fn remains(&self) -> bool {
        let is_cheap = self.failures < Self::LEAST_ATTEMPTS || self.waste <= Self::MOST_WASTE;
        is_cheap && self.failures < Self::MOST_ATTEMPTS && self.work < Self::MOST_WORK
    }

    fn lose(&mut self, work: u64) {
        self.failures += 1;
        self.work += work.min(Self::MOST_WORK / 3);
        self.waste += work.min(Self::MOST_WASTE / 16);
        if work > Self::MOST_WASTE / 4 {
            self.failures = self.failures.max(Mood::SMALL_AFTER);
        }
    }
}

pub(crate) fn case(
    description: &Description,
    options: &Options,
    seed: u64,
    index: u64,
) -> Result<Input, GenerateError> {
    let refuse = |mistake| GenerateError(description.source.point(&mistake));
    if let Some(mistake) = &description.oversized {
        return Err(refuse(mistake.clone()));
    }
    let mut dice = Dice::new(seed, index);
    let mood = Mood::new(&mut dice, description, options, index);
    let mut patience = Patience::default();
    let mut faults = Vec::new();
    while patience.remains() {
        let (drawn, work) = attempt(description, &mut dice, mood.relaxed(patience.failures), &[]);
        match drawn.and_then(|data| printed(description, &data)) {
            Ok(input) => return Ok(input),
            Err(fault) if fault.fatal => return Err(refuse(fault.span.mistake(fault.message))),
            Err(fault) => faults.push(fault),
        }
        patience.lose(work);
    }
    Err(refuse(likeliest_cause(&faults)))
}

/// Blames the clause that failed most often.
fn likeliest_cause(faults: &[Fault]) -> Mistake {
    let frequency = |fault: &&Fault| faults.iter().filter(|other| other.span == fault.span).count();
    let (span, example) =
        faults.iter().max_by_key(frequency).map_or((Span::default(), ""), |fault| (fault.span, &fault.message));
    span.mistake(format!("found no input that satisfies this in {} attempts; in one, {example}", faults.len()))
}

/// One try at a case with no field above its ceiling, and the work that it took.
pub(crate) fn attempt(
    description: &Description,
    dice: &mut Dice,
    mood: Mood,
    ceilings: &[Option<i64>],
) -> (Result<Data, Fault>, u64) {
    let mut env = Env::new(description, PACE);
    let walked = walk::walk(&mut env, &mut Drawer::new(description, dice, mood, ceilings));
    let work = env.work();
    (walked.map(|()| env.into_data()), work)
}

/// Prints a case, and reads it back where the walk alone does not prove it valid.
fn printed(description: &Description, data: &Data) -> Result<Input, Fault> {
    let input = Input::print(description, data);
    let pinned = description.checks.iter().find(|check| check.condition.last_element().is_some());
    let Some(span) = description.ambiguous.or_else(|| pinned.map(|check| check.span)) else {
        return Ok(input);
    };
    match read::parse(description, input.text(), Layout::Strict) {
        Ok(data) => Ok(Input::print(description, &data)),
        Err(error) => Err(Fault::new(span, format!("the input was invalid at {error}"))),
    }
}
