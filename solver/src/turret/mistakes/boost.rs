//! Mistakes about what the attacker gains.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{self, Rules, STATEMENT};

pub(super) const MISTAKES: Table = &[
    mistake(
        "boost-is-temporary",
        "adds N + M to the shot, but does not let the attacker keep it",
        Rules { boost: |board, attacker| board[attacker].power + board.boost(), ..STATEMENT },
    ),
    mistake(
        "boost-after-shot",
        "fires with the power that the attacker had before its boost",
        Rules { boost: |board, attacker| rules::boost(board, attacker) - board.boost(), ..STATEMENT },
    ),
    mistake(
        "boost-counted-twice",
        "boosts the attacker, and adds N + M to the shot once more",
        Rules { boost: |board, attacker| rules::boost(board, attacker) + board.boost(), ..STATEMENT },
    ),
    mistake(
        "boost-twice-rows",
        "boosts by N + N where N + M belongs",
        Rules { boost: |board, attacker| gain(board, attacker, 2 * board.rows), ..STATEMENT },
    ),
    mistake(
        "boost-twice-columns",
        "boosts by M + M where N + M belongs",
        Rules { boost: |board, attacker| gain(board, attacker, 2 * board.columns), ..STATEMENT },
    ),
    mistake(
        "power-capped-at-5000",
        "never lets a power rise above 5000",
        Rules {
            boost: |board, attacker| {
                board[attacker].power = rules::boost(board, attacker).min(5000);
                board[attacker].power
            },
            is_repaired: |board, cell, attack| board[cell].power < 5000 && rules::is_repaired(board, cell, attack),
            ..STATEMENT
        },
    ),
];

fn gain(board: &mut Board, attacker: Cell, amount: usize) -> i32 {
    board[attacker].power += amount as i32;
    board[attacker].power
}
