//! Patterns of cells on a grid.

use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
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

/// Whether patterns are made for a board whose edges meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edges {
    Meet,
    End,
}

/// Which cells, row by row, are not background.
pub(crate) fn draw(rng: &mut Rng, pattern: Pattern, rows: usize, columns: usize, edges: Edges) -> Vec<bool> {
    let mut mask = Mask { rows, columns, edges, cells: vec![false; rows * columns] };
    mask.draw(rng, pattern);
    mask.cells
}

struct Mask {
    rows: usize,
    columns: usize,
    edges: Edges,
    cells: Vec<bool>,
}

impl Mask {
    fn draw(&mut self, rng: &mut Rng, pattern: Pattern) {
        let (rows, columns) = (self.rows, self.columns);
        match pattern {
            Pattern::Full => self.fill(|_, _| true),
            Pattern::Scattered => {
                let density = 15 + rng.up_to(80);
                self.fill(|_, _| rng.percent(density));
            }
            Pattern::Handful => self.handful(rng),
            Pattern::Checkerboard => {
                let parity = rng.index(2);
                self.fill(|row, column| (row + column) % 2 == parity);
            }
            Pattern::Rim => {
                self.fill(|row, column| row == 0 || column == 0 || row == rows - 1 || column == columns - 1)
            }
            Pattern::Walls => {
                self.fill(|_, _| true);
                (0..2 + rng.index(3)).for_each(|_| self.line(rng, false));
                if rng.percent(30) {
                    self.set(rng.index(rows), rng.index(columns), true);
                }
            }
            Pattern::Corridor => self.corridor(rng),
            Pattern::Lines => (0..rng.pick(&[1, 1, 2, 3])).for_each(|_| self.line(rng, true)),
            Pattern::Cluster => self.cluster(rng),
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
    fn straight(&self, rng: &mut Rng) -> Vec<(usize, usize)> {
        let (rows, columns) = (self.rows as i64, self.columns as i64);
        let (row, column) = (rng.index(self.rows) as i64, rng.index(self.columns) as i64);
        let (down, across) = rng.pick(&[(0, 1), (1, 0), (1, 1), (1, -1)]);
        let wraps = self.edges == Edges::Meet && rng.percent(25);
        let length = rows.max(columns);
        let steps = if wraps { 0..length } else { -length..length };
        steps
            .map(|step| (row + step * down, column + step * across))
            .filter(|(row, column)| wraps || (0..rows).contains(row) && (0..columns).contains(column))
            .map(|(row, column)| (row.rem_euclid(rows) as usize, column.rem_euclid(columns) as usize))
            .collect()
    }

    fn line(&mut self, rng: &mut Rng, value: bool) {
        for (row, column) in self.straight(rng) {
            self.set(row, column, value);
        }
    }

    /// A few cells, anywhere or in line with each other.
    fn handful(&mut self, rng: &mut Rng) {
        let line = rng.percent(30).then(|| self.straight(rng));
        for _ in 0..2 + rng.index(6) {
            let (row, column) = match &line {
                Some(line) => rng.pick(line),
                None => (rng.index(self.rows), rng.index(self.columns)),
            };
            self.set(row, column, true);
        }
    }

    /// A snake through every other line. A margin keeps it long on a board that wraps.
    fn corridor(&mut self, rng: &mut Rng) {
        let is_upright = rng.percent(50);
        let (lines, length) = if is_upright { (self.columns, self.rows) } else { (self.rows, self.columns) };
        let margin = usize::from(self.edges == Edges::Meet && lines > 2 && length > 2 && rng.percent(70));
        let (lines, length) = (lines - margin, length - margin);
        let first_turn = rng.index(2);
        self.fill(|row, column| {
            let (line, along) = if is_upright { (column, row) } else { (row, column) };
            let turn = if line / 2 % 2 == first_turn { length - 1 } else { 0 };
            line < lines && along < length && (line % 2 == 0 || along == turn)
        });
    }

    /// The trail of a random walk that may step diagonally, from a corner or from anywhere.
    fn cluster(&mut self, rng: &mut Rng) {
        let (rows, columns) = (self.rows, self.columns);
        let (mut row, mut column) = if rng.percent(40) { (0, 0) } else { (rng.index(rows), rng.index(columns)) };
        for _ in 0..3 + rng.any_scale(self.cells.len() as u64) {
            self.set(row, column, true);
            row = (row + rows - 1 + rng.index(3)) % rows;
            column = (column + columns - 1 + rng.index(3)) % columns;
        }
    }
}
