//! The seed's cases that are neither small nor of full size.

use gavel_generator::Scale;

use super::Technique;

pub(crate) const MEDIUM: Technique = Technique {
    name: "medium",
    phrase: "a fresh case",
    for_failures: 12,
    for_slowest: 3,
    scale: Scale::Medium,
    is_open: |stock| stock.description.is_some(),
    make: |draw| draw.case(Scale::Medium),
};
