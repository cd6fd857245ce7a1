//! Builds polygons in a box whose lower left corner is 0 0, and then puts them in place.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::{Point, corner, turn, winding};
use crate::bounds::Bounds;
use crate::rng::Rng;
use crate::syntax::{Op, PolygonFlags};

/// The vertices in order, or none if no such polygon was found within these ranges.
pub(crate) fn draw(rng: &mut Rng, flags: PolygonFlags, count: usize, ranges: [Bounds; 2]) -> Option<Vec<Point>> {
    let least = if flags.rectilinear { 4 } else { 3 };
    let spare = count.checked_sub(least)?;
    let mut straight = if flags.collinear && rng.percent(50) { rng.index(spare.min(count / 2) + 1) } else { 0 };
    if flags.rectilinear {
        straight = if flags.convex { spare } else { straight + (spare - straight) % 2 };
    }
    let is_turned = rng.percent(50);
    let [wide, high] = if is_turned { [ranges[1], ranges[0]] } else { ranges }.map(|range| range.width() as i64);
    // Stretching leaves room on each side for vertices in line.
    let stretch = 1 + straight.div_ceil(count - straight) as i64;
    let (size, corners) = ([wide / stretch, high / stretch], count - straight);
    let points = match flags {
        PolygonFlags { rectilinear: true, .. } => steps(rng, corners, size),
        PolygonFlags { convex: true, .. } => hull(rng, corners, size).or_else(|| by_directions(rng, corners, size)),
        _ => simple(rng, corners, size),
    }?;
    let mut points = with_straight(&points, stretch, straight);
    let is_flipped = [rng.percent(50), rng.percent(50)];
    for point in &mut points {
        point.rotate_left(is_turned.into());
        *point = [0, 1]
            .map(|axis| if is_flipped[axis] { ranges[axis].hi - point[axis] } else { ranges[axis].lo + point[axis] });
    }
    if winding(&points).is_gt() == (flags.clockwise || !flags.counterclockwise && rng.percent(50)) {
        points.reverse();
    }
    points.rotate_left(rng.index(count));
    Some(points)
}

/// Stretches a polygon, and adds `count` vertices along its sides.
fn with_straight(points: &[Point], stretch: i64, mut count: usize) -> Vec<Point> {
    let mut all = Vec::with_capacity(points.len() + count);
    for at in 0..points.len() {
        let [_, from, to] = corner(points, at);
        let added = count.min(stretch as usize - 1);
        all.extend(
            (0..=added as i64).map(|step| [0, 1].map(|axis| from[axis] * stretch + (to[axis] - from[axis]) * step)),
        );
        count -= added;
    }
    all
}

/// Many points lie on the box's edge, where the coordinates are at their bounds.
fn point(rng: &mut Rng, size: Point, percent_on_edge: u64) -> Point {
    size.map(|most| if rng.percent(percent_on_edge) { rng.pick(&[0, most]) } else { rng.up_to(most as u64) as i64 })
}

/// Keeps `count` of the vertices of a convex polygon, which stays convex.
fn thinned(rng: &mut Rng, points: &[Point], count: usize) -> Option<Vec<Point>> {
    let mut kept = rng.permutation(points.len()).get(..count)?.to_vec();
    kept.sort_unstable();
    Some(kept.into_iter().map(|at| points[at]).collect())
}

/// The hull of random points, which seldom has many vertices.
fn hull(rng: &mut Rng, count: usize, size: Point) -> Option<Vec<Point>> {
    let percent_on_edge = rng.pick(&[0, 0, 20]);
    let points: BTreeSet<_> =
        (0..(count < 12).then_some(count * count)?).map(|_| point(rng, size, percent_on_edge)).collect();
    let half = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if turn(a, b, point).is_le()) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    thinned(rng, &[half(&mut points.iter()), half(&mut points.iter().rev())].concat(), count)
}

/// A side in each of the shortest directions and in its opposite, which packs the most vertices into a box.
fn by_directions(rng: &mut Rng, count: usize, size: Point) -> Option<Vec<Point>> {
    let rings = (1..).flat_map(|ring: i64| (1 - ring..=ring).map(move |dy| [ring - dy.abs(), dy]));
    let directions = rings.filter(|&[dx, dy]| Op::Gcd.apply(dx.into(), dy.into()) == Ok(1));
    let (mut sides, mut extent) = (Vec::new(), [0, 0]);
    for side in directions.take(count.div_ceil(2) + rng.index(count)) {
        let grown = [0, 1].map(|axis| extent[axis] + side[axis].abs());
        if grown[0] <= size[0] && grown[1] <= size[1] {
            extent = grown;
            sides.push(side);
        }
    }
    sides.sort_by(|&a, &b| turn([0, 0], b, a));
    let fills_box = rng.percent(70);
    let scale = [0, 1].map(|axis| if fills_box { size[axis] / extent[axis].max(1) } else { 1 });
    let mut at = [0, sides.iter().map(|side| (-side[1]).max(0)).sum()];
    let around = sides.iter().copied().chain(sides.iter().map(|side| side.map(|step| -step))).map(|side| {
        at = [at[0] + side[0], at[1] + side[1]];
        [at[0] * scale[0], at[1] * scale[1]]
    });
    thinned(rng, &around.collect::<Vec<_>>(), count)
}

/// Random points, joined as a fan around the first or as two chains from left to right.
fn simple(rng: &mut Rng, count: usize, size: Point) -> Option<Vec<Point>> {
    const ROUNDS: usize = 40;
    let (is_fan, percent_on_edge) = (rng.percent(50), rng.pick(&[0, 0, 20]));
    let mut points = Vec::new();
    for round in 0..ROUNDS {
        points.extend(
            (points.len()..count)
                .map(|_| point(rng, size, if round == 0 { percent_on_edge } else { 0 }))
                .collect::<Vec<_>>(),
        );
        points.sort_unstable();
        points.dedup();
        let (first, last) = (points[0], points[points.len() - 1]);
        if is_fan {
            points[1..].sort_by(|&a, &b| turn(first, b, a));
            // Of the points on one ray, only one is sure to keep the polygon simple.
            points[1..].reverse();
            points = [first]
                .into_iter()
                .chain(points[1..].chunk_by(|&a, &b| turn(first, a, b).is_eq()).map(|ray| ray[0]))
                .collect();
        } else {
            let (above, below): (Vec<_>, Vec<_>) = points.iter().partition(|&&point| turn(first, last, point).is_gt());
            let is_inner = |point: &Point| ![first, last].contains(point) && turn(first, last, *point).is_eq();
            points = below.into_iter().filter(|point| !is_inner(point)).chain(above.into_iter().rev()).collect();
        }
        let turns = |&at: &usize| matches!(corner(&points, at), [a, b, c] if turn(a, b, c) != Ordering::Equal);
        points = (0..points.len()).filter(turns).map(|at| points[at]).collect();
        if points.len() == count {
            return Some(points);
        }
    }
    None
}

/// A rectilinear polygon: a row of bars side by side, each of which overlaps the next.
fn steps(rng: &mut Rng, count: usize, [wide, high]: Point) -> Option<Vec<Point>> {
    let changes = (count - 4) / 2;
    if wide < changes as i64 + 1 || high < 1 + i64::from(changes > 0) {
        return None;
    }
    let mut xs = rng.distinct(Bounds { lo: 0, hi: wide }, changes + 2);
    xs.sort_unstable();
    // Half of the polygons keep a band in the middle, and the others wind up and down.
    let middle = rng.percent(50).then_some(high / 2).filter(|_| high > 4);
    let mut ends =
        [rng.within(Bounds { lo: 0, hi: (high - 1) / 2 }), rng.within(Bounds { lo: high / 2 + 1, hi: high })];
    let mut chains = ends.map(|y| vec![[xs[0], y]]);
    for &x in &xs[1..=changes] {
        let rooms = [
            Bounds { lo: 0, hi: middle.unwrap_or(ends[1]) - 1 },
            Bounds { lo: middle.unwrap_or(ends[0]) + 1, hi: high },
        ];
        let side = rng.index(2);
        let side = if rooms[side].width() > 0 { side } else { 1 - side };
        let y = rng.within(Bounds { hi: rooms[side].hi - 1, ..rooms[side] });
        let y = y + i64::from(y >= ends[side]);
        chains[side].extend([[x, ends[side]], [x, y]]);
        ends[side] = y;
    }
    let ([lower, upper], right) = (chains, xs[changes + 1]);
    Some(lower.into_iter().chain(ends.map(|y| [right, y])).chain(upper.into_iter().rev()).collect())
}
