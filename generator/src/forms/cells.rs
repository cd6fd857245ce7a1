//! Groups of a grid's cells that are joined side to side. Cells are numbered row by row.

#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Board {
    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let up = (row > 0).then(|| cell - self.columns);
        let down = (row + 1 < self.rows).then(|| cell + self.columns);
        [up, (column > 0).then(|| cell - 1), (column + 1 < self.columns).then(|| cell + 1), down].into_iter().flatten()
    }

    /// Marks the open cells that can be reached from `start`.
    pub(crate) fn flood(self, is_open: &[bool], start: usize, is_reached: &mut [bool]) {
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if is_open[cell] && !std::mem::replace(&mut is_reached[cell], true) {
                pending.extend(self.neighbours(cell).filter(|&next| is_open[next] && !is_reached[next]));
            }
        }
    }

    /// The first of the `wanted` cells, and one that no way through open cells joins to it.
    pub(crate) fn apart(self, is_open: &[bool], is_wanted: &[bool]) -> Option<[usize; 2]> {
        let first = is_wanted.iter().position(|&is_wanted| is_wanted)?;
        let mut is_reached = vec![false; is_open.len()];
        self.flood(is_open, first, &mut is_reached);
        (first..is_open.len()).find(|&cell| is_wanted[cell] && !is_reached[cell]).map(|cell| [first, cell])
    }
}
