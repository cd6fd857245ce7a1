//! The board: a grid of turrets that wraps on both axes.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The most rows or columns that a board has.
pub(super) const MAX_SIDE: u16 = 10;

/// A place on the board, counted from 0 and shown from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// A change of row and of column, each -1, 0 or 1.
pub(super) type Step = (isize, isize);

pub(super) const RIGHT: Step = (0, 1);
pub(super) const DOWN: Step = (1, 0);
pub(super) const LEFT: Step = (0, -1);
pub(super) const UP: Step = (-1, 0);

/// The steps to a cell's eight neighbours.
pub(super) const AROUND: [Step; 8] = [(-1, -1), UP, (-1, 1), LEFT, RIGHT, (1, -1), DOWN, (1, 1)];

/// What stands in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turret {
    /// 0 for a wreck.
    pub(super) power: i32,
    /// The turn on which it last attacked; 0 at the start.
    pub(super) last_attack: u16,
    /// The turn on which it last attacked or was hit; 0 at the start.
    pub(super) last_involved: u16,
}

impl Turret {
    pub(super) fn stands(&self) -> bool {
        self.power != 0
    }
}

/// The state of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The turn in play, or between turns the last one played; 0 at the start.
    pub(super) turn: u16,
    turrets: Grid<Turret>,
}

impl Board {
    /// A board before the first turn, from its powers in reading order.
    pub(super) fn new(columns: usize, powers: &[u16]) -> Self {
        let rows = powers.len() / columns;
        let mut board = Self {
            rows,
            columns,
            turn: 0,
            turrets: Grid::default(),
        };
        for (cell, &power) in board.cells().zip(powers) {
            board[cell].power = power.into();
        }
        board
    }

    /// Every cell, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// The cells whose turrets stand, in reading order.
    pub(super) fn standing(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self[cell].stands())
    }

    /// The cell one step from `cell`, wrapping at the edges.
    pub(super) fn step(&self, cell: Cell, (down, right): Step) -> Cell {
        Cell {
            row: wrap(cell.row, down, self.rows),
            column: wrap(cell.column, right, self.columns),
        }
    }

    /// What an attacker gains: N + M.
    pub(super) fn boost(&self) -> i32 {
        (self.rows + self.columns) as i32
    }

    pub(super) fn greatest_power(&self) -> i32 {
        self.cells().map(|cell| self[cell].power).max().unwrap_or(0)
    }
}

/// `index + change`, wrapped into `0..size`, for a change of at most 1.
pub(super) fn wrap(index: usize, change: isize, size: usize) -> usize {
    match index.checked_add_signed(change) {
        None => size - 1,
        Some(moved) if moved < size => moved,
        Some(moved) => moved % size,
    }
}

impl Index<Cell> for Board {
    type Output = Turret;

    fn index(&self, cell: Cell) -> &Turret {
        &self.turrets[cell]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Turret {
        &mut self.turrets[cell]
    }
}

/// One value for each cell of the largest board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Grid<T>([[T; MAX_SIDE as usize]; MAX_SIDE as usize]);

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.row][cell.column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.row][cell.column]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({},{})", self.row + 1, self.column + 1)
    }
}
