//! Mistakes in the search for the attacker and the target, and in the record of who attacked.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{self, Rules, STATEMENT, Strength, strength};

pub(super) const MISTAKES: Table = &[
    mistake(
        "sentinel-5000",
        "starts the search for the weakest from 5001, so (1,1) attacks once every turret is above that",
        Rules { attacker: |board| weakest_from(board, 5001, Cell::default()), ..STATEMENT },
    ),
    mistake(
        "sentinel-exactly-5000",
        "starts the search for the weakest from 5000, so (1,1) attacks once every turret is above that",
        Rules { attacker: |board| weakest_from(board, 5000, Cell::default()), ..STATEMENT },
    ),
    mistake(
        "sentinel-keeps-attacker",
        "starts the search for the weakest from 5001, so the last attacker fires again once every turret is above that",
        Rules { attacker: weakest_or_previous, ..STATEMENT },
    ),
    mistake(
        "attacker-targets-itself",
        "picks the target after the boost without leaving out the attacker, which can then shoot itself",
        Rules { target: |board, _| board.standing().max_by_key(|&cell| strength(board, cell)), ..STATEMENT },
    ),
    mistake(
        "all-equal-pair",
        "gives one turret both roles, and so stops, when all turrets are equal and share a diagonal",
        Rules { attacker: attacker_unless_all_tie, ..STATEMENT },
    ),
    mistake(
        "recency-not-a-timestamp",
        "breaks ties by how often a turret has attacked, not by how recently",
        Rules { note_attack: |board, attacker| board[attacker].last_attack += 1, ..STATEMENT },
    ),
    mistake(
        "recency-is-a-flag",
        "remembers whether a turret has attacked, but not when",
        Rules { note_attack: |board, attacker| board[attacker].last_attack = 1, ..STATEMENT },
    ),
    mistake(
        "recency-last-turn-only",
        "remembers only the attacker of the previous turn",
        Rules {
            hit_target: |board, target, attack| {
                for cell in board.cells().filter(|&cell| cell != attack.shot.attacker) {
                    board[cell].last_attack = 0;
                }
                rules::hit_target(board, target, attack);
            },
            ..STATEMENT
        },
    ),
    mistake(
        "recency-from-zero",
        "counts turns from 0, so the first attacker looks as if it had never attacked",
        Rules { note_attack: |board, attacker| board[attacker].last_attack = board.turn - 1, ..STATEMENT },
    ),
    mistake(
        "recency-includes-target",
        "records the target as having attacked too",
        Rules {
            hit_target: |board, target, attack| {
                board[target].last_attack = board.turn;
                rules::hit_target(board, target, attack);
            },
            ..STATEMENT
        },
    ),
];

/// The usual scan, whose best so far starts as `first` with the power `sentinel`.
fn weakest_from(board: &Board, sentinel: i32, first: Cell) -> Option<Cell> {
    let bar = Strength { power: sentinel, ..strength(board, first) };
    rules::attacker(board).filter(|&cell| strength(board, cell) < bar).or(Some(first))
}

/// The same scan, with its result in variables that outlive the turn.
fn weakest_or_previous(board: &Board) -> Option<Cell> {
    let previous = board.cells().max_by_key(|&cell| board[cell].last_attack);
    rules::attacker(board).filter(|&cell| board[cell].power <= 5001).or(previous)
}

fn attacker_unless_all_tie(board: &Board) -> Option<Cell> {
    let attacker = rules::attacker(board)?;
    let weakest = strength(board, attacker);
    let differs = |cell| Strength { column: weakest.column, ..strength(board, cell) } != weakest;
    board.standing().any(differs).then_some(attacker)
}
