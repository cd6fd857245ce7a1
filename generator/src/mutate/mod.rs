//! Changes an input into another valid one: an edit makes a draft, and the draft is repaired.

mod constants;
mod copies;
mod cut;
mod derived;
mod draft;
mod fields;
mod planted;
mod random;
mod removal;
mod repair;
mod resize;

use std::sync::Arc;

pub use self::constants::Constants;
pub(crate) use self::cut::Cut;
use self::draft::Draft;
pub(crate) use self::fields::{extent, plainest, targets, widest};
pub(crate) use self::removal::Removal;
pub(crate) use self::repair::{Growth, mended_word, repair};
use crate::Input;
use crate::model::Description;
use crate::read::{self, Layout};
use crate::rng::Rng;
use crate::value::Data;

/// A kind of change to an input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Mutation<'a> {
    /// A few values move or change, or a size grows or shrinks a little.
    Random,
    /// Values, their sums or their differences come to lie at or beside a constant of a program.
    Constants(&'a Constants),
    /// One value becomes this number.
    Number(i64),
    /// Values are made from other values: a sum, a product, a copy, or the same points far from the origin.
    Derived,
    /// One of these pairs of numbers, which a program compared while it ran on the input, comes to be equal.
    Comparisons(&'a [[i64; 2]]),
    /// One size becomes a constant or its greatest, and the values fill it, in turns or in long runs.
    Enlarged(&'a Constants),
    /// The input occurs many times over, each time with places and vertices of its own.
    Copies,
    /// A whole field takes another order or other values. A large input hardly notices less.
    Sweeping,
    /// A weighted graph becomes one in which the shortest way to a busy vertex improves again and again.
    Funnel,
}

pub(crate) fn mutated(description: &Arc<Description>, input: &Input, mutation: Mutation, seed: u64) -> Option<Input> {
    /// Many edits change nothing, or cannot be repaired. Each try at a large input takes long.
    fn tries(input: &Input) -> u64 {
        if input.text().len() < 10_000 { 8 } else { 2 }
    }
    let data = read::data_of(description, input)?;
    (0..tries(input)).find_map(|attempt| {
        let mut draft = Draft { description, data: data.clone().into_owned(), rng: Rng::new(seed, attempt) };
        match mutation {
            Mutation::Random => draft.change_at_random(),
            Mutation::Constants(constants) => draft.use_constant(constants),
            Mutation::Number(number) => draft.use_number(number),
            Mutation::Derived => draft.derive(),
            Mutation::Comparisons(pairs) => draft.follow_comparison(pairs),
            Mutation::Enlarged(constants) => draft.enlarge(constants),
            Mutation::Copies => draft.copy(),
            Mutation::Sweeping => draft.sweep(),
            Mutation::Funnel => draft.plant_funnel(),
        }?;
        let repaired = repair(description, &draft.data, Growth::Repeat).0?;
        checked(description, repaired).filter(|mutant| mutant.text() != input.text())
    })
}

/// Prints `data` and reads it back. A walk checks each rule once, and a later repair can break an earlier one.
pub(crate) fn checked(description: &Arc<Description>, data: Data) -> Option<Input> {
    let text = Input::new(description, data).into_text();
    let data = read::parse(description, &text, Layout::Strict).ok()?;
    Some(Input::as_written(description, data, text))
}
