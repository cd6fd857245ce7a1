//! Puts the values of an array or a column in an order.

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
    /// Low and high in turn.
    Zigzag,
    /// Increasing, but begun in the middle.
    Rotated,
    Periodic,
    Palindrome,
    Runs,
    /// A few values from anywhere among the others.
    Outliers,
    /// Two values, whose halves collide in every polynomial hash modulo 2^64.
    ThueMorse,
    /// Two values, with as many borders and repeats as there can be.
    Fibonacci,
    /// Keys that fall into one bucket of a hash table.
    HashFlood,
}

/// Moves values, and changes none.
pub(super) fn rearrange(rng: &mut Rng, order: Order, values: &mut [i64]) {
    let count = values.len();
    if count < 2 {
        return;
    }
    match order {
        Order::Increasing => values.sort_unstable(),
        Order::Decreasing => values.sort_unstable_by(|a, b| b.cmp(a)),
        Order::NearlySorted => {
            values.sort_unstable();
            (0..rng.pick(&[1, 1, 2])).for_each(|_| values.swap(rng.index(count), rng.index(count)));
        }
        Order::Rotated => {
            values.sort_unstable();
            values.rotate_right(1 + rng.index(count - 1));
        }
        Order::Peak | Order::Zigzag => {
            let mut sorted = values.to_vec();
            sorted.sort_unstable();
            for (at, value) in sorted.into_iter().enumerate() {
                let from_the_ends = |at: usize| if at.is_multiple_of(2) { at / 2 } else { count - 1 - at / 2 };
                let in_turn = if 2 * at < count { 2 * at } else { 2 * (count - at) - 1 };
                values[if order == Order::Peak { from_the_ends(at) } else { in_turn }] = value;
            }
        }
        _ => {}
    }
}

/// May also change values, within `range`.
pub(super) fn reshape(rng: &mut Rng, order: Order, range: Bounds, values: &mut [i64]) {
    let count = values.len();
    if count < 2 {
        return;
    }
    let other = if values[0] == range.lo { range.nearest(i128::from(range.lo) + 1) } else { range.lo };
    let two = [values[0], values.iter().copied().find(|&value| value != values[0]).unwrap_or(other)];
    match order {
        Order::Periodic => {
            let period = 2 + rng.any_scale(count as u64 / 3) as usize;
            (0..count).for_each(|at| values[at] = values[at % period]);
        }
        Order::Palindrome => (count / 2..count).for_each(|at| values[at] = values[count - 1 - at]),
        Order::Runs => {
            let run = 2 + rng.any_scale(count as u64 / 2);
            (1..count).filter(|_| rng.up_to(run - 1) != 0).for_each(|at| values[at] = values[at - 1]);
        }
        Order::Outliers => {
            for _ in 0..rng.pick(&[1, 1, 2]) {
                let (anywhere, middle) = (rng.within(range), rng.index(count));
                values[rng.pick(&[0, count - 1, middle, middle])] = rng.pick(&[range.lo, range.hi, anywhere]);
            }
        }
        Order::ThueMorse => (0..count).for_each(|at| values[at] = two[at.count_ones() as usize % 2]),
        Order::Fibonacci => {
            // Each Fibonacci word is the last one followed by the one before it.
            values[..2].copy_from_slice(&two);
            let (mut before, mut length) = (1, 2);
            while length < count {
                values.copy_within(..before.min(count - length), length);
                (before, length) = (length, length + before);
            }
        }
        Order::HashFlood => flood(range, values),
        _ => rearrange(rng, order, values),
    }
}

/// Grows one of libstdc++'s tables to a number of buckets, and goes on with multiples of that number.
fn flood(range: Bounds, values: &mut [i64]) {
    const BUCKETS: [i64; 10] = [541, 1_109, 2_357, 5_087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];
    let count = values.len() as i64;
    let chain = |buckets: i64| (range.hi / buckets).min(buckets / 2 - 2).min(count - buckets / 2);
    let cost = |&buckets: &i64| chain(buckets).max(0) * (count - buckets / 2);
    let Some(buckets) = BUCKETS.into_iter().max_by_key(cost).filter(|buckets| cost(buckets) > 0 && range.lo <= 1)
    else {
        return;
    };
    for (at, value) in (1..).zip(values) {
        *value = if at <= buckets / 2 { at } else { buckets * (1 + at % chain(buckets)) };
    }
}

/// Copies a stretch of `source` over a stretch of `values`, sometimes with one value left out.
pub(super) fn imitate(rng: &mut Rng, source: &[i64], range: Bounds, values: &mut [i64]) {
    let most = source.len().min(values.len());
    let length = if rng.percent(60) { most } else { rng.index(most + 1) };
    let mut start = |room: usize| if rng.percent(50) { 0 } else { rng.index(room - length + 1) };
    let (copied, kept) = (&source[start(source.len())..][..length], start(values.len()));
    let skipped = rng.index(2 * length);
    for (at, &value) in copied.iter().enumerate().filter(|&(at, _)| at != skipped) {
        values[kept + at] = range.nearest(value);
    }
}
