//! The best input so far, and the one order of simplicity that candidates must descend.

use std::sync::Arc;

use super::Probe;
use super::probes::ProbeLog;
use crate::Input;
use crate::model::{Description, Kind, Role};
use crate::mutate::{Growth, plainest, repair};
use crate::read::{self, Layout};
use crate::value::Data;

pub(super) struct Shrinker<'s> {
    pub(super) description: &'s Arc<Description>,
    pub(super) log: ProbeLog,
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

impl<'s> Shrinker<'s> {
    pub(super) fn new(
        description: &'s Arc<Description>,
        input: Input,
        probe: &'s mut dyn FnMut(&Input) -> Probe,
    ) -> Self {
        Shrinker {
            description,
            log: ProbeLog::new(input.text()),
            complexity: complexity(description, input.data()),
            input,
            probe,
        }
    }

    pub(super) fn finish(self) -> Input {
        self.input
    }

    pub(super) fn best(&self) -> &Data {
        self.input.data()
    }

    pub(super) fn size(&self) -> u64 {
        self.complexity.size
    }

    pub(super) fn improves(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let before = self.log.successes;
        self.log.begin_pass();
        if !self.log.is_over() {
            pass(self);
        }
        self.log.successes > before
    }

    /// Tries the best input with some of its values changed.
    pub(super) fn try_edit(&mut self, edit: impl FnOnce(&mut Data)) -> bool {
        self.try_draft(|best| {
            let mut draft = best.clone();
            edit(&mut draft);
            Some(draft)
        })
    }

    /// Tries a draft made from the best input, once it is repaired to fit the description.
    pub(super) fn try_draft(&mut self, draft: impl FnOnce(&Data) -> Option<Data>) -> bool {
        if self.log.is_over() {
            return false;
        }
        self.log.charge(self.size());
        let Some(draft) = draft(self.best()) else {
            return false;
        };
        let (repaired, work) = repair(self.description, &draft, Growth::None);
        self.log.charge(work);
        repaired.is_some_and(|data| self.try_valid(data))
    }

    pub(super) fn try_valid(&mut self, mut data: Data) -> bool {
        if self.description.ambiguous.is_some() {
            let printed = Input::new(self.description, data);
            let Ok(as_read) = read::parse(self.description, printed.text(), Layout::Strict) else {
                return false;
            };
            data = as_read;
        }
        let complexity = complexity(self.description, &data);
        if complexity >= self.complexity {
            return false;
        }
        let input = Input::new(self.description, data);
        // The walk that made it checks each rule once, and a later repair can break an earlier one.
        if read::parse(self.description, input.text(), Layout::Strict).is_err() {
            return false;
        }
        let fails = self.log.fails(input.text(), || (self.probe)(&input));
        if fails {
            (self.complexity, self.input) = (complexity, input);
        }
        fails
    }
}

fn complexity(description: &Description, data: &Data) -> Complexity {
    let mut total = Complexity { size: 0, leading: Vec::new(), notable: 0, weight: 0 };
    for (id, (field, column)) in description.fields.iter().zip(data).enumerate() {
        if field.kind == Kind::RowCount {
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
        let most_steps = if field.role == Role::Parameter { NEAR } else { 1 };
        total.notable += distances.clone().map(|distance| distance.min(most_steps)).sum::<u64>();
        match field.role {
            Role::Size => total.leading.push(weight),
            Role::Parameter => {
                total.leading.push(distances.map(|distance| u128::from(distance.saturating_sub(NEAR))).sum())
            }
            Role::Value => {}
        }
    }
    total
}
