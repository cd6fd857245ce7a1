//! The seed's cases of full size, which begin with the worst cases of common ways to solve.

use gavel_generator::Scale;

use super::Technique;

pub(crate) const FULL_SIZE: Technique = Technique {
    name: "full-size",
    phrase: "a fresh case",
    for_failures: 20,
    for_slowest: 50,
    scale: Scale::Full,
    is_open: |stock| stock.description.is_some(),
    make: |draw| draw.case(Scale::Full),
};
