//! Sets one element of an array so that a condition on it holds, as `G[i][i] == 0` asks.

use super::solve;
use crate::model::{Expr, FieldId, Interval};
use crate::rng::Rng;
use crate::walk::{Bounds, Env};

/// Changes the last element that `condition` names. `range_of` gives an array's range.
///
/// This can break a rule that was checked earlier, so the whole case is read back afterward.
pub(super) fn repair(
    rng: &mut Rng,
    condition: &Expr,
    env: &mut Env,
    range_of: impl Fn(FieldId) -> Option<Bounds>,
) -> Option<()> {
    let (id, indices) = condition.last_element()?;
    let (field, range) = (&env.description.fields[id], range_of(id)?);
    let at = env.place(&Expr::Array(id), indices).ok()?;
    let old = env.column(id).latest()[at];
    let found = solve::solve(rng, range, old, &mut |value| {
        env.column_mut(id).latest_mut()[at] = value;
        solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point))
    });
    let value = found.unwrap_or(old);
    let values = env.column_mut(id).latest_mut();
    values[at] = old;
    match field.distinct.then(|| values.iter().position(|&other| other == value)).flatten() {
        Some(holder) => values.swap(at, holder),
        None => values[at] = value,
    }
    field.sort(values);
    let passes = if field.distinct || field.order.is_some() { values.len() } else { 0 };
    env.spend(10 + passes as u64).ok().and(found).map(drop)
}
