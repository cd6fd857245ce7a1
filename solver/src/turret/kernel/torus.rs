//! Finds the laser's route on a board that is one bit a cell, a whole ring of cells at a time.

use std::ops::Range;

use crate::turret::board::{Board, Cell};
use crate::turret::rules::LASER_STEPS;

/// A cell's number in reading order, which is also its bit in a [`Set`].
pub(super) type Place = usize;

/// A set of places.
type Set = u128;

/// Room for every place.
pub(super) const PLACES: usize = Set::BITS as usize;

pub(super) fn place(board: &Board, cell: Cell) -> Place {
    cell.row * board.columns + cell.column
}

pub(super) struct Torus {
    rows: usize,
    columns: usize,
    first_column: Set,
    last_column: Set,
    standing: Set,
    /// Where the laser's steps lead from each place, from the most preferred.
    neighbours: [[u8; 4]; PLACES],
    /// From the last search: the standing turrets at each distance from the target.
    rings: [Set; PLACES],
}

impl Torus {
    pub(super) fn new(board: &Board) -> Self {
        let mut neighbours = [[0; 4]; PLACES];
        for cell in board.cells() {
            neighbours[place(board, cell)] = LASER_STEPS.map(|step| place(board, board.step(cell, step)) as u8);
        }
        let first_column = (0..board.rows).map(|row| 1 << (row * board.columns)).sum();
        Self {
            rows: board.rows,
            columns: board.columns,
            first_column,
            last_column: first_column << (board.columns - 1),
            standing: board.standing().map(|cell| 1 << place(board, cell)).sum(),
            neighbours,
            rings: [0; PLACES],
        }
    }

    pub(super) fn places(&self) -> Range<Place> {
        0..self.rows * self.columns
    }

    pub(super) fn stands(&self, place: Place) -> bool {
        holds(self.standing, place)
    }

    pub(super) fn has_two_standing(&self) -> bool {
        self.standing & self.standing.wrapping_sub(1) != 0
    }

    pub(super) fn wreck(&mut self, place: Place) {
        self.standing &= !(1 << place);
    }

    /// The number of steps from attacker to target, if there is a route.
    pub(super) fn search(&mut self, attacker: Place, target: Place) -> Option<usize> {
        let wanted: Set = 1 << attacker;
        let mut ring: Set = 1 << target;
        let mut unseen = self.standing ^ ring;
        for distance in 1..PLACES {
            ring = self.spread(ring) & unseen;
            if ring & wanted != 0 {
                return Some(distance);
            }
            if ring == 0 {
                break;
            }
            unseen ^= ring;
            self.rings[distance] = ring;
        }
        None
    }

    /// The most preferred neighbour among those `distance` steps from the last search's target.
    /// Taking it each time gives the shortest route whose first differing step is earliest.
    pub(super) fn step_towards_target(&self, from: Place, distance: usize) -> Place {
        let ring = self.rings[distance];
        let [first, second, third, last] = self.neighbours[from].map(Place::from);
        // Selecting without a branch is faster, since the choice cannot be predicted.
        let prefer = |other, place| std::hint::select_unpredictable(holds(ring, place), place, other);
        [third, second, first].into_iter().fold(last, prefer)
    }

    /// Every place one step from `set`, and some bits beyond the board.
    fn spread(&self, set: Set) -> Set {
        // The remainders change nothing, but tell the compiler that these shifts are short.
        let (row, across) = (self.columns % 16, (self.columns - 1) % 16);
        let to_last_row = (self.rows - 1) * self.columns;
        let right = (set & !self.last_column) << 1 | (set & self.last_column) >> across;
        let left = (set & !self.first_column) >> 1 | (set & self.first_column) << across;
        let down = set << row | set >> to_last_row;
        let up = set >> row | set << to_last_row;
        right | left | down | up
    }
}

fn holds(set: Set, place: Place) -> bool {
    set >> place & 1 == 1
}
