//! Pegs, moves and positions, and the rule that says which moves are legal.

use std::{fmt, io};

use crate::words::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Peg {
    A,
    B,
    C,
}

impl Peg {
    pub(super) const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// The peg that a capital letter names.
    pub(super) fn named(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|peg| peg.letter() == letter)
    }

    pub(super) fn letter(self) -> char {
        ['A', 'B', 'C'][self as usize]
    }

    /// The peg that is neither this one nor `other`; for two equal pegs, that peg.
    pub(super) fn third(self, other: Self) -> Self {
        Self::ALL[(6 - self as usize - other as usize) % 3]
    }
}

/// A move, written `1:A->C`. Disks are numbered from 1, the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) disk: usize,
    pub(super) from: Peg,
    pub(super) to: Peg,
}

impl Move {
    /// The move that undoes this one.
    pub(super) fn undone(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// The peg that the move leaves alone.
    pub(super) fn spare(self) -> Peg {
        self.from.third(self.to)
    }
}

/// Why a move cannot be made.
#[derive(Debug, thiserror::Error)]
pub(super) enum Illegal {
    #[error("there is no disk {0}")]
    NoSuchDisk(usize),
    #[error("disk {0} is on {1}")]
    Elsewhere(usize, Peg),
    #[error("it ends where it starts")]
    GoesNowhere,
    #[error("disk {0} lies on top of it")]
    Covered(usize),
    #[error("it would land on the smaller disk {0}")]
    OntoSmaller(usize),
}

/// The peg of each disk, from the smallest. Shown as one letter a disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position(pub(super) Vec<Peg>);

impl Position {
    /// All `disks` on one peg.
    pub(super) fn tower(disks: usize, peg: Peg) -> Self {
        Self(vec![peg; disks])
    }

    pub(super) fn disks(&self) -> usize {
        self.0.len()
    }

    /// The disks on `peg`, from the top.
    pub(super) fn stack(&self, peg: Peg) -> impl Iterator<Item = usize> {
        (1..).zip(&self.0).filter(move |&(_, &on)| on == peg).map(|(disk, _)| disk)
    }

    /// Makes a move that is known to be legal.
    pub(super) fn make(&mut self, step: Move) {
        self.0[step.disk - 1] = step.to;
    }

    /// Tells whether a move is legal here.
    pub(super) fn allows(&self, Move { disk, from, to }: Move) -> Result<(), Illegal> {
        let peg = disk.checked_sub(1).and_then(|index| self.0.get(index));
        let peg = *peg.ok_or(Illegal::NoSuchDisk(disk))?;
        let smaller_on = |peg| self.stack(peg).next().filter(|&top| top < disk);
        if peg != from {
            Err(Illegal::Elsewhere(disk, peg))
        } else if from == to {
            Err(Illegal::GoesNowhere)
        } else if let Some(top) = smaller_on(from) {
            Err(Illegal::Covered(top))
        } else if let Some(top) = smaller_on(to) {
            Err(Illegal::OntoSmaller(top))
        } else {
            Ok(())
        }
    }

    /// The position as puzzles write it: `1,2 // x // 3`.
    pub(super) fn by_peg(&self) -> String {
        let stacks = Peg::ALL.map(|peg| list(self.stack(peg), ","));
        list(stacks.iter().map(|stack| if stack.is_empty() { "x" } else { stack }), " // ")
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Write::write_char(formatter, self.letter())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}->{}", self.disk, self.from, self.to)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|peg| peg.fmt(formatter))
    }
}

/// Writes moves one a line, as they come.
pub(super) fn write_moves(moves: impl IntoIterator<Item = Move>, out: &mut dyn io::Write) -> io::Result<()> {
    moves.into_iter().try_for_each(|step| writeln!(out, "{step}"))
}
