//! The best input so far, and the one order of simplicity that candidates must descend.

use super::trials::Trials;
use super::{Probe, replay};
use crate::Input;
use crate::lang::{Description, FieldId, Kind, Role};
use crate::read::{self, Layout};
use crate::walk::{Bounds, Data};

pub(super) struct Search<'s> {
    pub(super) description: &'s Description,
    pub(super) best: Data,
    pub(super) trials: Trials,
    complexity: Complexity,
    input: Input,
    probe: &'s mut dyn FnMut(&Input) -> Probe,
}

/// A parameter this near to its plainest value is easy to follow by hand.
pub(super) const NEAR: u64 = 4;

/// Compared from the first member to the last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    /// Values and rows.
    size: u64,
    /// Field by field, the sizes, and how far the parameters lie beyond [`NEAR`].
    leading: Vec<u128>,
    /// The values that are not the plainest of their field, and the parameters' steps within
    /// [`NEAR`]: one more turn is worth it if it saves two cells.
    notable: u64,
    /// The sum of all magnitudes, a negative number weighing a little more than its opposite.
    weight: u128,
}

impl<'s> Search<'s> {
    pub(super) fn new(description: &'s Description, best: Data, probe: &'s mut dyn FnMut(&Input) -> Probe) -> Self {
        let input = Input::print(description, &best);
        Search {
            description,
            trials: Trials::new(input.text()),
            complexity: complexity(description, &best),
            best,
            input,
            probe,
        }
    }

    pub(super) fn finish(self) -> Input {
        self.input
    }

    pub(super) fn size(&self) -> u64 {
        self.complexity.size
    }

    pub(super) fn improves(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let before = self.trials.successes;
        self.trials.begin_pass();
        if !self.trials.is_over() {
            pass(self);
        }
        self.trials.successes > before
    }

    /// Tries the best input with some of its values changed.
    pub(super) fn try_edit(&mut self, edit: impl FnOnce(&mut Data)) -> bool {
        self.try_draft(|best| {
            let mut draft = best.clone();
            edit(&mut draft);
            Some(draft)
        })
    }

    /// Tries a draft made from the best input, once it is mended to fit the description.
    pub(super) fn try_draft(&mut self, draft: impl FnOnce(&Data) -> Option<Data>) -> bool {
        if self.trials.is_over() {
            return false;
        }
        self.trials.charge(self.size());
        let Some(draft) = draft(&self.best) else {
            return false;
        };
        let (mended, work) = replay::mend(self.description, &draft);
        self.trials.charge(work);
        mended.is_some_and(|data| self.try_valid(data))
    }

    pub(super) fn try_valid(&mut self, mut data: Data) -> bool {
        if self.description.ambiguous.is_some() {
            let printed = Input::print(self.description, &data);
            let Ok(as_read) = read::parse(self.description, printed.text(), Layout::Strict) else {
                return false;
            };
            data = as_read;
        }
        let complexity = complexity(self.description, &data);
        if complexity >= self.complexity {
            return false;
        }
        let input = Input::print(self.description, &data);
        let fails = self.trials.fails(input.text(), || (self.probe)(&input));
        if fails {
            (self.best, self.complexity, self.input) = (data, complexity, input);
        }
        fails
    }
}

/// What a field can hold in any input.
pub(super) fn widest(description: &Description, id: FieldId) -> Bounds {
    let estimate = description.estimates.values[id];
    match description.fields[id].alphabet.len() {
        0 => Bounds { lo: estimate.lo as i64, hi: estimate.hi as i64 },
        letters => Bounds { lo: 0, hi: letters as i64 - 1 },
    }
}

/// The value of a field nearest zero, or the first character of its alphabet.
pub(super) fn plainest(description: &Description, id: FieldId) -> i64 {
    widest(description, id).nearest(0)
}

fn complexity(description: &Description, data: &Data) -> Complexity {
    let mut total = Complexity { size: 0, leading: Vec::new(), notable: 0, weight: 0 };
    for (id, (field, column)) in description.fields.iter().zip(data).enumerate() {
        if field.kind == Kind::Tally {
            total.size += column.values.iter().sum::<i64>() as u64;
        }
        if !field.is_printed() {
            continue;
        }
        let plainest = plainest(description, id);
        let weight =
            column.values.iter().map(|&value| 2 * u128::from(value.unsigned_abs()) + u128::from(value < 0)).sum();
        total.size += column.values.len() as u64;
        total.weight += weight;
        let distances = column.values.iter().map(|value| value.abs_diff(plainest));
        let most_steps = if field.plan.role == Role::Parameter { NEAR } else { 1 };
        total.notable += distances.clone().map(|distance| distance.min(most_steps)).sum::<u64>();
        match field.plan.role {
            Role::Size => total.leading.push(weight),
            Role::Parameter => {
                total.leading.push(distances.map(|distance| u128::from(distance.saturating_sub(NEAR))).sum())
            }
            Role::Value => {}
        }
    }
    total
}
