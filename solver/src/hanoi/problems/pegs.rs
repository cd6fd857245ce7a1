//! hanoi-pegs: the Frame-Stewart number, for a tower that moves with the help of more pegs.

use std::io::{self, Write};

use num_bigint::BigUint;

use crate::Error;
use crate::hanoi::route::{power_of_two, tower_length};
use crate::hanoi::{MAX_DISKS, narrow};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Pegs {
    disks: usize,
    pegs: usize,
}

const MISTAKES: &[Known<WrongAnswer<Pegs>>] = &[
    mistake("extra-pegs-ignored", "believes that more pegs change nothing, and prints 2^N - 1", |case, out| {
        writeln!(out, "{}", tower_length(case.disks))
    }),
    mistake("at-most-four-pegs", "uses no more than four pegs", |case, out| {
        writeln!(out, "{}", frame_stewart(case.disks, case.pegs.min(4)))
    }),
    mistake(
        "fixed-split",
        "always parks all but P - 2 disks, which for four pegs is F(n) = 2 F(n - 2) + 3",
        |case, out| {
            writeln!(out, "{}", by_split(case.disks, case.pegs, |disks, pegs| disks.saturating_sub(pegs - 2).max(1)))
        },
    ),
    mistake("split-in-half", "always parks half of the disks, without trying the other splits", |case, out| {
        writeln!(out, "{}", by_split(case.disks, case.pegs, |disks, _| disks / 2))
    }),
    mistake(
        "unsigned-64-bit",
        "counts in an unsigned 64-bit integer, which overflows with three pegs from N = 65",
        |case, out| writeln!(out, "{}", narrow::unsigned_64(&case.moves())),
    ),
    mistake(
        "floating-point",
        "counts in a double, which loses the last digits with three pegs from N = 54",
        |case, out| writeln!(out, "{:.0}", narrow::double(&case.moves())),
    ),
];

/// F(0, pegs), F(1, pegs) and so on.
///
/// From one number to the next, the step is 2^t for C(t + pegs - 3, t) disks in a row, for
/// t = 0, 1, 2 and so on. That spares the search over every split.
fn frame_stewart_numbers(pegs: usize) -> impl Iterator<Item = BigUint> {
    let runs =
        std::iter::successors(Some((0, 1)), move |&(t, length)| Some((t + 1, length * (t + pegs - 2) / (t + 1))));
    let steps = runs.flat_map(|(t, length)| std::iter::repeat_n(power_of_two(t), length));
    steps.scan(BigUint::ZERO, |total, step| Some(std::mem::replace(total, &*total + step)))
}

fn frame_stewart(disks: usize, pegs: usize) -> BigUint {
    frame_stewart_numbers(pegs).nth(disks).unwrap_or_default()
}

/// How many of two or more disks are best parked on one peg while the rest use the others.
fn best_split(disks: usize, pegs: usize) -> usize {
    let [with_all, with_fewer] =
        [pegs, pegs - 1].map(|pegs| frame_stewart_numbers(pegs).take(disks).collect::<Vec<_>>());
    (1..disks).min_by_key(|&parked| &with_all[parked] * 2u8 + &with_fewer[disks - parked]).unwrap_or(1)
}

/// The moves needed when `split` says how many disks to park.
fn by_split(disks: usize, pegs: usize, split: fn(usize, usize) -> usize) -> BigUint {
    if disks <= 1 || pegs == 3 {
        return tower_length(disks);
    }
    let parked = split(disks, pegs);
    by_split(parked, pegs, split) * 2u8 + by_split(disks - parked, pegs - 1, split)
}

impl Pegs {
    fn moves(&self) -> BigUint {
        frame_stewart(self.disks, self.pegs)
    }
}

impl Puzzle for Pegs {
    const NAME: &'static str = "hanoi-pegs";
    const SUMMARY: &'static str = "the Frame-Stewart number of moves for N disks on P pegs";

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let line = reader.line(2, "N P")?;
        Ok(Self { disks: line.number(0, "N", 1..=MAX_DISKS)?.into(), pegs: line.number(1, "P", 3..=20)?.into() })
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.moves())
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Park the k smallest disks on one peg, move the rest without that peg, and bring the")?;
        writeln!(out, "k back: F(n, p) is the least 2 F(k, p) + F(n - k, p - 1). The best splits:\n")?;
        let Self { mut disks, mut pegs } = *self;
        while disks > 1 && pegs > 3 {
            let parked = best_split(disks, pegs);
            let rest = disks - parked;
            writeln!(
                out,
                "F({disks}, {pegs}) = 2 F({parked}, {pegs}) + F({rest}, {}) = 2 x {} + {} = {}",
                pegs - 1,
                frame_stewart(parked, pegs),
                frame_stewart(rest, pegs - 1),
                frame_stewart(disks, pegs)
            )?;
            (disks, pegs) = (rest, pegs - 1);
        }
        match disks {
            1 => writeln!(out, "F(1, {pegs}) = 1"),
            _ => writeln!(out, "F({disks}, 3) = 2^{disks} - 1 = {}", tower_length(disks)),
        }
    }
}
