//! Ways to draw values from a range.

use super::Dice;
use crate::walk::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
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

/// A tone with its details settled. They are relative, since a range can differ from row to row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    tone: Tone,
    /// Only values this near to zero are used.
    reach: u64,
    /// Favourite places in the range, as fractions of 2^64.
    anchors: [u64; 4],
    favourites: usize,
    width: u64,
}

impl Palette {
    pub(super) fn plain(tone: Tone) -> Palette {
        Palette { tone, reach: u64::MAX, anchors: [0; 4], favourites: 1, width: 0 }
    }

    pub(super) fn new(dice: &mut Dice, tone: Tone, reach: u64) -> Palette {
        let width = match tone {
            Tone::Tiny => dice.pick(&[1, 2, 3, 5, 10, 20, 50, 100, 300]),
            Tone::Extremes => dice.pick(&[0, 0, 1, 3]),
            _ => dice.pick(&[1, 2, 3, 5, 10, 30, 100]),
        };
        Palette { tone, reach, anchors: [(); 4].map(|()| dice.word()), favourites: 2 + dice.index(3), width }
    }

    pub(super) fn draw(&self, dice: &mut Dice, range: Bounds) -> i64 {
        let range = around(range, 0, self.reach);
        match self.tone {
            Tone::Few => at_fraction(range, dice.pick(&self.anchors[..self.favourites])),
            Tone::Extremes => {
                let end = dice.pick(&[range.lo, range.hi]);
                dice.within(around(range, end, self.width.min(range.width() / 4)))
            }
            Tone::Magnitudes => {
                let (origin, sign) = away_from_zero(dice, range);
                let room = if sign > 0 { range.hi } else { range.lo }.abs_diff(origin);
                range.nearest(i128::from(origin) + sign * i128::from(dice.any_scale(room)))
            }
            Tone::Round => {
                let (_, sign) = away_from_zero(dice, range);
                let base: u64 = dice.pick(&[2, 2, 10]);
                let largest = range.hi.unsigned_abs().max(range.lo.unsigned_abs()).max(1);
                let power = base.pow(dice.up_to(largest.ilog(base).into()) as u32);
                range.nearest(sign * i128::from(power) + dice.pick(&[-1, 0, 0, 1]))
            }
            _ => dice.within(self.window(range, 0)),
        }
    }

    /// The part of `range` that this palette favours, at least `least_width` wide.
    pub(super) fn window(&self, range: Bounds, least_width: u64) -> Bounds {
        let range = around(range, 0, self.reach.max(least_width));
        let anchor = at_fraction(range, self.anchors[0]);
        let band = self.width.min(range.width().div_ceil(2));
        let (centre, width) = match self.tone {
            Tone::Least => (range.lo, 0),
            Tone::Greatest => (range.hi, 0),
            Tone::Equal => (anchor, 0),
            Tone::Narrow => (anchor, band),
            Tone::Tiny => (0, self.width),
            Tone::Low => (range.lo, band),
            Tone::High => (range.hi, band),
            _ => return range,
        };
        around(range, centre, width.saturating_add(least_width))
    }
}

/// A part of `range`, `width` wide if there is room, as nearly centred on `centre` as it can be.
pub(super) fn around(range: Bounds, centre: i64, width: u64) -> Bounds {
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
fn away_from_zero(dice: &mut Dice, range: Bounds) -> (i64, i128) {
    let is_downward = range.lo < 0 && (range.hi <= 0 || dice.percent(50));
    (range.nearest(0), if is_downward { -1 } else { 1 })
}
