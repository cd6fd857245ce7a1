//! The two orders of trial that every pass uses: dropping chunks, and lowering a number.

use std::ops::Range;

/// Drops as many of `length` things as it can, down to `least`. `drop` tries to remove a stretch
/// of what is left, and says whether it did.
pub(super) fn drop_chunks(mut length: usize, least: usize, mut drop: impl FnMut(Range<usize>) -> bool) {
    // Short prefixes come first: they are quick to run, and one success saves most of the work.
    let mut kept = least;
    while kept < length.div_ceil(2) || kept == least && kept < length {
        if drop(kept..length) {
            length = kept;
        }
        kept = kept.saturating_mul(if kept < 16 { 2 } else { 4 }).max(kept + 1);
    }
    let mut chunk = length.div_ceil(2);
    while length > least {
        chunk = chunk.min(length - least);
        // Where a long input resists in several places running, it resists everywhere.
        let most_misses = if length <= 100 || length / chunk <= 8 { usize::MAX } else { 6 };
        let (mut start, mut misses) = (0, 0);
        while start < length && length - least >= chunk && misses < most_misses {
            let from = start.min(length - chunk);
            if drop(from..from + chunk) {
                (length, misses) = (length - chunk, 0);
            } else {
                (start, misses) = (start + chunk, misses + 1);
            }
        }
        // The last hundredth of a long input is not worth a run each.
        if chunk == 1 || length > 1_000 && chunk < length / 50 {
            return;
        }
        chunk = chunk.div_ceil(2);
    }
}

/// Lowers a `distance` toward zero. `accept` tries a lesser one, and says whether it was taken.
/// The first `scan` distances are all tried, since in a simulation one says little of the next.
pub(super) fn lower(distance: u64, scan: u64, mut accept: impl FnMut(u64) -> bool) {
    if (0..distance.min(scan)).any(&mut accept) || distance <= scan {
        return;
    }
    // A number that can neither halve nor step down is stuck, and not worth a bisection.
    let Some(mut good) =
        [distance / 2, distance - 1, distance.saturating_sub(2)].into_iter().find(|&less| less >= scan && accept(less))
    else {
        return;
    };
    let mut bad = if good == distance / 2 { scan.saturating_sub(1) } else { distance / 2 };
    while good > bad + 1 {
        // Bisects the number of digits first, and then the number.
        let middle =
            if good / 4 > bad + 1 { (good.isqrt() * (bad + 1).isqrt()).max(bad + 1) } else { bad.midpoint(good) };
        *if accept(middle) { &mut good } else { &mut bad } = middle;
    }
}
