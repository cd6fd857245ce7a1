//! hanoi-path: a shortest sequence of moves from one position to another.

use std::io::{self, Write};

use crate::Error;
use crate::hanoi::position::{Move, write_moves};
use crate::hanoi::route::{Gathering, Journey, Route, Way, moves_of};
use crate::hanoi::{picture, trace};
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation, WrongAnswer, mistake};

const MAX_DISKS: u16 = 16;

pub(crate) struct Path(pub(in crate::hanoi) Journey);

const MISTAKES: &[Known<WrongAnswer<Path>>] = &[
    mistake(
        "largest-moves-once",
        "moves the largest misplaced disk exactly once, though twice can be shorter",
        |case, out| write_route(&moves_of(case.0.route(Way::Direct)), out),
    ),
    mistake(
        "by-way-of-a-tower",
        "gathers all the disks where the largest must end, and spreads them out from there",
        |case, out| write_route(&by_way_of_a_tower(&case.0), out),
    ),
    mistake(
        "closing-not-undone",
        "finds the closing moves from the goal and reverses their order, but not their direction",
        |case, out| write_route(&case.0.shortest().map(closing_not_undone).unwrap_or_default(), out),
    ),
    mistake("largest-disk-first", "reads the first letter as the largest disk", |case, out| {
        write_route(&case.0.read_backwards().moves(), out)
    }),
    mistake("count-left-out", "prints the moves without their number", |case, out| write_moves(case.0.moves(), out)),
];

fn by_way_of_a_tower(Journey { start, goal }: &Journey) -> Vec<Move> {
    let peg = goal.0[goal.disks() - 1];
    [Gathering::new(&start.0, peg).moves(), Gathering::new(&goal.0, peg).moves_undone()].concat()
}

fn closing_not_undone(route: Route) -> Vec<Move> {
    let closing = route.closing.moves().into_iter().rev().collect();
    [route.opening.moves(), route.crossing(), closing].concat()
}

fn write_route(moves: &[Move], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", moves.len())?;
    write_moves(moves.iter().copied(), out)
}

impl Puzzle for Path {
    const NAME: &'static str = "hanoi-path";
    const SUMMARY: &'static str = "that number, and the moves";
    const DISKS_IN_POSITIONS: Option<u16> = Some(MAX_DISKS);

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        MISTAKES.iter()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        Journey::read(reader, MAX_DISKS).map(Self)
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        write_route(&self.0.moves(), out)
    }

    fn explain(&self, _: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        trace::explain_journey(&self.0, out)
    }

    fn draw(&self, _: Option<&Turns>, out: &mut dyn Write) -> Result<(), Error> {
        picture::draw(&self.0, out)
    }
}
