//! Refuses conditions that can never hold, whether they are stated or implied.

use super::implied::implied_checks;
use crate::model::{Check, Description, FieldId};
use crate::syntax::Diagnostic;

pub(super) fn check(description: &Description) -> Result<(), Diagnostic> {
    let implied = implied_checks(description);
    let stated = description.checks.iter().map(|check| (check, "this can never hold"));
    for (check, message) in stated.chain(implied.iter().map(|(check, message)| (check, *message))) {
        let is_false = description.estimates.of(&description.fields, &check.condition).is_false();
        if is_false && !description.can_be_vacuous(check) && description.is_reached_from(&[], check) {
            return Err(check.span.error(message));
        }
    }
    Ok(())
}

impl Description {
    /// The conditions that ranges, `distinct`, graphs and the other forms imply.
    pub(crate) fn implied_checks(&self) -> Vec<Check> {
        implied_checks(self).into_iter().map(|(check, _)| check).collect()
    }

    /// Whether `check` is about each element of a collection that can be empty.
    pub(crate) fn can_be_vacuous(&self, check: &Check) -> bool {
        self.estimates.count(&self.fields, &check.condition).is_some_and(|count| count.lo == 0)
    }

    /// Whether every input that enters the blocks `place` goes on to `check`.
    pub(crate) fn is_reached_from(&self, place: &[FieldId], check: &Check) -> bool {
        let further = check.within.strip_prefix(place);
        further.is_some_and(|blocks| blocks.iter().all(|&rows| self.estimates.values[rows].lo > 0))
    }
}
