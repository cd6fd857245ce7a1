//! Brings the sum of an array within a bound.

use crate::model::Interval;
use crate::rng::Rng;
use crate::walk::Bounds;

/// Moves all values toward one bound, in proportion, until their sum is wanted. Their order by
/// size is kept, so distinct values stay distinct.
pub(crate) fn rescale(rng: &mut Rng, values: &mut [i64], range: Bounds, distinct: bool, wanted: Interval) {
    let excess = Interval::point(values.iter().map(|&value| i128::from(value)).sum()).gap(wanted);
    if excess == 0 {
        return;
    }
    let (end, inward) = if excess > 0 { (range.lo, 1) } else { (range.hi, -1) };
    let mut order = rng.permutation(values.len());
    order.sort_by_key(|&at| values[at].abs_diff(end));
    let floor = |rank: usize| if distinct { rank as u128 } else { 0 };
    let slacks: Vec<_> =
        order.iter().enumerate().map(|(rank, &at)| u128::from(values[at].abs_diff(end)) - floor(rank)).collect();
    let total: u128 = slacks.iter().sum();
    let kept = total.saturating_sub(excess.unsigned_abs());
    // Drops low bits from the ratio, rounding it down, so that products fit in 128 bits.
    let shift = 64_u32.saturating_sub(total.leading_zeros());
    let divisor = total.div_ceil(1 << shift).max(1);
    let mut scaled: Vec<_> = slacks.iter().map(|slack| slack * (kept >> shift) / divisor).collect();
    let mut owed = kept - scaled.iter().sum::<u128>();
    for (rank, slack) in scaled.iter_mut().enumerate().rev() {
        let extra = owed.div_ceil(rank as u128 + 1).min(slacks[rank] - *slack);
        (*slack, owed) = (*slack + extra, owed - extra);
        values[order[rank]] = range.nearest(i128::from(end) + inward * (*slack + floor(rank)) as i128);
    }
}
