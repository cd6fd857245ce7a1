//! Finds out, without generating anything, whether a description allows inputs that are too large.

use super::with_dependencies;
use crate::model::{Check, Description, Estimates, Expr, FieldId, Interval, Kind, MAX_VALUES, Op, Role};
use crate::syntax::Diagnostic;

/// The field that takes the input past the limit when every size is at its greatest.
///
/// Sizes that a `require` or a `let` holds down count at their least, so this refuses no description that
/// stays within the limit; the limit is checked again while generating.
pub(super) fn excess(description: &Description) -> Option<Diagnostic> {
    let fields = &description.fields;
    let unchecked = greatest(description, &[]);
    let binding =
        description.checks.iter().filter(|check| unchecked.of(fields, &check.condition).is_false() && !is_lax(check));
    let estimates =
        greatest(description, &with_dependencies(fields, binding.flat_map(|check| check.condition.reads())));
    let mut only_checks = Vec::new();
    description
        .body
        .visit_repeats(&mut |repeat| only_checks.extend(repeat.body.only_checks().then_some(repeat.row_count)));
    let mut total = 0_i128;
    for (id, field) in fields.iter().enumerate() {
        let each = match field.kind {
            Kind::RowCount if !only_checks.contains(&id) => estimates.values[id],
            _ if field.is_printed() => estimates.lengths[id],
            _ => continue,
        };
        let count = field.within.iter().fold(each, |count, &rows| count.apply(Op::Mul, estimates.values[rows]));
        // A row counts through its values, but rows without any must not go uncounted.
        let reached = total.saturating_add(count.hi);
        total = if field.kind == Kind::RowCount { total } else { reached };
        if reached > MAX_VALUES.into() {
            return Some(field.span.error(format!(
                "this can take the input past {MAX_VALUES} values, the most that are generated; \
                 lower a bound, narrow it with --set, or add a `require` on the sizes"
            )));
        }
    }
    None
}

/// Estimates with each size at its greatest, or at its least if it is `held_down`.
fn greatest(description: &Description, held_down: &[FieldId]) -> Estimates {
    let mut estimates = description.estimates.clone();
    // What bounds a size, as n does in `k: 1..n`, counts as one.
    let sizes = (0..description.fields.len()).filter(|&id| description.fields[id].role == Role::Size);
    let sizes = with_dependencies(&description.fields, sizes);
    for (id, field) in description.fields.iter().enumerate() {
        estimates.update(&description.fields, id);
        let is_least = held_down.contains(&id) || field.is_state();
        let end = |estimate: Interval| Interval::point(if is_least { estimate.lo } else { estimate.hi });
        estimates.lengths[id] = end(estimates.lengths[id]);
        if sizes.contains(&id) || field.kind == Kind::Choice {
            estimates.values[id] = end(estimates.values[id]);
        }
    }
    estimates
}

/// Whether this bounds a plain sum of sizes by a number that is itself past the limit.
fn is_lax(check: &Check) -> bool {
    check.condition.bounds_on_sums().any(|(term, _, limit)| {
        matches!(term, Expr::Values(_) | Expr::Lengths(_))
            && matches!(limit, &Expr::Int(limit) if limit > MAX_VALUES.into())
    })
}
