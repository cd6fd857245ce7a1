//! Changes to inputs that reached something new in either program.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const COVERAGE: Technique = Technique {
    name: "coverage",
    phrase: "a case led by the programs' branches",
    for_failures: 10,
    for_slowest: 0,
    scale: Scale::Small,
    is_open: |stock| stock.can_trace() && stock.corpus().has_parents(),
    make: |draw| {
        draw.change(
            |corpus| corpus.novel(75),
            |parent, constants| {
                let compared =
                    if parent.pairs.is_empty() { Mutation::Random } else { Mutation::Comparisons(&parent.pairs) };
                vec![(6, compared), (1, Mutation::Constants(constants)), (1, Mutation::Derived), (4, Mutation::Random)]
            },
        )
    },
};
