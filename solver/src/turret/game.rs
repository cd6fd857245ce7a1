//! One case of turret: reading it, and playing it to the end.

use super::board::{Board, MAX_SIDE};
use super::kernel::Kernel;
use super::rules::{Rules, STATEMENT};
use crate::Error;
use crate::input::{Reader, decode};

/// One case of turret: a board and a number of turns.
#[derive(Clone, Debug)]
pub struct TurretGame {
    pub(super) board: Board,
    pub(super) turns: u16,
}

impl TurretGame {
    /// Reads a case from the bytes of a file.
    pub fn parse(input: &[u8]) -> Result<Self, Error> {
        Reader::whole(&decode(input)?, Self::read)
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let line = reader.line(3, "N M K")?;
        let rows = usize::from(line.number(0, "N", 4..=MAX_SIDE)?);
        let columns = usize::from(line.number(1, "M", 4..=MAX_SIDE)?);
        let turns = line.number(2, "K", 1..=1000)?;

        let mut powers = Vec::with_capacity(rows * columns);
        for row in 1..=rows {
            let line = reader.line(columns, &format!("row {row} of {rows}"))?;
            for index in 0..columns {
                let name = format_args!("the power in column {}", index + 1);
                powers.push(line.number(index, name, 0..=5000)?);
            }
        }
        Ok(Self { board: Board::new(columns, &powers), turns })
    }

    /// The answer, by the tuned kernel.
    pub fn play(&self) -> i32 {
        Kernel::play(&self.board, self.turns).powers().max().unwrap_or(0)
    }

    /// The answer, by the simulation that follows the statement step by step.
    pub fn play_plain(&self) -> i32 {
        self.play_by(&STATEMENT).greatest_power()
    }

    /// The board at the end of play.
    pub(super) fn play_by(&self, rules: &Rules) -> Board {
        let mut board = self.board.clone();
        while rules.play_turn(&mut board, self.turns).is_some() {}
        board
    }
}
