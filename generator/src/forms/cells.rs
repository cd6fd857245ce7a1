//! Groups of a grid's cells that are joined side to side. Cells are numbered row by row.

use crate::rng::Rng;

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

/// Opens cells, giving them the value `open`, until all the open ones are joined.
///
/// From the first cell of each group it digs up and then sideways, toward the first open cell of all.
/// So it never leaves the rectangle around the open cells, and a wall around the grid stays whole.
pub(crate) fn dig(board: Board, mut is_open: Vec<bool>, open: i64, values: &mut [i64]) {
    let Some(first) = is_open.iter().position(|&is_open| is_open) else { return };
    let mut is_joined = vec![false; board.cells()];
    board.flood(&is_open, first, &mut is_joined);
    for start in first..board.cells() {
        let mut cell = start;
        while is_open[start] && !is_joined[cell] {
            if !std::mem::replace(&mut is_open[cell], true) {
                values[cell] = open;
            }
            cell = match cell / board.columns > first / board.columns {
                true => cell - board.columns,
                false if cell > first => cell - 1,
                false => cell + 1,
            };
        }
        if is_open[start] && !is_joined[start] {
            board.flood(&is_open, start, &mut is_joined);
        }
    }
}

/// Moves the values of the open cells into one group, which keeps every count and every sum.
pub(crate) fn gather(rng: &mut Rng, board: Board, is_open: &[bool], values: &mut [i64]) {
    let of_kind =
        |wanted: bool| (0..values.len()).filter(|&at| is_open[at] == wanted).map(|at| values[at]).collect::<Vec<_>>();
    let (mut open, mut closed) = (of_kind(true), of_kind(false));
    rng.shuffle(&mut open);
    for (value, is_in_group) in values.iter_mut().zip(group(rng, board, open.len())) {
        *value = if is_in_group { open.pop() } else { closed.pop() }.unwrap_or(*value);
    }
}

/// `size` joined cells: a blob, a maze of short branches, or a long winding way.
fn group(rng: &mut Rng, board: Board, mut size: usize) -> Vec<bool> {
    let (is_thin, is_winding) = (rng.percent(70), rng.percent(50));
    let start = if rng.percent(40) { 0 } else { rng.index(board.cells()) };
    let (mut is_set, mut edge, mut crowded) = (vec![false; board.cells()], vec![start], Vec::new());
    while size > 0 {
        let next = (!edge.is_empty()).then(|| if is_winding { edge.len() - 1 } else { rng.index(edge.len()) });
        let Some(cell) = next.map(|at| edge.swap_remove(at)).or_else(|| crowded.pop()) else { break };
        if is_set[cell] {
            continue;
        }
        if is_thin && next.is_some() && board.neighbours(cell).filter(|&beside| is_set[beside]).count() > 1 {
            crowded.push(cell);
            continue;
        }
        let known = edge.len();
        edge.extend(board.neighbours(cell).filter(|&beside| !is_set[beside]));
        rng.shuffle(&mut edge[known..]);
        (is_set[cell], size) = (true, size - 1);
    }
    is_set
}
