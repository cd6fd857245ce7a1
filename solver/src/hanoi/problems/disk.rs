//! hanoi-disk: how often one disk moves in the shortest solution.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::last_sizes;
use crate::Error;
use crate::hanoi::route::{power_of_two, tower_length};
use crate::hanoi::{MAX_DISKS, narrow};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Disk {
    disks: usize,
    disk: usize,
}

const MISTAKES: &[Known<WrongAnswer<Disk>>] = &[
    mistake("numbered-from-largest", "takes disk 1 for the largest, and prints 2^(D - 1)", |case, out| {
        writeln!(out, "{}", power_of_two(case.disk - 1))
    }),
    mistake("exponent-one-too-high", "prints 2^(N - D + 1)", |case, out| writeln!(out, "{}", case.moves() * 2u8)),
    mistake("larger-disks-counted", "counts the moves of disk D and of every larger disk", |case, out| {
        writeln!(out, "{}", tower_length(case.larger() + 1))
    }),
    mistake("shift-32-bit", "computes 1 << (N - D) in a 32-bit integer, where the shift wraps at 32", |case, out| {
        writeln!(out, "{}", 1i32.wrapping_shl(case.larger() as u32))
    }),
    mistake(
        "shift-64-bit",
        "computes 1 << (N - D) in a signed 64-bit integer, where the shift wraps at 64",
        |case, out| writeln!(out, "{}", 1i64.wrapping_shl(case.larger() as u32)),
    ),
    mistake(
        "unsigned-64-bit",
        "doubles an unsigned 64-bit integer, which overflows to 0 from N - D = 64",
        |case, out| writeln!(out, "{}", narrow::unsigned_64(&case.moves())),
    ),
];

impl Disk {
    /// How many disks are larger.
    fn larger(&self) -> usize {
        self.disks - self.disk
    }

    fn moves(&self) -> BigUint {
        power_of_two(self.larger())
    }
}

impl Puzzle for Disk {
    const NAME: &'static str = "hanoi-disk";
    const SUMMARY: &'static str = "how often disk D moves in those moves";

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let line = reader.line(2, "N D")?;
        let disks = line.number(0, "N", 1..=MAX_DISKS)?;
        let disk = line.number(1, "D", 1..=disks)?;
        Ok(Self { disks: disks.into(), disk: disk.into() })
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.moves())
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        let disk = self.disk;
        writeln!(out, "Let M(n) be how often disk {disk} moves in a tower of n. As the largest disk it moves")?;
        writeln!(out, "once, and each larger disk makes the tower above it move twice:")?;
        writeln!(out, "M({disk}) = 1 and M(n) = 2 M(n - 1), so M(n) = 2^(n - {disk}).\n")?;
        for n in last_sizes(self.disks).filter(|&n| n >= disk) {
            let doubling = if n > disk { format!("2 M({}) = ", n - 1) } else { String::new() };
            writeln!(out, "M({n}) = {doubling}{}", power_of_two(n - disk))?;
        }
        Ok(())
    }
}
