//! Mistakes about when play stops.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{self, Rules, STATEMENT};

pub(super) const MISTAKES: Table = &[
    mistake(
        "last-turret",
        "plays on with one turret left, which is boosted on every remaining turn",
        Rules { plays_on: until_the_last_turn, target: target_or_wreck, ..STATEMENT },
    ),
    mistake(
        "last-turret-boosted-once",
        "boosts the last turret before it notices that there is no target",
        Rules { plays_on: until_the_last_turn, ..STATEMENT },
    ),
    mistake(
        "last-turret-shoots-itself",
        "plays on with one turret left, which destroys itself",
        Rules {
            plays_on: until_the_last_turn,
            target: |board, attacker| rules::target(board, attacker).or(Some(attacker)),
            ..STATEMENT
        },
    ),
    mistake(
        "last-turret-repaired",
        "skips the attack with one turret left, but repairs it on every remaining turn",
        Rules { plays_on: until_the_last_turn, boost: boost_or_repair, target: target_or_wreck, ..STATEMENT },
    ),
    mistake(
        "stops-at-two-turrets",
        "stops while two turrets still stand",
        Rules { plays_on: |board, turns| board.turn < turns && board.standing().count() > 2, ..STATEMENT },
    ),
    mistake(
        "one-turn-short",
        "plays K - 1 turns",
        Rules { plays_on: |board, turns| rules::plays_on(board, turns - 1), ..STATEMENT },
    ),
    mistake(
        "one-turn-extra",
        "plays K + 1 turns",
        Rules { plays_on: |board, turns| rules::plays_on(board, turns + 1), ..STATEMENT },
    ),
];

fn until_the_last_turn(board: &Board, turns: u16) -> bool {
    board.turn < turns
}

/// With nobody left to aim at, the shot lands on a wreck and does no harm.
fn target_or_wreck(board: &Board, attacker: Cell) -> Option<Cell> {
    rules::target(board, attacker).or_else(|| board.cells().find(|&cell| cell != attacker))
}

fn boost_or_repair(board: &mut Board, attacker: Cell) -> i32 {
    if board.standing().count() > 1 {
        return rules::boost(board, attacker);
    }
    board[attacker].power += 1;
    0
}
