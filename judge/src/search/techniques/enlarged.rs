//! A small input made large.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const ENLARGED: Technique = Technique {
    name: "enlarged",
    phrase: "a small case made large",
    for_failures: 12,
    for_slowest: 13,
    scale: Scale::Full,
    is_open: |stock| stock.corpus().has_parents(),
    make: |draw| {
        draw.change(
            |corpus| corpus.novel(30),
            |_, constants| vec![(1, Mutation::Copies), (1, Mutation::Enlarged(constants))],
        )
    },
};
