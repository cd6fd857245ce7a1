//! Moves one number until conditions on it hold.

use crate::model::{Expr, Interval, Op};
use crate::rng::Rng;
use crate::walk::Bounds;

/// By how much `condition` fails: zero if it can hold, and otherwise signed, so that the value
/// that repairs a comparison lies where the sign changes. `evaluate` estimates an expression.
pub(crate) fn miss(condition: &Expr, evaluate: impl Fn(&Expr) -> Option<Interval>) -> i128 {
    let gap = match condition {
        Expr::Binary(op, left, right) if op.is_comparison() && *op != Op::Ne => {
            let difference = evaluate(left).zip(evaluate(right)).map(|(left, right)| left.apply(Op::Sub, right));
            difference.map(|difference| difference.gap(Interval::satisfying(*op, 0)))
        }
        _ => evaluate(condition).map(|truth| truth.is_false().into()),
    };
    gap.unwrap_or(1)
}

/// A value in `range` at which `miss` is zero, near `start` if there is one there.
pub(crate) fn solve(rng: &mut Rng, range: Bounds, start: i64, miss: &mut dyn FnMut(i64) -> i128) -> Option<i64> {
    const NEIGHBOURS: i128 = 12;
    const GUESSES: usize = 24;
    let first_miss = miss(start);
    let moved = |step: i128| range.nearest(i128::from(start).saturating_add(step));
    let side = rng.pick(&[-1, 1]);
    let steps = [0, first_miss.saturating_neg(), first_miss, side, -side];
    if let Some(found) = steps.into_iter().map(moved).find(|&value| miss(value) == 0) {
        // A step by the miss overshoots where the value is multiplied.
        let nearer = found + start.cmp(&found) as i64;
        let is_nearest = found == start || miss(nearer) != 0;
        return Some(if is_nearest {
            found
        } else {
            crossing(start, nearer, first_miss.signum(), miss).unwrap_or(found)
        });
    }
    for end in [range.lo, range.hi] {
        if let Some(found) = crossing(start, end, first_miss.signum(), miss) {
            return Some(found);
        }
    }
    let neighbours = (2..=NEIGHBOURS).flat_map(|step| [step * side, -step * side]).map(moved);
    let guesses = (0..GUESSES).map(|guess| match guess % 2 {
        0 => rng.within(range),
        _ => range.lo.wrapping_add_unsigned(rng.any_scale(range.width())),
    });
    neighbours.chain(guesses).find(|&value| miss(value) == 0)
}

/// Bisects for the value nearest `near` at which the miss loses its `sign`.
fn crossing(mut near: i64, mut far: i64, sign: i128, miss: &mut dyn FnMut(i64) -> i128) -> Option<i64> {
    if miss(far).signum() == sign {
        return None;
    }
    while near.abs_diff(far) > 1 {
        let middle = near.midpoint(far);
        *if miss(middle).signum() == sign { &mut near } else { &mut far } = middle;
    }
    (miss(far) == 0).then_some(far)
}
