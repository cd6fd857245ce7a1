//! Shortest routes: of a whole tower, and between any two positions.

use num_bigint::BigUint;

use super::position::{Move, Peg, Position};
use crate::Error;
use crate::input::Reader;
use crate::words::{counted, quoted};

/// 2^exponent.
pub(super) fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// The fewest moves that take a tower of `disks` to another peg.
pub(super) fn tower_length(disks: usize) -> BigUint {
    power_of_two(disks) - 1u8
}

/// Those moves, in constant memory, for fewer than 64 disks.
///
/// Move number m moves the disk of m's lowest set bit. Each disk circles the pegs in one
/// direction, and the direction alternates from disk to disk.
pub(super) fn tower_moves(disks: usize, from: Peg, to: Peg) -> impl Iterator<Item = Move> {
    let spare = from.third(to);
    let circles = [[from, to, spare], [from, spare, to]];
    (1..1u64 << disks).map(move |number| {
        let disk = number.trailing_zeros() as usize + 1;
        let circle = circles[(disks - disk) % 2];
        let place = ((number >> disk) % 3) as usize;
        Move { disk, from: circle[place], to: circle[(place + 1) % 3] }
    })
}

/// The shortest way to gather scattered disks into a tower on one peg.
pub(super) struct Gathering {
    /// The move of each misplaced disk, from the largest. Before it, the smaller disks gather on
    /// its spare peg; after it, they follow as a tower.
    key_moves: Vec<Move>,
}

impl Gathering {
    pub(super) fn new(pegs: &[Peg], mut to: Peg) -> Self {
        let mut key_moves = Vec::new();
        for (index, &from) in pegs.iter().enumerate().rev() {
            if from != to {
                key_moves.push(Move { disk: index + 1, from, to });
                to = from.third(to);
            }
        }
        Self { key_moves }
    }

    pub(super) fn length(&self) -> BigUint {
        self.key_moves.iter().map(|key| power_of_two(key.disk - 1)).sum()
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let stages = self
            .key_moves
            .iter()
            .rev()
            .map(|&key| std::iter::once(key).chain(tower_moves(key.disk - 1, key.spare(), key.to)));
        stages.flatten().collect()
    }

    /// The moves that scatter the tower again.
    pub(super) fn moves_undone(&self) -> Vec<Move> {
        self.moves().into_iter().rev().map(Move::undone).collect()
    }
}

/// A start and a goal with the same number of disks.
#[derive(Clone, Debug)]
pub(super) struct Journey {
    pub(super) start: Position,
    pub(super) goal: Position,
}

/// How the largest misplaced disk travels. Larger disks never move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// In one move, while the smaller disks wait on the spare peg.
    Direct,
    /// In two moves by way of the spare peg, with the smaller disks crossing as a tower between.
    Detour,
}

/// The shortest route on which the largest misplaced disk travels in a given way.
pub(super) struct Route {
    pub(super) way: Way,
    /// From where to where the largest misplaced disk must go.
    pub(super) largest: Move,
    /// How the smaller disks get out of its way.
    pub(super) opening: Gathering,
    /// How they reach the goal afterwards, backwards.
    pub(super) closing: Gathering,
}

impl Journey {
    pub(super) fn read(reader: &mut Reader, max_disks: u16) -> Result<Self, Error> {
        let disks = reader.line(1, "N")?.number(0, "N", 1..=max_disks)?.into();
        Ok(Self { start: read_position(reader, disks, "the start")?, goal: read_position(reader, disks, "the goal")? })
    }

    /// The best route of one way; none if the start is the goal.
    pub(super) fn route(&self, way: Way) -> Option<Route> {
        let (start, goal) = (&self.start.0, &self.goal.0);
        let smaller = start.iter().zip(goal).rposition(|(from, to)| from != to)?;
        let largest = Move { disk: smaller + 1, from: start[smaller], to: goal[smaller] };
        let (before, after) = match way {
            Way::Direct => (largest.spare(), largest.spare()),
            Way::Detour => (largest.to, largest.from),
        };
        Some(Route {
            way,
            largest,
            opening: Gathering::new(&start[..smaller], before),
            closing: Gathering::new(&goal[..smaller], after),
        })
    }

    /// A shortest route, the direct one on a tie; none if the start is the goal.
    pub(super) fn shortest(&self) -> Option<Route> {
        let routes = [self.route(Way::Direct)?, self.route(Way::Detour)?];
        routes.into_iter().min_by_key(Route::length)
    }

    pub(super) fn distance(&self) -> BigUint {
        length_of(self.shortest())
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        moves_of(self.shortest())
    }

    /// The journey that a program sees if it takes the first letter for the largest disk.
    pub(super) fn read_backwards(&self) -> Self {
        let backwards = |position: &Position| Position(position.0.iter().rev().copied().collect());
        Self { start: backwards(&self.start), goal: backwards(&self.goal) }
    }
}

pub(super) fn length_of(route: Option<Route>) -> BigUint {
    route.as_ref().map(Route::length).unwrap_or_default()
}

pub(super) fn moves_of(route: Option<Route>) -> Vec<Move> {
    route.as_ref().map(Route::moves).unwrap_or_default()
}

impl Route {
    pub(super) fn length(&self) -> BigUint {
        self.opening.length() + self.crossing_length() + self.closing.length()
    }

    /// The number of moves from the largest disk's first to its last.
    pub(super) fn crossing_length(&self) -> BigUint {
        match self.way {
            Way::Direct => 1u8.into(),
            Way::Detour => tower_length(self.largest.disk - 1) + 2u8,
        }
    }

    pub(super) fn crossing(&self) -> Vec<Move> {
        let largest = self.largest;
        if self.way == Way::Direct {
            return vec![largest];
        }
        let mut moves = vec![Move { to: largest.spare(), ..largest }];
        moves.extend(tower_moves(largest.disk - 1, largest.to, largest.from));
        moves.push(Move { from: largest.spare(), ..largest });
        moves
    }

    fn moves(&self) -> Vec<Move> {
        [self.opening.moves(), self.crossing(), self.closing.moves_undone()].concat()
    }
}

fn read_position(reader: &mut Reader, disks: usize, what: &str) -> Result<Position, Error> {
    let line = reader.line(1, &format!("{what}, as one word of letters"))?;
    let pegs = (1..).zip(line.text(0).chars()).map(|(disk, letter)| {
        Peg::named(letter).ok_or_else(|| {
            let letter = quoted(&letter.to_string());
            line.error(format!("{what} has {letter} for disk {disk}, but the pegs are A, B and C"))
        })
    });
    let pegs = pegs.collect::<Result<Vec<_>, _>>()?;
    if pegs.len() != disks {
        let found = counted(pegs.len(), "letter");
        return Err(line.error(format!("{what} has {found}, but N is {disks}")));
    }
    Ok(Position(pegs))
}
