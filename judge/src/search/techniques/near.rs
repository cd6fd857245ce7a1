//! A few changes to an input that has shown a fault.

use gavel_generator::{Mutation, Scale};
use rand::RngExt;

use super::Technique;

pub(crate) const NEAR: Technique = Technique {
    name: "near",
    phrase: "a case near a failing one",
    for_failures: 0,
    for_slowest: 0,
    scale: Scale::Small,
    is_open: |stock| stock.corpus().has_marked(),
    make: |draw| {
        let Some(parent) = draw.stock.corpus().marked() else { return draw.validated(None) };
        let mut changed = draw.mutant(&parent, &[(1, Mutation::Derived), (4, Mutation::Random)]);
        while let Some(once) = changed.as_ref().filter(|_| draw.rng.random()) {
            let Some(twice) = draw.mutant(once, &[(1, Mutation::Random)]) else { break };
            changed = Some(twice);
        }
        draw.validated(changed)
    },
};
