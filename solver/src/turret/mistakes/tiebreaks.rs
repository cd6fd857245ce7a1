//! Mistakes in the tie-breaks between turrets of equal power, for either role or for both.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{Rules, STATEMENT};

/// What a program does with one tie-break.
const KEPT: isize = 1;
const REVERSED: isize = -1;
const MISSING: isize = 0;

pub(super) const MISTAKES: Table = &[
    mistake("recency-ignored", "ignores who attacked most recently when powers tie", both::<MISSING, KEPT, KEPT>()),
    mistake(
        "recency-reversed",
        "takes the more recent attacker for the stronger when powers tie",
        both::<REVERSED, KEPT, KEPT>(),
    ),
    mistake(
        "attacker-recency-ignored",
        "ignores who attacked most recently when it picks the attacker",
        attacker::<MISSING, KEPT, KEPT>(),
    ),
    mistake(
        "attacker-recency-reversed",
        "picks as attacker the tied turret that attacked longest ago",
        attacker::<REVERSED, KEPT, KEPT>(),
    ),
    mistake(
        "target-recency-ignored",
        "ignores who attacked longest ago when it picks the target",
        target::<MISSING, KEPT, KEPT>(),
    ),
    mistake(
        "target-recency-reversed",
        "picks as target the tied turret that attacked most recently",
        target::<REVERSED, KEPT, KEPT>(),
    ),
    mistake("diagonal-tiebreak", "reverses the row + column tie-break", both::<KEPT, REVERSED, KEPT>()),
    mistake("diagonal-ignored", "breaks ties by column before row + column", both::<KEPT, MISSING, KEPT>()),
    mistake(
        "attacker-diagonal-reversed",
        "picks as attacker the tied turret with the least row + column",
        attacker::<KEPT, REVERSED, KEPT>(),
    ),
    mistake(
        "target-diagonal-reversed",
        "picks as target the tied turret with the greatest row + column",
        target::<KEPT, REVERSED, KEPT>(),
    ),
    mistake(
        "column-tiebreak",
        "breaks the last tie by row where the column belongs, which reverses it",
        both::<KEPT, KEPT, REVERSED>(),
    ),
    mistake(
        "attacker-column-reversed",
        "breaks the attacker's last tie by the least column, or the greatest row",
        attacker::<KEPT, KEPT, REVERSED>(),
    ),
    mistake(
        "target-column-reversed",
        "breaks the target's last tie by the greatest column, or the least row",
        target::<KEPT, KEPT, REVERSED>(),
    ),
    mistake(
        "reading-order-tiebreak",
        "breaks ties by row and then column, without row + column",
        both::<KEPT, MISSING, MISSING>(),
    ),
    mistake(
        "target-tiebreaks-copied",
        "picks the target with the attacker's tie-breaks, not with their opposites",
        target::<REVERSED, REVERSED, REVERSED>(),
    ),
];

const fn attacker<const RECENCY: isize, const DIAGONAL: isize, const COLUMN: isize>() -> Rules {
    Rules {
        attacker: |board| board.standing().min_by_key(|&cell| rank(board, cell, [RECENCY, DIAGONAL, COLUMN])),
        ..STATEMENT
    }
}

const fn target<const RECENCY: isize, const DIAGONAL: isize, const COLUMN: isize>() -> Rules {
    Rules {
        target: |board, attacker| {
            let others = board.standing().filter(|&cell| cell != attacker);
            others.max_by_key(|&cell| rank(board, cell, [RECENCY, DIAGONAL, COLUMN]))
        },
        ..STATEMENT
    }
}

const fn both<const RECENCY: isize, const DIAGONAL: isize, const COLUMN: isize>() -> Rules {
    Rules { attacker: attacker::<RECENCY, DIAGONAL, COLUMN>().attacker, ..target::<RECENCY, DIAGONAL, COLUMN>() }
}

/// The order from weakest to strongest, with each tie-break kept, reversed or missing.
/// Turrets that still tie are left in reading order, with the last as the weakest.
fn rank(
    board: &Board,
    cell: Cell,
    [recency, diagonal, column]: [isize; 3],
) -> (i32, isize, isize, isize, isize, isize) {
    let (y, x) = (cell.row as isize, cell.column as isize);
    let last_attack = board[cell].last_attack as isize;
    (board[cell].power, -recency * last_attack, -diagonal * (y + x), -column * x, -y, -x)
}
