//! The list of bundled problems, behind one interface.

use std::io::Write;
use std::ops::RangeInclusive;

use crate::hanoi::{self, Adjacent, Count, Disk, Distance, Moves, Path, Pegs};
use crate::puzzle::{Puzzle, Variation};
use crate::words::quoted;
use crate::{Error, Mistake, TurretGame};

static PROBLEMS: &[Problem] = &[
    Problem::of::<TurretGame>(),
    Problem::of::<Count>(),
    Problem::of::<Moves>(),
    Problem::of::<Disk>(),
    Problem::of::<Adjacent>(),
    Problem::of::<Pegs>(),
    Problem::of::<Distance>(),
    Problem::of::<Path>(),
];

/// A bundled problem.
#[derive(Debug)]
pub struct Problem {
    name: &'static str,
    summary: &'static str,
    disks_in_positions: Option<u16>,
    mistakes: fn() -> Vec<Mistake>,
    run: fn(&Task, &[u8], &mut dyn Write) -> Result<(), Error>,
}

/// What to do with a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Task {
    /// Give the right answer.
    Answer,
    /// Give the answer of a program that makes this mistake.
    Mistaken(Mistake),
    /// Tell how the answer comes about: in full, or for a range of turns counted from 1.
    Explain(Option<RangeInclusive<u16>>),
    /// Draw how the answer comes about, as SVG: in full, or for a range of turns.
    Draw(Option<RangeInclusive<u16>>),
}

impl Problem {
    const fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            summary: P::SUMMARY,
            disks_in_positions: P::DISKS_IN_POSITIONS,
            mistakes: || P::mistakes().map(|(mistake, _)| *mistake).collect(),
            run: run::<P>,
        }
    }

    /// Every bundled problem.
    pub fn all() -> &'static [Self] {
        PROBLEMS
    }

    /// The problem called `name`.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        PROBLEMS.iter().find(|problem| problem.name == name).ok_or_else(|| {
            let names: Vec<_> = PROBLEMS.iter().map(Self::name).collect();
            Error::Refused(format!(
                "there is no problem called {}{}\nThe problems are {}. The case goes on standard input.",
                quoted(name),
                suggestion(name, names.iter().copied()),
                names.join(", ")
            ))
        })
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it asks, in a few words.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The known ways to get it wrong.
    pub fn mistakes(&self) -> Vec<Mistake> {
        (self.mistakes)()
    }

    /// Its known mistake called `name`.
    pub fn mistake(&self, name: &str) -> Result<Mistake, Error> {
        let mistakes = self.mistakes();
        mistakes.iter().copied().find(|mistake| mistake.name == name).ok_or_else(|| {
            Error::Refused(format!(
                "{problem} has no mistake called {}{}\n`solver {problem} --list-mistakes` lists them.",
                quoted(name),
                suggestion(name, mistakes.iter().map(|mistake| mistake.name)),
                problem = self.name
            ))
        })
    }

    /// The case that goes from one Hanoi position to another, each written as `aacbcb`,
    /// `1,2 // 4,6 // 3,5` or `{{1,2},{4,6},{3,5}}`.
    pub fn case_between(&self, from: &str, to: &str) -> Result<String, Error> {
        let max_disks = self.disks_in_positions.ok_or_else(|| {
            Error::Refused(format!(
                "{} has no positions; --from and --to are for hanoi-distance and hanoi-path",
                self.name
            ))
        })?;
        hanoi::case_between(from, to, max_disks)
    }

    /// Does `task` for the one case in `input`. Nothing is written unless the case is valid.
    pub fn run(&self, task: &Task, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
        (self.run)(task, input, out)
    }
}

fn run<P: Puzzle>(task: &Task, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let case = P::parse(input)?;
    match task {
        Task::Answer => Ok(case.answer(out)?),
        Task::Mistaken(Mistake { name, .. }) => {
            let (_, variation) = P::mistakes()
                .find(|(known, _)| known.name == *name)
                .ok_or_else(|| Error::Refused(format!("{name} is no mistake of {}", P::NAME)))?;
            Ok(variation.answer(&case, out)?)
        }
        Task::Explain(Some(_)) | Task::Draw(Some(_)) if !P::HAS_TURNS => {
            Err(Error::Refused(format!("{} has no turns; leave out --turns", P::NAME)))
        }
        Task::Explain(turns) => Ok(case.explain(turns.as_ref(), out)?),
        Task::Draw(turns) => case.draw(turns.as_ref(), out),
    }
}

/// The end of a message about an unknown name: the nearest known one, if any is near.
fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    known
        .map(|name| (strsim::jaro(typed, name), name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|left, right| left.0.total_cmp(&right.0))
        .map_or_else(|| ".".to_owned(), |(_, name)| format!("; did you mean `{name}`?"))
}
