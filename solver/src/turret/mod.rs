//! Turret: the greatest power left after the turrets of a board have fought for K turns.

mod board;
mod explain;
mod game;
mod history;
mod kernel;
mod mistakes;
mod picture;
mod rules;

use std::io::{self, Write};

pub use game::TurretGame;

use crate::Error;
use crate::input::Reader;
use crate::puzzle::{Known, Puzzle, Turns, Variation};
use history::History;
use rules::Rules;

impl Puzzle for TurretGame {
    const NAME: &'static str = "turret";
    const SUMMARY: &'static str = "the greatest power left after K turns of turrets fighting";
    const HAS_TURNS: bool = true;

    fn mistakes() -> impl Iterator<Item = &'static Known<impl Variation<Self>>> {
        mistakes::all()
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        Self::read(reader)
    }

    fn answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.play())
    }

    fn explain(&self, turns: Option<&Turns>, out: &mut dyn Write) -> io::Result<()> {
        explain::explain(&History::of(self, turns), out)
    }

    fn draw(&self, turns: Option<&Turns>, out: &mut dyn Write) -> Result<(), Error> {
        Ok(picture::draw(&History::of(self, turns), out)?)
    }
}

impl Variation<TurretGame> for Rules {
    fn answer(&self, game: &TurretGame, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", game.play_by(self).greatest_power())
    }
}
