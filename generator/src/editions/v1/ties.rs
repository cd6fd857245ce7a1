//! Which sizes take room from which.

use super::Plan;
use crate::model::{Expr, Field, FieldId, Kind, Role};

impl Plan {
    /// Whether a size counts tests that share a bound on their own sizes.
    pub(super) fn counts_tests(&self, fields: &[Field], id: FieldId) -> bool {
        let is_sized = |id: &FieldId| fields[*id].role == Role::Size || fields[*id].is_array();
        let is_repeat = |(rows, _): &(FieldId, Expr)| fields[*rows].kind == Kind::RowCount;
        self.sum_bounds.iter().any(|bound| {
            let (rows, cost) = &bound.levels[0];
            fields[*rows].range.reads().contains(&id)
                && cost.reads().iter().any(is_sized)
                && bound.levels.iter().all(is_repeat)
        })
    }

    /// Whether the range of a later size depends on this one, as under `require N * M <= 1e6`.
    pub(super) fn limits_later_size(&self, fields: &[Field], id: FieldId) -> bool {
        fields.iter().enumerate().skip(id + 1).any(|(other, field)| {
            let is_tied = self.fields[id].dependencies.contains(&other)
                || field.range.reads().contains(&id) && field.range.hi.linear().is_none();
            field.kind == Kind::Plain && field.role == Role::Size && is_tied
        })
    }
}
