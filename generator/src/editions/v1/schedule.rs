//! The stress schedule: how large the case at each index may be.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SizeLimit {
    /// Each size is at most this far above its least.
    Within(u64),
    /// Sizes lie anywhere in their ranges.
    Free,
    /// Every size is at its greatest. The number counts such cases, from 0.
    Full(u64),
}

/// Every second case gets the first limit, every fourth the second, and so on.
const LADDER: [u64; 11] = [6, 9, 4, 20, 50, 120, 300, 1_000, 3_000, 10_000, 30_000];

/// The first few full-size cases come early, and later ones seldom.
const EARLY_GAP: u64 = 37;
const EARLY_COUNT: u64 = 5;
const LATE_GAP: u64 = 499;

pub(super) fn size_limit(index: u64) -> SizeLimit {
    let number = index.saturating_add(1);
    if number.is_multiple_of(EARLY_GAP) && number / EARLY_GAP <= EARLY_COUNT {
        SizeLimit::Full(number / EARLY_GAP - 1)
    } else if number.is_multiple_of(LATE_GAP) {
        SizeLimit::Full(EARLY_COUNT + number / LATE_GAP - 1)
    } else {
        LADDER.get(number.trailing_zeros() as usize).map_or(SizeLimit::Free, |&reach| SizeLimit::Within(reach))
    }
}
