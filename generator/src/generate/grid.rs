//! Draws grids as a pattern of values on a background.

use super::palette::Palette;
use super::{Dice, Mood};
use crate::walk::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// No background at all.
    Full,
    Scattered,
    Handful,
    Checkerboard,
    Rim,
    /// Lines of background that split the board.
    Walls,
    Corridor,
    /// Rows, columns and diagonals.
    Lines,
    /// One blob, which may wrap around the edges.
    Cluster,
}

pub(super) fn paint(
    dice: &mut Dice,
    mood: &Mood,
    palette: &Palette,
    range: Bounds,
    rows: usize,
    columns: usize,
) -> Vec<i64> {
    let pattern = mood.pattern(dice);
    if pattern == Pattern::Full || range.lo == range.hi {
        return super::array::any(dice, mood, palette, range, rows * columns);
    }
    let anywhere = dice.within(range);
    // In a wide range the plainest value tends to be the special one; in a narrow one, any can be.
    let plainest = if range.width() > 9 { 24 } else { 2 };
    let background = dice.weighted(&[(plainest, range.nearest(0)), (1, range.hi), (1, anywhere)]);
    let foreground = Bounds {
        lo: range.lo + i64::from(background == range.lo),
        hi: range.hi - i64::from(background == range.hi),
    };
    let mut mask = Mask {
        rows,
        columns,
        cells: vec![false; rows * columns],
    };
    mask.draw(dice, pattern);
    mask.cells
        .into_iter()
        .map(|is_set| {
            if is_set {
                palette.draw(dice, foreground)
            } else {
                background
            }
        })
        .collect()
}

/// Which cells are not background.
struct Mask {
    rows: usize,
    columns: usize,
    cells: Vec<bool>,
}

impl Mask {
    fn draw(&mut self, dice: &mut Dice, pattern: Pattern) {
        let (rows, columns) = (self.rows, self.columns);
        match pattern {
            Pattern::Full => self.fill(|_, _| true),
            Pattern::Scattered => {
                let density = 15 + dice.up_to(80);
                self.fill(|_, _| dice.percent(density));
            }
            Pattern::Handful => (0..2 + dice.index(6))
                .for_each(|_| self.set(dice.index(rows), dice.index(columns), true)),
            Pattern::Checkerboard => {
                let parity = dice.index(2);
                self.fill(|row, column| (row + column) % 2 == parity);
            }
            Pattern::Rim => self.fill(|row, column| {
                row == 0 || column == 0 || row == rows - 1 || column == columns - 1
            }),
            Pattern::Walls => {
                self.fill(|_, _| true);
                (0..2 + dice.index(3)).for_each(|_| self.line(dice, false));
                if dice.percent(30) {
                    self.set(dice.index(rows), dice.index(columns), true);
                }
            }
            Pattern::Corridor => self.corridor(dice),
            Pattern::Lines => (0..=dice.index(3)).for_each(|_| self.line(dice, true)),
            Pattern::Cluster => self.cluster(dice),
        }
    }

    fn fill(&mut self, mut is_set: impl FnMut(usize, usize) -> bool) {
        for (at, cell) in self.cells.iter_mut().enumerate() {
            *cell = is_set(at / self.columns, at % self.columns);
        }
    }

    fn set(&mut self, row: usize, column: usize, value: bool) {
        self.cells[row % self.rows * self.columns + column % self.columns] = value;
    }

    fn line(&mut self, dice: &mut Dice, value: bool) {
        let (row, column) = (dice.index(self.rows), dice.index(self.columns));
        let left = self.columns - 1;
        let (down, across) =
            dice.weighted(&[(2, (0, 1)), (2, (1, 0)), (1, (1, 1)), (1, (1, left))]);
        let mut column = column;
        for step in 0..self.rows.max(self.columns) {
            self.set(row + step * down, column, value);
            column = (column + across) % self.columns;
        }
    }

    /// A snake through every other line. A margin keeps it long on a board that wraps.
    fn corridor(&mut self, dice: &mut Dice) {
        let is_upright = dice.percent(50);
        let (lines, length) = if is_upright {
            (self.columns, self.rows)
        } else {
            (self.rows, self.columns)
        };
        let margin = usize::from(lines > 2 && length > 2 && dice.percent(70));
        let (lines, length) = (lines - margin, length - margin);
        let first_turn = dice.index(2);
        self.fill(|row, column| {
            let (line, along) = if is_upright {
                (column, row)
            } else {
                (row, column)
            };
            let turn = if line / 2 % 2 == first_turn {
                length - 1
            } else {
                0
            };
            line < lines && along < length && (line % 2 == 0 || along == turn)
        });
    }

    /// The trail of a random walk that may step diagonally, from a corner or from anywhere.
    fn cluster(&mut self, dice: &mut Dice) {
        let (rows, columns) = (self.rows, self.columns);
        let (mut row, mut column) = if dice.percent(40) {
            (0, 0)
        } else {
            (dice.index(rows), dice.index(columns))
        };
        for _ in 0..3 + dice.any_scale(self.cells.len() as u64) {
            self.set(row, column, true);
            row = (row + rows - 1 + dice.index(3)) % rows;
            column = (column + columns - 1 + dice.index(3)) % columns;
        }
    }
}
