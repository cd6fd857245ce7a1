//! The stress schedule: what kind of case each index gets.

use crate::draw::distribution::DistributionKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// Each size is at most this far above its least.
    Within(u64),
    /// A small case whose values are all drawn in one way, however large that makes them.
    Extreme(DistributionKind),
    /// Sizes lie anywhere in their ranges.
    Free,
    /// Sizes are at their greatest. The number counts such cases, from 0.
    Full(u64),
}

/// Every second case gets the first limit, every fourth the second, and so on.
const LADDER: [u64; 11] = [5, 9, 3, 20, 50, 120, 300, 1_000, 3_000, 10_000, 30_000];

/// The indices of the first full-size cases. After them comes one in every [`GAP`], and later one in every [`LATE_GAP`].
const EARLY_FULL: [u64; 6] = [9, 11, 19, 27, 35, 39];
const GAP: u64 = 53;
const COUNT_AT_GAP: u64 = 8;
const LATE_GAP: u64 = 499;

pub(super) fn slot(index: u64) -> Slot {
    let (number, early) = (index.saturating_add(1), EARLY_FULL.len() as u64);
    if let Ok(count) = EARLY_FULL.binary_search(&index) {
        return Slot::Full(count as u64);
    }
    match index {
        0 | 1 => Slot::Within(2),
        4 => Slot::Extreme(DistributionKind::Greatest),
        6 => Slot::Extreme(DistributionKind::Least),
        8 => Slot::Extreme(DistributionKind::Extremes),
        _ if number.is_multiple_of(GAP) && number / GAP <= COUNT_AT_GAP => Slot::Full(early + number / GAP - 1),
        _ if number.is_multiple_of(LATE_GAP) => Slot::Full(early + COUNT_AT_GAP + number / LATE_GAP - 1),
        _ => LADDER.get(number.trailing_zeros() as usize).map_or(Slot::Free, |&reach| Slot::Within(reach)),
    }
}

/// How large a case of the stress schedule is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// No size is more than 20 above its least.
    Small,
    /// Neither small nor full.
    Medium,
    /// Its sizes are at their greatest. The first of these are the worst cases of common ways to solve.
    Full,
}

impl Scale {
    /// That of case `index`.
    pub fn of(index: u64) -> Scale {
        match slot(index) {
            Slot::Within(..=20) | Slot::Extreme(_) => Scale::Small,
            Slot::Within(_) | Slot::Free => Scale::Medium,
            Slot::Full(_) => Scale::Full,
        }
    }
}
