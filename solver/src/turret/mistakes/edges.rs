//! Mistakes about how the board wraps at its edges.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{AROUND, Board, Cell, Step, wrap};
use crate::turret::rules::{LASER_STEPS, Rules, STATEMENT, Shot, shortest_route, standing_at};

pub(super) const MISTAKES: Table = &[
    mistake(
        "rows-columns-mixed",
        "wraps columns at N where M belongs",
        Rules {
            route: |board, shot| route(board, shot, wrap_at_rows),
            splash: |board, shot| splash(board, shot, wrap_at_rows),
            ..STATEMENT
        },
    ),
    mistake(
        "rows-wrap-at-columns",
        "wraps rows at M where N belongs",
        Rules {
            route: |board, shot| route(board, shot, wrap_at_columns),
            splash: |board, shot| splash(board, shot, wrap_at_columns),
            ..STATEMENT
        },
    ),
    mistake(
        "laser-columns-wrap-at-rows",
        "wraps the laser's columns at N where M belongs",
        Rules { route: |board, shot| route(board, shot, wrap_at_rows), ..STATEMENT },
    ),
    mistake(
        "shell-columns-wrap-at-rows",
        "wraps the splash's columns at N where M belongs",
        Rules { splash: |board, shot| splash(board, shot, wrap_at_rows), ..STATEMENT },
    ),
    mistake(
        "wraps-forward-only",
        "wraps past the last row and column, but not before the first, as when -1 % N is -1",
        Rules {
            route: |board, shot| route(board, shot, wrap_forward),
            splash: |board, shot| splash(board, shot, wrap_forward),
            ..STATEMENT
        },
    ),
    mistake(
        "laser-does-not-wrap",
        "stops the laser at the edges of the board",
        Rules { route: |board, shot| route(board, shot, never_wrap), ..STATEMENT },
    ),
    mistake(
        "shell-does-not-wrap",
        "stops the splash at the edges of the board",
        Rules { splash: |board, shot| splash(board, shot, never_wrap), ..STATEMENT },
    ),
    mistake(
        "shell-corner-wrap",
        "wraps the splash on one axis at a time, so it misses the opposite corner",
        Rules { splash: |board, shot| splash(board, shot, wrap_one_axis), ..STATEMENT },
    ),
];

/// Where a step leads. Cells past the board's edge are wrecks, as in a zero-filled array.
type Geometry = fn(&Board, Cell, Step) -> Option<Cell>;

fn route(board: &Board, shot: Shot, take: Geometry) -> Option<Vec<Cell>> {
    shortest_route(shot, &LASER_STEPS, |cell, step| standing_at(board, take(board, cell, step)?))
}

fn splash(board: &Board, shot: Shot, take: Geometry) -> Vec<Cell> {
    let neighbours = AROUND.into_iter().filter_map(|step| take(board, shot.target, step));
    neighbours.filter(|&cell| board[cell].stands() && cell != shot.attacker).collect()
}

fn wrap_at_rows(board: &Board, cell: Cell, step: Step) -> Option<Cell> {
    Some(Cell { column: wrap(cell.column, step.1, board.rows), ..board.step(cell, step) })
}

fn wrap_at_columns(board: &Board, cell: Cell, step: Step) -> Option<Cell> {
    Some(Cell { row: wrap(cell.row, step.0, board.columns), ..board.step(cell, step) })
}

fn wrap_forward(board: &Board, cell: Cell, step: Step) -> Option<Cell> {
    cell.row.checked_add_signed(step.0)?;
    cell.column.checked_add_signed(step.1)?;
    Some(board.step(cell, step))
}

fn never_wrap(board: &Board, cell: Cell, step: Step) -> Option<Cell> {
    Some(board.step(cell, step)).filter(|&next| edges_crossed(cell, next) == 0)
}

fn wrap_one_axis(board: &Board, cell: Cell, step: Step) -> Option<Cell> {
    Some(board.step(cell, step)).filter(|&next| edges_crossed(cell, next) < 2)
}

fn edges_crossed(from: Cell, to: Cell) -> usize {
    usize::from(from.row.abs_diff(to.row) > 1) + usize::from(from.column.abs_diff(to.column) > 1)
}
