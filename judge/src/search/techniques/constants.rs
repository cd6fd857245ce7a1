//! Changes that put in the constants of the sources.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const CONSTANTS: Technique = Technique {
    name: "constants",
    phrase: "a case with a constant of the sources",
    for_failures: 8,
    for_slowest: 2,
    scale: Scale::Small,
    is_open: |stock| stock.corpus().has_parents(),
    make: |draw| draw.change(|corpus| corpus.novel(30), |_, constants| vec![(1, Mutation::Constants(constants))]),
};
