//! hanoi-distance: the fewest moves from one position to another.

use std::io::{self, Write};

use num_bigint::BigUint;

use crate::Error;
use crate::hanoi::position::{Peg, Position};
use crate::hanoi::route::{Gathering, Journey, Way, length_of};
use crate::hanoi::{MAX_DISKS, narrow, trace};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

pub(crate) struct Distance(Journey);

const MISTAKES: &[Known<WrongAnswer<Distance>>] = &[
    mistake(
        "largest-moves-once",
        "moves the largest misplaced disk exactly once, though twice can be shorter",
        |case, out| writeln!(out, "{}", length_of(case.0.route(Way::Direct))),
    ),
    mistake(
        "detour-one-short",
        "counts one move too few on the route that moves the largest disk twice",
        |case, out| writeln!(out, "{}", detour_one_short(&case.0)),
    ),
    mistake(
        "by-way-of-a-tower",
        "gathers all the disks on the best peg, and spreads them out from there",
        |case, out| writeln!(out, "{}", by_way_of_a_tower(&case.0)),
    ),
    mistake("goal-ignored", "gathers the disks on C, whatever the goal", |case, out| {
        writeln!(out, "{}", gathering(&case.0.start, Peg::C))
    }),
    mistake("largest-disk-first", "reads the first letter as the largest disk", |case, out| {
        writeln!(out, "{}", case.0.read_backwards().distance())
    }),
    mistake("unsigned-64-bit", "counts in an unsigned 64-bit integer, which overflows beyond 64 disks", |case, out| {
        let lengths = [Way::Direct, Way::Detour].map(|way| narrow::unsigned_64(&length_of(case.0.route(way))));
        writeln!(out, "{}", lengths[0].min(lengths[1]))
    }),
];

fn detour_one_short(journey: &Journey) -> BigUint {
    let direct = length_of(journey.route(Way::Direct));
    journey.route(Way::Detour).map_or(BigUint::ZERO, |detour| direct.min(detour.length() - 1u8))
}

fn by_way_of_a_tower(journey: &Journey) -> BigUint {
    let lengths = Peg::ALL.map(|peg| gathering(&journey.start, peg) + gathering(&journey.goal, peg));
    lengths.into_iter().min().unwrap_or_default()
}

fn gathering(position: &Position, peg: Peg) -> BigUint {
    Gathering::new(&position.0, peg).length()
}

impl Puzzle for Distance {
    const NAME: &'static str = "hanoi-distance";
    const SUMMARY: &'static str = "the fewest moves from one position to another";
    const DISKS_IN_POSITIONS: Option<u16> = Some(MAX_DISKS);

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        Journey::read(reader, MAX_DISKS).map(Self)
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0.distance())
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        trace::explain_journey(&self.0, out)
    }
}
