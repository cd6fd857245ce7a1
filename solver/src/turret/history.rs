//! A game as a series of turns, each with the board before and after it.

use super::board::{Board, Cell};
use super::game::TurretGame;
use super::rules::{Attack, STATEMENT};
use crate::puzzle::Turns;
use crate::words::counted;

/// One turn of a game.
pub(super) struct Played {
    pub(super) before: Board,
    pub(super) attack: Attack,
    pub(super) after: Board,
}

impl Played {
    pub(super) fn number(&self) -> u16 {
        self.after.turn
    }

    pub(super) fn repaired(&self, cell: Cell) -> bool {
        (STATEMENT.is_repaired)(&self.after, cell, &self.attack)
    }
}

/// The turns that someone asked to see, and how the whole game ended.
pub(super) struct History {
    pub(super) shown: Vec<Played>,
    pub(super) end: Board,
    turns: u16,
}

impl History {
    pub(super) fn of(game: &TurretGame, wanted: Option<&Turns>) -> Self {
        let mut shown = Vec::new();
        let mut board = game.board.clone();
        loop {
            let before = board.clone();
            let Some(attack) = STATEMENT.play_turn(&mut board, game.turns) else {
                return Self { shown, end: board, turns: game.turns };
            };
            if wanted.is_none_or(|turns| turns.contains(&board.turn)) {
                shown.push(Played { before, attack, after: board.clone() });
            }
        }
    }

    /// One sentence on why play ended, and with what answer.
    pub(super) fn outcome(&self) -> String {
        let (played, power) = (self.end.turn, self.end.greatest_power());
        let when = match played {
            0 => "Fewer than two turrets stand, so no turn is played".to_owned(),
            _ if played < self.turns => {
                format!("One turret is left after turn {played} of {}, so play stops", self.turns)
            }
            _ => format!("Play ends after {}", counted(played, "turn")),
        };
        format!("{when}. The greatest power is {power}.")
    }
}
