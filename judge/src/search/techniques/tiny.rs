//! The tiniest inputs, in order.

use gavel_generator::Scale;

use super::Technique;

pub(crate) const TINY: Technique = Technique {
    name: "tiny",
    phrase: "a tiny case",
    for_failures: 8,
    for_slowest: 0,
    scale: Scale::Small,
    is_open: |stock| stock.has_tiny(),
    make: |draw| draw.validated(draw.stock.next_tiny()),
};
