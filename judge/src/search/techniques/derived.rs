//! Changes that make values from other values.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const DERIVED: Technique = Technique {
    name: "derived",
    phrase: "a case whose values depend on each other",
    for_failures: 8,
    for_slowest: 2,
    scale: Scale::Small,
    is_open: |stock| stock.corpus().has_parents(),
    make: |draw| draw.change(|corpus| corpus.novel(30), |_, _| vec![(1, Mutation::Derived)]),
};
