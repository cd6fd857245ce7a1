//! Draws grids as a pattern of values on a background.

use super::CaseProfile;
use super::distribution::Distribution;
use super::mask::{self, Edges, Pattern};
use crate::rng::Rng;
use crate::walk::Bounds;

pub(super) fn draw(
    rng: &mut Rng,
    profile: &CaseProfile,
    distribution: &Distribution,
    range: Bounds,
    rows: usize,
    columns: usize,
) -> Vec<i64> {
    let pattern = profile.pattern(rng);
    if pattern == Pattern::Full || range.lo == range.hi {
        return super::array::any(rng, profile, distribution, range, rows * columns);
    }
    let anywhere = rng.within(range);
    // In a wide range the plainest value tends to be the special one; in a narrow one, any can be.
    let plainest = if range.width() > 9 { 24 } else { 2 };
    let background = rng.weighted(&[(plainest, range.nearest(0)), (1, range.hi), (1, anywhere)]);
    let foreground =
        Bounds { lo: range.lo + i64::from(background == range.lo), hi: range.hi - i64::from(background == range.hi) };
    let mask = mask::draw(rng, pattern, rows, columns, Edges::Meet);
    let is_sparse = matches!(pattern, Pattern::Handful | Pattern::Lines);
    let distribution = if is_sparse { profile.tied(rng).unwrap_or(*distribution) } else { *distribution };
    mask.into_iter().map(|is_set| if is_set { distribution.draw(rng, foreground) } else { background }).collect()
}
