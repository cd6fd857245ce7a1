//! What each bundled problem provides.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use crate::Error;
use crate::input::{Reader, decode};

/// A known way to get a problem wrong.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// Its name, such as `shell-hits-attacker`.
    pub name: &'static str,
    /// What the wrong program does: a lower-case phrase with no full stop.
    pub description: &'static str,
}

/// How a mistake departs from the right solution of a `Case`.
pub(crate) trait Variation<Case>: 'static {
    /// Writes what a program with this mistake would print.
    fn answer(&self, case: &Case, out: &mut dyn Write) -> io::Result<()>;
}

/// The simplest variation: a function that writes the wrong answer.
pub(crate) type WrongAnswer<Case> = fn(&Case, &mut dyn Write) -> io::Result<()>;

impl<Case: 'static> Variation<Case> for WrongAnswer<Case> {
    fn answer(&self, case: &Case, out: &mut dyn Write) -> io::Result<()> {
        self(case, out)
    }
}

/// A mistake, with the variation that acts it out.
pub(crate) type Known<V> = (Mistake, V);

/// One entry of a puzzle's table of mistakes.
pub(crate) const fn mistake<V>(name: &'static str, description: &'static str, variation: V) -> Known<V> {
    (Mistake { name, description }, variation)
}

/// The turns to show, counted from 1.
pub(crate) type Turns = RangeInclusive<u16>;

/// One case of a problem.
pub(crate) trait Puzzle: Sized + 'static {
    /// The problem's name on the command line.
    const NAME: &'static str;
    /// What the problem asks, in a few words.
    const SUMMARY: &'static str;
    /// Whether an explanation or a picture can be narrowed to a range of turns.
    const HAS_TURNS: bool = false;

    /// For a case that is two Hanoi positions, the most disks that they may have.
    const DISKS_IN_POSITIONS: Option<u16> = None;

    /// Every known mistake.
    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>>;

    /// Reads the lines of one case.
    fn read(reader: &mut Reader) -> Result<Self, Error>;

    /// Writes the right answer.
    fn answer(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes how the answer comes about.
    fn explain(&self, turns: Option<&Turns>, out: &mut dyn Write) -> io::Result<()>;

    /// Writes how the answer comes about as an SVG picture.
    fn draw(&self, _turns: Option<&Turns>, _out: &mut dyn Write) -> Result<(), Error> {
        Err(Error::Refused(format!("{} has no picture; try --explain", Self::NAME)))
    }

    /// Reads one case from the bytes of a file.
    fn parse(input: &[u8]) -> Result<Self, Error> {
        Reader::whole(&decode(input)?, Self::read)
    }
}
