//! A range of numbers.

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lo: i64,
    pub(crate) hi: i64,
}

impl Bounds {
    /// The distance between the ends.
    pub(crate) fn width(self) -> u64 {
        self.hi.abs_diff(self.lo)
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// The allowed value nearest to `value`.
    pub(crate) fn nearest(self, value: impl Into<i128>) -> i64 {
        value.into().min(self.hi.into()).max(self.lo.into()) as i64
    }
}
