//! Turret: the greatest power left after the turrets of a board have fought for K turns.

mod board;
mod game;
mod mistakes;
mod rules;

use std::io::{self, Write};

pub use game::TurretGame;

use crate::Error;
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns};
use rules::Rules;

impl Puzzle for TurretGame {
    const NAME: &'static str = "turret";
    const SUMMARY: &'static str = "the greatest power left after K turns of turrets fighting";
    const HAS_TURNS: bool = true;

    type Variation = Rules;

    fn mistakes() -> impl Iterator<Item = &'static Known<Rules>> {
        mistakes::all()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        Self::read(reader)
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.play_plain())
    }

    fn answer_with(&self, rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.play_by(rules).greatest_power())
    }

    fn explain(&self, _turns: Option<&Turns>, out: &mut dyn Write) -> Result<(), Error> {
        Ok(self.answer(out)?)
    }
}
