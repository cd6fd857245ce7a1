//! Changes to the slowest inputs.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const CLIMBING: Technique = Technique {
    name: "climbing",
    phrase: "a case made to be hard",
    for_failures: 5,
    for_slowest: 28,
    scale: Scale::Full,
    is_open: |stock| stock.description.is_some() && stock.corpus().slowest().is_some(),
    make: |draw| {
        draw.change(
            |corpus| corpus.slow(),
            |_, constants| {
                vec![
                    (8, Mutation::Sweeping),
                    (2, Mutation::Constants(constants)),
                    (1, Mutation::Funnel),
                    (1, Mutation::Random),
                ]
            },
        )
    },
};
