//! Mistakes about whom a shell splashes.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{self, Rules, STATEMENT, Shot};

pub(super) const MISTAKES: Table = &[
    mistake(
        "shell-hits-attacker",
        "lets the attacker take splash from its own shell",
        splashing(|board, shot| around(board, shot.target)),
    ),
    mistake(
        "shell-centred-on-attacker",
        "lands the splash around the attacker, not around the target",
        splashing(|board, shot| around(board, shot.attacker)),
    ),
    mistake(
        "shell-centred-on-attacker-spares-target",
        "lands the splash around the attacker, not around the target, and leaves the target out of it",
        splashing(|board, shot| rules::splash(board, Shot { attacker: shot.target, target: shot.attacker })),
    ),
    mistake(
        "shell-target-hit-twice",
        "splashes the target too, so it loses half as much again",
        splashing(|board, shot| [rules::splash(board, shot), vec![shot.target]].concat()),
    ),
    mistake(
        "shell-four-neighbours",
        "splashes four neighbours, without the diagonal ones",
        splashing(|board, shot| splash_where(board, shot, |cell| in_line(cell, shot.target))),
    ),
    mistake(
        "shell-spares-attackers-lines",
        "spares the attacker's whole row and column from the splash",
        splashing(|board, shot| splash_where(board, shot, |cell| !in_line(cell, shot.attacker))),
    ),
    mistake(
        "shell-misses-a-corner",
        "has a slip in its table of eight neighbours, which misses the lower left one",
        splashing(|board, shot| splash_where(board, shot, |cell| cell != board.step(shot.target, (1, -1)))),
    ),
];

const fn splashing(splash: fn(&Board, Shot) -> Vec<Cell>) -> Rules {
    Rules { splash, ..STATEMENT }
}

/// Every standing neighbour of `centre`.
fn around(board: &Board, centre: Cell) -> Vec<Cell> {
    rules::splash(board, Shot { attacker: centre, target: centre })
}

fn splash_where(board: &Board, shot: Shot, is_hit: impl Fn(Cell) -> bool) -> Vec<Cell> {
    rules::splash(board, shot).into_iter().filter(|&cell| is_hit(cell)).collect()
}

fn in_line(one: Cell, other: Cell) -> bool {
    one.row == other.row || one.column == other.column
}
