//! Checks that points are the vertices of a polygon, in order.

mod draw;

pub(crate) use self::draw::draw;

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use super::Flaw;
use crate::syntax::PolygonFlags;

pub(crate) type Point = [i64; 2];

/// Within this, every cross product fits in 128 bits.
pub(crate) const MAX_COORDINATE: i128 = 1 << 61;

/// `Greater` if the way from `a` through `b` to `c` turns left.
pub(crate) fn turn(a: Point, b: Point, c: Point) -> Ordering {
    let ([bx, by], [cx, cy]) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
    (i128::from(bx) * i128::from(cy)).cmp(&(i128::from(by) * i128::from(cx)))
}

/// A vertex between its neighbours.
pub(crate) fn corner(points: &[Point], at: usize) -> [Point; 3] {
    [points.len() - 1, 0, 1].map(|step| points[(at + step) % points.len()])
}

/// `Greater` if a simple polygon runs counterclockwise.
pub(crate) fn winding(points: &[Point]) -> Ordering {
    let [a, b, c] = corner(points, (0..points.len()).min_by_key(|&at| points[at]).unwrap_or(0));
    turn(a, b, c)
}

/// There are at least three `points`.
pub(crate) fn flaw(points: &[Point], flags: PolygonFlags) -> Option<Flaw> {
    let winding = winding(points);
    let at_corner = |at: usize| {
        let [a, b, c] = corner(points, at);
        Some(match turn(a, b, c) {
            _ if a == b || b == c => "is the same as its neighbour",
            _ if flags.rectilinear && a[0] != b[0] && a[1] != b[1] => "ends a side that is parallel to neither axis",
            Ordering::Equal if (a < b) != (b < c) => "turns back along the side before it",
            Ordering::Equal if !flags.collinear => "is in line with its neighbours, which only `collinear` allows",
            turn if flags.convex && turn.is_ne() && turn == winding.reverse() => "makes a dent in the convex polygon",
            _ => return None,
        })
    };
    if let Some(flaw) = (0..points.len()).find_map(|at| Some((at, at_corner(at)?.to_owned()))) {
        return Some(flaw);
    }
    if let Some([a, b]) = meeting_sides(points) {
        return Some((a.max(b), format!("starts a side that meets the one from vertex {}", a.min(b) + 1)));
    }
    let is_backward = flags.clockwise && winding.is_gt() || flags.counterclockwise && winding.is_lt();
    let wanted = if flags.clockwise { "clockwise" } else { "counterclockwise" };
    is_backward.then(|| (0, format!("starts a polygon that does not run {wanted}")))
}

/// The side from vertex `start` to the next, with its lesser end first.
#[derive(Clone, Copy)]
struct Side {
    ends: [Point; 2],
    start: usize,
}

impl Side {
    fn meets(self, other: Side) -> bool {
        let straddles = |[a, b]: [Point; 2], [c, d]: [Point; 2]| turn(a, b, c) as i8 * turn(a, b, d) as i8 <= 0;
        let overlaps = self.ends[0].max(other.ends[0]) <= self.ends[1].min(other.ends[1]);
        overlaps && straddles(self.ends, other.ends) && straddles(other.ends, self.ends)
    }
}

/// From the lowest up, among sides that the sweep line is crossing.
impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        let ([a, b], [c, d]) = (self.ends, other.ends);
        if a < c { other.cmp(self).reverse() } else { turn(c, d, a).then_with(|| turn(c, d, b)) }
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Side {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Side {}

/// Two sides that meet and are no neighbours, by the sweep of Shamos and Hoey.
fn meeting_sides(points: &[Point]) -> Option<[usize; 2]> {
    let count = points.len();
    let mut order: Vec<_> = points.iter().copied().zip(0..count).collect();
    order.sort_unstable();
    if let Some(pair) = order.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Some([pair[0].1, pair[1].1]);
    }
    let side = |start: usize| {
        let (a, b) = (points[start], points[(start + 1) % count]);
        Side { ends: [a.min(b), a.max(b)], start }
    };
    let meeting = |a: Option<&Side>, b: Option<&Side>| {
        let (a, b) = a.zip(b)?;
        (![1, count - 1].contains(&a.start.abs_diff(b.start)) && a.meets(*b)).then_some([a.start, b.start])
    };
    let mut crossed = BTreeSet::new();
    for (point, at) in order {
        let mut sides = [side(at), side((at + count - 1) % count)];
        // Those that end here leave before those that start here come in.
        sides.sort_by_key(|side| side.ends[0]);
        let is_passed_through = sides[1].ends[0] == point;
        for side in sides {
            let starts_here = side.ends[0] == point;
            if !starts_here {
                crossed.remove(&side);
                if is_passed_through {
                    continue;
                }
            } else if let Some(overlapped) = crossed.replace(side) {
                return Some([overlapped.start, side.start]);
            }
            let (below, above) = (crossed.range(..side).next_back(), crossed.range((Excluded(side), Unbounded)).next());
            let found = match starts_here {
                true => meeting(below, Some(&side)).or_else(|| meeting(above, Some(&side))),
                false => meeting(below, above),
            };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}
