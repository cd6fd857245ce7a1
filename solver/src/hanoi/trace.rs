//! Explains routes: why one is shortest, and the pegs after each of its moves.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::position::{Move, Position};
use super::route::{Journey, Route, Way};
use crate::words::counted;

/// The most moves between two positions that are listed: enough for any case of hanoi-path.
const MOST_LISTED: u16 = u16::MAX;

/// Weighs the two ways of the largest misplaced disk, then plays the better one.
pub(super) fn explain_journey(journey: &Journey, out: &mut dyn Write) -> io::Result<()> {
    let (Some(direct), Some(detour)) = (journey.route(Way::Direct), journey.route(Way::Detour)) else {
        return writeln!(out, "The start is the goal, so the fewest moves is 0.");
    };
    let Move { disk, from, to } = direct.largest;
    let spare = direct.largest.spare();
    writeln!(out, "Disk {disk} is the largest that is out of place. It must go from {from} to {to}.")?;
    if disk > 1 {
        writeln!(out, "  In one move, with the smaller disks on {spare}: {}", sum(&direct))?;
        writeln!(out, "  In two, by way of {spare}, as the smaller disks go from {to} to {from}: {}", sum(&detour))?;
    }
    let distance = journey.distance();
    writeln!(out, "The shortest route has {}.\n", counted(&distance, "move"))?;
    if distance > BigUint::from(MOST_LISTED) {
        return writeln!(out, "Routes of more than {MOST_LISTED} moves are not listed.");
    }
    play(journey.start.clone(), journey.moves(), out)
}

fn sum(route: &Route) -> String {
    format!(
        "{} before + {} + {} after = {}",
        route.opening.length(),
        route.crossing_length(),
        route.closing.length(),
        route.length()
    )
}

/// Shows the pegs at the start and after each move.
pub(super) fn play(
    mut position: Position,
    moves: impl IntoIterator<Item = Move>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{:>7}  {:<9}A // B // C, each from the top", "", "move")?;
    writeln!(out, "{:>7}  {:<9}{}", "start", "", position.by_peg())?;
    for (number, step) in (1..).zip(moves) {
        position.make(step);
        writeln!(out, "{number:>7}  {:<9}{}", step.to_string(), position.by_peg())?;
    }
    Ok(())
}
