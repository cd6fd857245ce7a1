//! The seed's small cases. Of a user's generator it takes every case, as their sizes are not known.

use gavel_generator::Scale;

use super::Technique;

pub(crate) const SMALL: Technique = Technique {
    name: "small",
    phrase: "a fresh case",
    for_failures: 20,
    for_slowest: 2,
    scale: Scale::Small,
    is_open: |_| true,
    make: |draw| draw.case(Scale::Small),
};
