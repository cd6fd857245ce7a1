//! Mistakes about who is repaired at the end of a turn.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell};
use crate::turret::rules::{Attack, Rules, STATEMENT, Weapon, is_repaired};

pub(super) const MISTAKES: Table = &[
    mistake(
        "repair-heals-damaged",
        "repairs the turrets on the route or under the splash",
        repairing(|board, cell, attack| also(board, cell, attack, attack.bystanders.contains(&cell))),
    ),
    mistake(
        "repair-heals-route",
        "repairs the turrets on the laser's route",
        repairing(|board, cell, attack| also(board, cell, attack, grazed_by(Weapon::Laser, cell, attack))),
    ),
    mistake(
        "repair-heals-splashed",
        "repairs the turrets under the shell's splash",
        repairing(|board, cell, attack| also(board, cell, attack, grazed_by(Weapon::Shell, cell, attack))),
    ),
    mistake(
        "repair-heals-target",
        "repairs the target",
        repairing(|board, cell, attack| also(board, cell, attack, cell == attack.shot.target)),
    ),
    mistake(
        "repair-heals-attacker",
        "repairs the attacker",
        repairing(|board, cell, attack| also(board, cell, attack, cell == attack.shot.attacker)),
    ),
    mistake(
        "repair-heals-shell-attacker",
        "repairs the attacker when it fires a shell",
        repairing(|board, cell, attack| {
            also(board, cell, attack, cell == attack.shot.attacker && attack.weapon == Weapon::Shell)
        }),
    ),
    mistake(
        "repair-stale-marks",
        "never clears the marks of who took part, so a turret that once did is never repaired again",
        repairing(|board, cell, _| board[cell].stands() && board[cell].last_involved == 0),
    ),
    mistake(
        "repair-skips-past-attackers",
        "never repairs a turret that has attacked on any turn",
        repairing(|board, cell, attack| is_repaired(board, cell, attack) && board[cell].last_attack == 0),
    ),
    mistake(
        "repair-only-after-laser",
        "skips the repairs on a turn with a shell",
        repairing(|board, cell, attack| is_repaired(board, cell, attack) && attack.weapon == Weapon::Laser),
    ),
    mistake("repair-missing", "never repairs", repairing(|_, _, _| false)),
    mistake(
        "repair-revives-wrecks",
        "repairs wrecks too, which brings them back",
        repairing(|board, cell, _| board[cell].last_involved != board.turn),
    ),
    mistake(
        "repair-revives-new-wrecks",
        "repairs the turrets that were destroyed during play, which brings them back",
        repairing(|board, cell, attack| {
            is_repaired(board, cell, attack) || (1..board.turn).contains(&board[cell].last_involved)
        }),
    ),
];

const fn repairing(is_repaired: fn(&Board, Cell, &Attack) -> bool) -> Rules {
    Rules { is_repaired, ..STATEMENT }
}

/// The true rule, which a standing turret that is `unmarked` passes as well.
fn also(board: &Board, cell: Cell, attack: &Attack, unmarked: bool) -> bool {
    is_repaired(board, cell, attack) || (unmarked && board[cell].stands())
}

fn grazed_by(weapon: Weapon, cell: Cell, attack: &Attack) -> bool {
    attack.weapon == weapon && attack.bystanders.contains(&cell)
}
