//! Mistakes about how much a hit takes away, and what is left after it.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{Attack, Rules, STATEMENT, Weapon, damage, is_repaired, strength};

pub(super) const MISTAKES: Table = &[
    mistake(
        "negative-power-standing",
        "takes only a power of exactly 0 for a wreck on the laser's way, so routes cross turrets below 0",
        Rules {
            plays_on: |board, turns| board.turn < turns && above_zero(board).count() >= 2,
            attacker: |board| above_zero(board).min_by_key(|&cell| strength(board, cell)),
            hit_target: overshoot_target,
            hit_bystander: overshoot_bystander,
            is_repaired: |board, cell, attack| board[cell].power > 0 && is_repaired(board, cell, attack),
            ..STATEMENT
        },
    ),
    mistake(
        "negative-power-plays-on",
        "takes only a power of exactly 0 for a wreck, so turrets below 0 play on",
        Rules { hit_target: overshoot_target, hit_bystander: overshoot_bystander, ..STATEMENT },
    ),
    mistake(
        "negative-target-standing",
        "lets a target fall below 0 and play on",
        Rules { hit_target: overshoot_target, ..STATEMENT },
    ),
    mistake(
        "negative-bystander-standing",
        "lets a turret on the route or under the splash fall below 0 and play on",
        Rules { hit_bystander: overshoot_bystander, ..STATEMENT },
    ),
    mistake(
        "half-rounded-up",
        "rounds half of an odd power up",
        Rules { hit_bystander: |board, cell, attack| damage(board, cell, (attack.power + 1) / 2), ..STATEMENT },
    ),
    mistake(
        "half-of-own-power",
        "takes half of a bystander's own power, not half of the attacker's",
        Rules { hit_bystander: |board, cell, _| damage(board, cell, board[cell].power / 2), ..STATEMENT },
    ),
    mistake(
        "half-before-boost",
        "halves the power that the attacker had before its boost",
        Rules {
            hit_bystander: |board, cell, attack| damage(board, cell, (attack.power - board.boost()) / 2),
            ..STATEMENT
        },
    ),
    mistake(
        "laser-full-damage",
        "takes the attacker's whole power from each turret on the route",
        Rules {
            hit_bystander: |board, cell, attack| damage(board, cell, whole_for(Weapon::Laser, attack)),
            ..STATEMENT
        },
    ),
    mistake(
        "shell-full-damage",
        "takes the attacker's whole power from each turret under the splash",
        Rules {
            hit_bystander: |board, cell, attack| damage(board, cell, whole_for(Weapon::Shell, attack)),
            ..STATEMENT
        },
    ),
    mistake(
        "shell-target-half-damage",
        "takes only half of the attacker's power from a shell's target",
        Rules { hit_target: |board, cell, attack| damage(board, cell, whole_for(Weapon::Laser, attack)), ..STATEMENT },
    ),
];

fn above_zero(board: &Board) -> impl Iterator<Item = Cell> {
    board.cells().filter(|&cell| board[cell].power > 0)
}

fn overshoot_target(board: &mut Board, cell: Cell, attack: &Attack) {
    board[cell].power -= attack.power;
}

fn overshoot_bystander(board: &mut Board, cell: Cell, attack: &Attack) {
    board[cell].power -= attack.power / 2;
}

/// The attacker's whole power if it fires `weapon`, and otherwise half.
fn whole_for(weapon: Weapon, attack: &Attack) -> i32 {
    if attack.weapon == weapon { attack.power } else { attack.power / 2 }
}
