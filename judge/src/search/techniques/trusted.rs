//! Cases within `--reference-up-to`.

use gavel_generator::Scale;

use super::Technique;

pub(crate) const TRUSTED: Technique = Technique {
    name: "trusted",
    phrase: "a fresh case",
    for_failures: 30,
    for_slowest: 0,
    scale: Scale::Small,
    is_open: |stock| stock.description.is_some() && stock.trusted.is_some(),
    make: |draw| {
        let (index, stock) = (draw.turn(), &draw.stock);
        let case = stock.description.zip(stock.trusted).and_then(|((description, options), trusted)| {
            description.validate(trusted.generate(options, stock.seed, index).ok()?.text()).ok()
        });
        draw.validated(case)
    },
};
