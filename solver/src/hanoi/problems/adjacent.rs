//! hanoi-adjacent: the fewest moves from A to C when every move starts or ends on B.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::{last_sizes, read_disks};
use crate::Error;
use crate::hanoi::route::tower_length;
use crate::hanoi::{MAX_DISKS, narrow};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Adjacent {
    disks: usize,
}

const MISTAKES: &[Known<WrongAnswer<Adjacent>>] = &[
    mistake(
        "rule-ignored",
        "lets disks jump between A and C, and prints 2^N - 1",
        |case, out| writeln!(out, "{}", tower_length(case.disks)),
    ),
    mistake(
        "every-move-doubled",
        "takes each move of the usual solution for two, and prints 2 (2^N - 1)",
        |case, out| writeln!(out, "{}", tower_length(case.disks) * 2u8),
    ),
    mistake(
        "ends-on-b",
        "takes the tower only as far as B, and prints (3^N - 1) / 2",
        |case, out| writeln!(out, "{}", across(case.disks) / 2u8),
    ),
    mistake(
        "signed-64-bit",
        "counts in a signed 64-bit integer, which overflows from N = 40",
        |case, out| writeln!(out, "{}", narrow::signed_64(&across(case.disks))),
    ),
    mistake(
        "unsigned-64-bit",
        "counts in an unsigned 64-bit integer, which overflows from N = 41",
        |case, out| writeln!(out, "{}", narrow::unsigned_64(&across(case.disks))),
    ),
    mistake(
        "floating-point",
        "takes the power in a double, which loses the last digits from N = 35",
        |case, out| {
            writeln!(
                out,
                "{:.0}",
                narrow::double(&(across(case.disks) + 1u8)) - 1.0
            )
        },
    ),
];

/// The fewest moves that take a tower from one end to the other.
fn across(disks: usize) -> BigUint {
    BigUint::from(3u8).pow(disks as u32) - 1u8
}

impl Puzzle for Adjacent {
    const NAME: &'static str = "hanoi-adjacent";
    const SUMMARY: &'static str = "the fewest moves when every move starts or ends on B";

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        read_disks(reader, MAX_DISKS).map(|disks| Self { disks })
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", across(self.disks))
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "The largest disk steps to B and then to C. The smaller disks cross the whole board"
        )?;
        writeln!(
            out,
            "three times: before its first step, between the two, and after the second."
        )?;
        writeln!(
            out,
            "T(0) = 0 and T(n) = 3 T(n - 1) + 2, so T(n) = 3^n - 1.\n"
        )?;
        last_sizes(self.disks)
            .try_for_each(|n| writeln!(out, "T({n}) = 3 T({}) + 2 = {}", n - 1, across(n)))
    }
}
