//! Changes to inputs that had a rare answer.

use gavel_generator::{Mutation, Scale};

use super::Technique;

pub(crate) const ANSWERS: Technique = Technique {
    name: "answers",
    phrase: "a case near one with a rare answer",
    for_failures: 5,
    for_slowest: 0,
    scale: Scale::Small,
    is_open: |stock| stock.corpus().has_parents(),
    make: |draw| {
        draw.change(
            |corpus| corpus.by_answer(),
            |parent, _| vec![(1, parent.answer.map_or(Mutation::Random, Mutation::Number)), (3, Mutation::Random)],
        )
    },
};
