//! Draws the values of an array and puts them in an order.

use super::CaseProfile;
use super::distribution::Distribution;
use crate::rng::Rng;
use crate::walk::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Random,
    Increasing,
    Decreasing,
    NearlySorted,
    /// Up and then down.
    Peak,
    Periodic,
    Palindrome,
    Runs,
    /// A few values from anywhere among the others.
    Outliers,
}

pub(super) fn any(
    rng: &mut Rng,
    profile: &CaseProfile,
    distribution: &Distribution,
    range: Bounds,
    count: usize,
) -> Vec<i64> {
    let mut values: Vec<_> = (0..count).map(|_| distribution.draw(rng, range)).collect();
    match profile.order(rng) {
        Order::Periodic => {
            let period = 2 + rng.any_scale(count as u64 / 3) as usize;
            (period..count).for_each(|at| values[at] = values[at - period]);
        }
        Order::Palindrome => (0..count / 2).for_each(|at| values[count - 1 - at] = values[at]),
        Order::Runs => {
            let run = 1 + rng.any_scale(count as u64 / 2);
            (1..count).filter(|_| rng.up_to(run) > 0).for_each(|at| values[at] = values[at - 1]);
        }
        Order::Outliers => {
            for _ in 0..=rng.index(2) {
                let (at, anywhere) = (rng.index(count), rng.within(range));
                values[at] = rng.pick(&[range.lo, range.hi, anywhere]);
            }
        }
        order => rearrange(rng, order, &mut values),
    }
    values
}

pub(super) fn distinct(
    rng: &mut Rng,
    profile: &CaseProfile,
    distribution: &Distribution,
    range: Bounds,
    count: usize,
) -> Vec<i64> {
    let mut values = rng.distinct(distribution.window(range, count as u64 - 1), count);
    let order = profile.order(rng);
    rearrange(rng, order, &mut values);
    values
}

/// Copies a stretch of `source` over a stretch of `values`, sometimes with one value left out.
pub(super) fn copy_part(rng: &mut Rng, source: &[i64], range: Bounds, values: &mut [i64]) {
    let length = source.len().min(values.len());
    let (from, to) = (rng.index(source.len() - length + 1), rng.index(values.len() - length + 1));
    let skipped = rng.index(2 * length);
    for at in (0..length).filter(|&at| at != skipped) {
        values[to + at] = range.nearest(source[from + at]);
    }
}

/// Applies the orders that keep the same values.
fn rearrange(rng: &mut Rng, order: Order, values: &mut [i64]) {
    let count = values.len();
    match order {
        Order::Increasing => values.sort_unstable(),
        Order::Decreasing => values.sort_unstable_by(|a, b| b.cmp(a)),
        Order::NearlySorted => {
            values.sort_unstable();
            (0..=rng.index(2)).for_each(|_| values.swap(rng.index(count), rng.index(count)));
        }
        Order::Peak => {
            let (rising, falling) = values.split_at_mut(rng.index(count));
            rearrange(rng, Order::Increasing, rising);
            rearrange(rng, Order::Decreasing, falling);
        }
        Order::Periodic => {
            values.sort_unstable();
            values.rotate_left(rng.index(count));
        }
        _ => {}
    }
}
