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
    let foreground =
        Bounds { lo: range.lo + i64::from(background == range.lo), hi: range.hi - i64::from(background == range.hi) };
    let mut mask = Mask { rows, columns, cells: vec![false; rows * columns] };
    mask.draw(dice, pattern);
    let is_sparse = matches!(pattern, Pattern::Handful | Pattern::Lines);
    let palette = if is_sparse { mood.tied(dice).unwrap_or(*palette) } else { *palette };
    mask.cells.into_iter().map(|is_set| if is_set { palette.draw(dice, foreground) } else { background }).collect()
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
            Pattern::Handful => self.handful(dice),
            Pattern::Checkerboard => {
                let parity = dice.index(2);
                self.fill(|row, column| (row + column) % 2 == parity);
            }
            Pattern::Rim => {
                self.fill(|row, column| row == 0 || column == 0 || row == rows - 1 || column == columns - 1)
            }
            Pattern::Walls => {
                self.fill(|_, _| true);
                (0..2 + dice.index(3)).for_each(|_| self.line(dice, false));
                if dice.percent(30) {
                    self.set(dice.index(rows), dice.index(columns), true);
                }
            }
            Pattern::Corridor => self.corridor(dice),
            Pattern::Lines => (0..dice.pick(&[1, 1, 2, 3])).for_each(|_| self.line(dice, true)),
            Pattern::Cluster => self.cluster(dice),
        }
    }

    fn fill(&mut self, mut is_set: impl FnMut(usize, usize) -> bool) {
        for (at, cell) in self.cells.iter_mut().enumerate() {
            *cell = is_set(at / self.columns, at % self.columns);
        }
    }

    fn set(&mut self, row: usize, column: usize, value: bool) {
        self.cells[row * self.columns + column] = value;
    }

    /// The cells of a row, a column or a diagonal, which sometimes wraps around the edges.
    fn straight(&self, dice: &mut Dice) -> Vec<(usize, usize)> {
        let (rows, columns) = (self.rows as i64, self.columns as i64);
        let (row, column) = (dice.index(self.rows) as i64, dice.index(self.columns) as i64);
        let (down, across) = dice.pick(&[(0, 1), (1, 0), (1, 1), (1, -1)]);
        let wraps = dice.percent(25);
        let length = rows.max(columns);
        let steps = if wraps { 0..length } else { -length..length };
        steps
            .map(|step| (row + step * down, column + step * across))
            .filter(|(row, column)| wraps || (0..rows).contains(row) && (0..columns).contains(column))
            .map(|(row, column)| (row.rem_euclid(rows) as usize, column.rem_euclid(columns) as usize))
            .collect()
    }

    fn line(&mut self, dice: &mut Dice, value: bool) {
        for (row, column) in self.straight(dice) {
            self.set(row, column, value);
        }
    }

    /// A few cells, anywhere or in line with each other.
    fn handful(&mut self, dice: &mut Dice) {
        let line = dice.percent(30).then(|| self.straight(dice));
        for _ in 0..2 + dice.index(6) {
            let (row, column) = match &line {
                Some(line) => dice.pick(line),
                None => (dice.index(self.rows), dice.index(self.columns)),
            };
            self.set(row, column, true);
        }
    }

    /// A snake through every other line. A margin keeps it long on a board that wraps.
    fn corridor(&mut self, dice: &mut Dice) {
        let is_upright = dice.percent(50);
        let (lines, length) = if is_upright { (self.columns, self.rows) } else { (self.rows, self.columns) };
        let margin = usize::from(lines > 2 && length > 2 && dice.percent(70));
        let (lines, length) = (lines - margin, length - margin);
        let first_turn = dice.index(2);
        self.fill(|row, column| {
            let (line, along) = if is_upright { (column, row) } else { (row, column) };
            let turn = if line / 2 % 2 == first_turn { length - 1 } else { 0 };
            line < lines && along < length && (line % 2 == 0 || along == turn)
        });
    }

    /// The trail of a random walk that may step diagonally, from a corner or from anywhere.
    fn cluster(&mut self, dice: &mut Dice) {
        let (rows, columns) = (self.rows, self.columns);
        let (mut row, mut column) = if dice.percent(40) { (0, 0) } else { (dice.index(rows), dice.index(columns)) };
        for _ in 0..3 + dice.any_scale(self.cells.len() as u64) {
            self.set(row, column, true);
            row = (row + rows - 1 + dice.index(3)) % rows;
            column = (column + columns - 1 + dice.index(3)) % columns;
        }
    }
}
