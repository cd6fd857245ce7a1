//! Draws every position of a few disks as a Sierpinski triangle, with a route marked on it.

use std::io::{self, Write};

use super::position::{Move, Peg, Position};
use super::route::Journey;
use crate::Error;
use crate::svg::{BLUE, INK, MUTED, PALE, Point, RED, Svg, Text};
use crate::words::counted;

const MOST_DISKS: usize = 7;
/// With more disks, there is room to name only the corners.
const MOST_DISKS_NAMED: usize = 3;

const SIZE: Point = (800.0, 764.0);
/// Where the towers on A, B and C are drawn.
const CORNERS: [Point; 3] = [(400.0, 116.0), (50.0, 722.0), (750.0, 722.0)];
const NAME_RADIUS: f64 = 21.0;
const ROUTE: &str = "#e08a00";
const GRAPH: &str = "#aab2bd";

pub(super) fn draw(journey: &Journey, out: &mut dyn Write) -> Result<(), Error> {
    let disks = journey.start.disks();
    if disks > MOST_DISKS {
        return Err(Error::Refused(format!(
            "the picture holds up to {MOST_DISKS} disks, and this case has {disks}; try --explain"
        )));
    }
    let moves = journey.moves();
    let title = format!(
        "{} from {} to {}",
        counted(moves.len(), "move"),
        journey.start,
        journey.goal
    );
    let mut svg = Svg::open(out, SIZE, &title)?;
    svg.text((20.0, 34.0), Text::new(20.0, INK).bold(), &title)?;
    let note = "Each junction is a position, and each line a legal move.";
    svg.text((20.0, 58.0), Text::new(14.0, MUTED), note)?;

    let positions = every_position(disks);
    let edges = positions.iter().flat_map(edges_from);
    svg.lines(edges, GRAPH, if disks > 5 { 0.8 } else { 1.5 })?;
    svg.lines(
        [stops(&journey.start, &moves)],
        ROUTE,
        if disks > 5 { 3.0 } else { 5.0 },
    )?;

    let is_named = disks <= MOST_DISKS_NAMED;
    let ends = [
        ("start", &journey.start, BLUE, 9.0),
        ("goal", &journey.goal, RED, 6.5),
    ];
    for ((name, position, colour, radius), y) in ends.into_iter().zip([88.0, 112.0]) {
        svg.dot(
            point(position),
            if is_named {
                NAME_RADIUS + radius - 2.0
            } else {
                radius
            },
            colour,
        )?;
        svg.dot((29.0, y - 5.0), radius, colour)?;
        svg.text(
            (46.0, y),
            Text::new(14.0, INK),
            &format!("{name}: {}", position.by_peg()),
        )?;
    }
    if is_named {
        name_positions(&mut svg, &positions)?;
    } else {
        name_corners(&mut svg, disks)?;
    }
    Ok(svg.close()?)
}

fn every_position(disks: usize) -> Vec<Position> {
    let digit = |number: usize, place: usize| Peg::ALL[number / 3usize.pow(place as u32) % 3];
    let position = |number| Position((0..disks).map(|place| digit(number, place)).collect());
    (0..3usize.pow(disks as u32)).map(position).collect()
}

/// The legal moves towards a later peg, so that each edge is met from one end only.
fn edges_from(position: &Position) -> impl Iterator<Item = Vec<Point>> {
    let pairs = [(Peg::A, Peg::B), (Peg::A, Peg::C), (Peg::B, Peg::C)];
    pairs.into_iter().filter_map(|(from, to)| {
        let step = Move {
            disk: position.stack(from).next()?,
            from,
            to,
        };
        position
            .allows(step)
            .ok()
            .map(|()| stops(position, &[step]))
    })
}

fn stops(start: &Position, moves: &[Move]) -> Vec<Point> {
    let mut position = start.clone();
    let later = moves.iter().map(|&step| {
        position.make(step);
        point(&position)
    });
    std::iter::once(point(start)).chain(later).collect()
}

/// The largest disk picks one of three triangles, in which the rest are placed likewise, but with
/// the other two pegs' corners exchanged: that brings the ends of its own moves side by side.
fn point(position: &Position) -> Point {
    let mut corners = CORNERS;
    let (mut x, mut y, mut total) = (0.0, 0.0, 0.0);
    for &peg in position.0.iter().rev() {
        let index = peg as usize;
        (x, y, total) = (
            2.0 * x + corners[index].0,
            2.0 * y + corners[index].1,
            2.0 * total + 1.0,
        );
        corners.swap((index + 1) % 3, (index + 2) % 3);
    }
    (x / total, y / total)
}

fn name_positions(svg: &mut Svg, positions: &[Position]) -> io::Result<()> {
    positions.iter().try_for_each(|position| {
        let (x, y) = point(position);
        svg.dot((x, y), NAME_RADIUS, PALE)?;
        svg.text(
            (x, y + 5.0),
            Text::new(14.0, INK).centred(),
            &position.to_string(),
        )
    })
}

fn name_corners(svg: &mut Svg, disks: usize) -> io::Result<()> {
    Peg::ALL.into_iter().try_for_each(|peg| {
        let (x, y) = CORNERS[peg as usize];
        let y = if peg == Peg::A { y - 14.0 } else { y + 24.0 };
        svg.text(
            (x, y),
            Text::new(14.0, INK).centred(),
            &Position::tower(disks, peg).to_string(),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_is_one_short_line() {
        for disks in 1..=MOST_DISKS {
            let side = 700.0 / f64::from((1 << disks) - 1);
            let positions = every_position(disks);
            let edges: Vec<_> = positions.iter().flat_map(edges_from).collect();
            assert_eq!(edges.len(), 3 * (positions.len() - 1) / 2);
            for edge in edges {
                let length = (edge[0].0 - edge[1].0).hypot(edge[0].1 - edge[1].1);
                assert!((length / side - 1.0).abs() < 0.01, "{length} is not {side}");
            }
        }
    }
}
