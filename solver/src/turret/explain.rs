//! Tells a game in words, turn by turn.

use std::io::{self, Write};

use super::board::{AROUND, Board, Cell};
use super::history::{History, Played};
use super::rules::{Shot, Weapon, strength};
use crate::words::{counted, list};

/// With more repairs than this in a turn, they are counted and not listed.
const MOST_REPAIRS_LISTED: usize = 8;

pub(super) fn explain(history: &History, out: &mut dyn Write) -> io::Result<()> {
    for played in &history.shown {
        let heading = format!("turn {}", played.number());
        for (index, line) in lines(played).iter().enumerate() {
            writeln!(out, "{:<9} {line}", if index == 0 { &heading } else { "" })?;
        }
    }
    writeln!(out, "{}", history.outcome())
}

fn lines(played: &Played) -> Vec<String> {
    let Played { before, attack, after } = played;
    let Shot { attacker, target } = attack.shot;
    let mut order: Vec<_> = before.standing().collect();
    order.sort_by_key(|&cell| strength(before, cell));
    let why_weakest = why(before, attacker, order[1], &WEAKEST);
    let why_strongest = why(before, target, order[order.len() - 2], &STRONGEST);

    let mut lines = vec![
        format!(
            "{attacker} attacks with {}+{} = {}: {why_weakest}.",
            before[attacker].power,
            before.boost(),
            attack.power
        ),
        format!("{target} is the target: {why_strongest}."),
        weapon(played),
        hits(played),
    ];
    lines.extend(repairs(played));
    lines.extend(rows(after));
    lines
}

/// How each step of the order reads for a role: power, recency, row + column, column.
type Reasons = [&'static str; 4];

const WEAKEST: Reasons =
    ["the weakest", "attacked more recently", "has the greater row + column", "has the greater column"];
const STRONGEST: Reasons =
    ["the strongest", "attacked longer ago", "has the lesser row + column", "has the lesser column"];

/// What set `chosen` apart from the turret next to it in the order.
fn why(board: &Board, chosen: Cell, runner_up: Cell, reasons: &Reasons) -> String {
    let (one, other) = (strength(board, chosen), strength(board, runner_up));
    let [by_power, by_recency, by_diagonal, by_column] = reasons;
    let tiebreak = if one.power != other.power {
        return (*by_power).to_owned();
    } else if one.last_attack != other.last_attack {
        by_recency
    } else if one.diagonal != other.diagonal {
        by_diagonal
    } else {
        by_column
    };
    format!("it ties with {runner_up} but {tiebreak}")
}

fn weapon(Played { before, attack, .. }: &Played) -> String {
    let Shot { attacker, target } = attack.shot;
    match attack.weapon {
        Weapon::Laser => format!("Laser along {}.", list(attack.route(), " ")),
        Weapon::Shell if AROUND.iter().any(|&step| before.step(target, step) == attacker) => {
            "No route, so it fires a shell, whose splash spares the attacker.".to_owned()
        }
        Weapon::Shell => "No route, so it fires a shell.".to_owned(),
    }
}

fn hits(Played { before, attack, after }: &Played) -> String {
    let hit = |cell: Cell, amount: i32| match after[cell].power {
        0 => format!("{cell} {}-{amount} falls", before[cell].power),
        left => format!("{cell} {}-{amount} = {left}", before[cell].power),
    };
    let target = hit(attack.shot.target, attack.power);
    let others = list(attack.bystanders.iter().map(|&cell| hit(cell, attack.power / 2)), ", ");
    match attack.weapon {
        _ if others.is_empty() => format!("{target}."),
        Weapon::Laser => format!("{target}. On the way: {others}."),
        Weapon::Shell => format!("{target}. Splash: {others}."),
    }
}

fn repairs(played: &Played) -> Option<String> {
    let repaired: Vec<_> = played.after.cells().filter(|&cell| played.repaired(cell)).collect();
    let who = match repaired.len() {
        0 => return None,
        1..=MOST_REPAIRS_LISTED => list(repaired, " "),
        count => format!("the other {}", counted(count, "turret")),
    };
    Some(format!("Repair adds 1 to {who}."))
}

/// The board, with a dot for each wreck.
fn rows(board: &Board) -> impl Iterator<Item = String> {
    let width = board.greatest_power().to_string().len() + 1;
    (0..board.rows).map(move |row| {
        let powers = (0..board.columns).map(|column| match board[Cell { row, column }].power {
            0 => format!("{:>width$}", "."),
            power => format!("{power:>width$}"),
        });
        format!(" {}", list(powers, ""))
    })
}
