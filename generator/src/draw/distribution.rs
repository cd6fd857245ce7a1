//! Ways to draw values from a range.

use crate::rng::Rng;
use crate::walk::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DistributionKind {
    Uniform,
    Least,
    Greatest,
    Equal,
    Few,
    /// A narrow band anywhere.
    Narrow,
    /// Near zero.
    Tiny,
    Low,
    High,
    /// At or near either bound.
    Extremes,
    /// Every number of digits alike.
    Magnitudes,
    /// Beside powers of two and of ten.
    Round,
}

/// A kind of distribution with its details chosen. They are relative, since a range can differ from row to row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distribution {
    kind: DistributionKind,
    /// Only values this near to zero are used.
    reach: u64,
    /// Preferred places in the range, as fractions of 2^64.
    anchors: [u64; 4],
    anchor_count: usize,
    width: u64,
}

impl Distribution {
    pub(crate) fn plain(kind: DistributionKind) -> Distribution {
        Distribution { kind, reach: u64::MAX, anchors: [0; 4], anchor_count: 1, width: 0 }
    }

    pub(crate) fn new(rng: &mut Rng, kind: DistributionKind, reach: u64) -> Distribution {
        let width = match kind {
            DistributionKind::Tiny => rng.pick(&[1, 2, 3, 5, 10, 20, 50, 100, 300]),
            DistributionKind::Extremes => rng.pick(&[0, 0, 1, 3]),
            _ => rng.pick(&[1, 2, 3, 5, 10, 30, 100]),
        };
        Distribution {
            kind,
            reach,
            anchors: [(); 4].map(|()| rng.up_to(u64::MAX)),
            anchor_count: 2 + rng.index(3),
            width,
        }
    }

    pub(crate) fn draw(&self, rng: &mut Rng, range: Bounds) -> i64 {
        let range = around(range, 0, self.reach);
        match self.kind {
            DistributionKind::Few => at_fraction(range, rng.pick(&self.anchors[..self.anchor_count])),
            DistributionKind::Extremes => {
                let end = rng.pick(&[range.lo, range.hi]);
                rng.within(around(range, end, self.width.min(range.width() / 4)))
            }
            DistributionKind::Magnitudes => {
                let (origin, sign) = away_from_zero(rng, range);
                let room = if sign > 0 { range.hi } else { range.lo }.abs_diff(origin);
                range.nearest(i128::from(origin) + sign * i128::from(rng.any_scale(room)))
            }
            DistributionKind::Round => {
                let (_, sign) = away_from_zero(rng, range);
                let base: u64 = rng.pick(&[2, 2, 10]);
                let largest = range.hi.unsigned_abs().max(range.lo.unsigned_abs()).max(1);
                let power = base.pow(rng.up_to(largest.ilog(base).into()) as u32);
                range.nearest(sign * i128::from(power) + rng.pick(&[-1, 0, 0, 1]))
            }
            _ => rng.within(self.window(range, 0)),
        }
    }

    /// The part of `range` that this distribution favours, at least `least_width` wide.
    pub(crate) fn window(&self, range: Bounds, least_width: u64) -> Bounds {
        let range = around(range, 0, self.reach.max(least_width));
        let anchor = at_fraction(range, self.anchors[0]);
        let band = self.width.min(range.width().div_ceil(2));
        let (centre, width) = match self.kind {
            DistributionKind::Least => (range.lo, 0),
            DistributionKind::Greatest => (range.hi, 0),
            DistributionKind::Equal => (anchor, 0),
            DistributionKind::Narrow => (anchor, band),
            DistributionKind::Tiny => (0, self.width),
            DistributionKind::Low => (range.lo, band),
            DistributionKind::High => (range.hi, band),
            _ => return range,
        };
        around(range, centre, width.saturating_add(least_width))
    }
}

/// A part of `range`, `width` wide if there is room, as nearly centred on `centre` as it can be.
pub(crate) fn around(range: Bounds, centre: i64, width: u64) -> Bounds {
    if width >= range.width() {
        return range;
    }
    let starts = Bounds { lo: range.lo, hi: range.hi.wrapping_sub_unsigned(width) };
    let lo = starts.nearest(i128::from(centre) - i128::from(width / 2));
    Bounds { lo, hi: lo.wrapping_add_unsigned(width) }
}

fn at_fraction(range: Bounds, fraction: u64) -> i64 {
    range.lo.wrapping_add_unsigned(((u128::from(range.width()) + 1).wrapping_mul(fraction.into()) >> 64) as u64)
}

/// The value nearest zero, and a direction in which the range goes on from it.
fn away_from_zero(rng: &mut Rng, range: Bounds) -> (i64, i128) {
    let is_downward = range.lo < 0 && (range.hi <= 0 || rng.percent(50));
    (range.nearest(0), if is_downward { -1 } else { 1 })
}
