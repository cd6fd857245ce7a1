//! hanoi-count: the fewest moves that take a tower from A to C.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::{last_sizes, read_disks};
use crate::Error;
use crate::hanoi::route::{power_of_two, tower_length};
use crate::hanoi::{MAX_DISKS, narrow};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Count {
    disks: usize,
}

const MISTAKES: &[Known<WrongAnswer<Count>>] = &[
    mistake("one-too-many", "prints 2^N, without taking 1 away", |case, out| {
        writeln!(out, "{}", power_of_two(case.disks))
    }),
    mistake("signed-32-bit", "counts in a 32-bit integer, which overflows from N = 32", |case, out| {
        writeln!(out, "{}", narrow::signed_32(&case.moves()))
    }),
    mistake("signed-64-bit", "counts in a signed 64-bit integer, which overflows from N = 64", |case, out| {
        writeln!(out, "{}", narrow::signed_64(&case.moves()))
    }),
    mistake("unsigned-64-bit", "counts in an unsigned 64-bit integer, which overflows from N = 65", |case, out| {
        writeln!(out, "{}", narrow::unsigned_64(&case.moves()))
    }),
    mistake("floating-point", "counts in a double, which loses the last digits from N = 54", |case, out| {
        writeln!(out, "{:.0}", narrow::double(&case.moves()))
    }),
];

impl Count {
    fn moves(&self) -> BigUint {
        tower_length(self.disks)
    }
}

impl Puzzle for Count {
    const NAME: &'static str = "hanoi-count";
    const SUMMARY: &'static str = "the fewest moves that take N disks from A to C";

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        read_disks(reader, MAX_DISKS).map(|disks| Self { disks })
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.moves())
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "The smaller disks go to B, the largest goes to C, and the smaller ones follow it:")?;
        writeln!(out, "T(0) = 0 and T(n) = 2 T(n - 1) + 1, so T(n) = 2^n - 1.\n")?;
        last_sizes(self.disks).try_for_each(|n| writeln!(out, "T({n}) = 2 T({}) + 1 = {}", n - 1, tower_length(n)))
    }
}
