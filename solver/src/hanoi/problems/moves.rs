//! hanoi-moves: the moves that take a tower from A to C.

use std::io::{self, Write};

use super::read_disks;
use crate::Error;
use crate::hanoi::position::Peg::{A, B, C};
use crate::hanoi::position::{Move, Position, write_moves};
use crate::hanoi::route::{tower_length, tower_moves};
use crate::hanoi::trace;
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Moves {
    disks: usize,
}

const MISTAKES: &[Known<WrongAnswer<Moves>>] = &[
    mistake("ends-on-b", "takes the tower to B, not to C", |case, out| write_moves(tower_moves(case.disks, A, B), out)),
    mistake("parity-ignored", "always opens with 1:A->C, so an even tower ends on B", |case, out| {
        write_moves(tower_moves(case.disks, A, if case.disks % 2 == 0 { B } else { C }), out)
    }),
    mistake("numbered-from-zero", "numbers the disks from 0", |case, out| {
        write_moves(case.moves().map(|step| Move { disk: step.disk - 1, ..step }), out)
    }),
    mistake("numbered-from-largest", "takes disk 1 for the largest", |case, out| {
        write_moves(case.moves().map(|step| Move { disk: case.disks + 1 - step.disk, ..step }), out)
    }),
    mistake("count-printed-first", "prints the number of moves before the moves", |case, out| {
        writeln!(out, "{}", tower_length(case.disks))?;
        case.answer(out)
    }),
];

impl Moves {
    fn moves(&self) -> impl Iterator<Item = Move> {
        tower_moves(self.disks, A, C)
    }
}

impl Puzzle for Moves {
    const NAME: &'static str = "hanoi-moves";
    const SUMMARY: &'static str = "those moves, one a line";

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        read_disks(reader, 20).map(|disks| Self { disks })
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        write_moves(self.moves(), out)
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        trace::play(Position::tower(self.disks, A), self.moves(), out)
    }
}
