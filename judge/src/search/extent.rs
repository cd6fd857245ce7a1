//! How large an input is, in all the respects that can make it too large for a brute force.

use gavel_generator::Input;

use crate::base::blob::Blob;

/// The extents of one search have the same respects, in the same order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent(pub(super) Vec<u64>);

impl Extent {
    pub(super) fn of(input: &Input) -> Self {
        Self(input.magnitudes())
    }

    /// With no description, the first numbers are the likeliest to be sizes.
    pub(super) fn of_text(input: &Blob) -> Self {
        let beginning = input.slice(0, 256).unwrap_or_default();
        let beginning = String::from_utf8_lossy(&beginning);
        let numbers =
            beginning.split_whitespace().map(|word| word.parse().map_or(word.len() as u64, i64::unsigned_abs));
        Self([input.len()].into_iter().chain(numbers.chain([0; 3]).take(3)).collect())
    }

    /// Whether it is at least as large in every respect.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own >= other)
    }

    pub(super) fn grow_to(&mut self, other: &Self) {
        self.0.resize(other.0.len(), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }

    /// Only the respects in which it is larger than `other`, if there are any.
    pub(super) fn beyond(&self, other: &Self) -> Option<Self> {
        let others = other.0.iter().chain(std::iter::repeat(&0));
        let kept: Vec<u64> = self.0.iter().zip(others).map(|(own, other)| if own > other { *own } else { 0 }).collect();
        kept.iter().any(|&amount| amount > 0).then_some(Self(kept))
    }
}
