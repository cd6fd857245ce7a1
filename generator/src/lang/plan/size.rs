//! Finds out, without generating anything, whether a description allows inputs that are too large.

use super::with_dependencies;
use crate::lang::{Description, Expr, FoldOp, Interval, Kind, MAX_VALUES, Mistake, Op};

/// The field that takes the input past the limit when every size is at its greatest.
///
/// Sizes that a `require` could hold down count at their least, so this refuses no description
/// that stays within the limit; the limit is checked again while generating.
pub(super) fn excess(description: &Description) -> Option<Mistake> {
    let fields = &description.fields;
    let held_down = held_down(description);
    let mut estimates = description.estimates.clone();
    let mut total = 0_i128;
    for (id, field) in fields.iter().enumerate() {
        estimates.update(fields, id);
        let end = |estimate: Interval| {
            Interval::point(if held_down.contains(&id) {
                estimate.lo
            } else {
                estimate.hi
            })
        };
        estimates.values[id] = end(estimates.values[id]);
        estimates.lengths[id] = end(estimates.lengths[id]);
        let each = match field.kind {
            Kind::Tally => estimates.values[id],
            _ if field.is_printed() => estimates.lengths[id],
            _ => continue,
        };
        let count = field.within.iter().fold(each, |count, &rows| {
            count.apply(Op::Mul, estimates.values[rows])
        });
        // A row counts through its values, but rows without any must not go uncounted.
        let reached = total.saturating_add(count.hi);
        total = if field.kind == Kind::Tally {
            total
        } else {
            reached
        };
        if reached > MAX_VALUES.into() {
            return Some(field.span.mistake(format!(
                "this can make an input of {reached} values, and at most {MAX_VALUES} are generated; \
                 lower a bound, narrow it with --set, or add a `require` on the sizes"
            )));
        }
    }
    None
}

/// The fields that some `require` bears on, other than one on the values of a single array.
fn held_down(description: &Description) -> Vec<usize> {
    let fields = &description.fields;
    let mut mentioned = Vec::new();
    for check in &description.checks {
        check.condition.visit(&mut |expr| match expr {
            Expr::Scalar(id) => mentioned.push(*id),
            Expr::Lengths(name) => mentioned.extend(&name.fields),
            Expr::Values(name) => {
                mentioned.extend(name.fields.iter().filter(|&&id| !fields[id].is_array()))
            }
            Expr::Fold(fold) if fold.op == FoldOp::Len => mentioned.extend(&fold.reads),
            _ => {}
        });
    }
    with_dependencies(fields, mentioned)
}
