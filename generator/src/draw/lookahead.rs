//! Tells whether a value just drawn leaves room for the conditions that come later.

use super::sums::SumBudgets;
use super::{Conditions, solve};
use crate::model::{Description, Estimates, FieldId, Interval, Kind};
use crate::walk::Env;

/// By how much the field's latest value, or its `length`, rules out a later condition or
/// exceeds its share of a bounded sum.
pub(crate) fn future_miss(
    plan: &Conditions,
    estimates: &mut Estimates,
    budgets: &SumBudgets,
    env: &Env,
    id: FieldId,
    length: i64,
) -> i128 {
    let Description { fields, estimates: always, .. } = env.description;
    let (sum_bounds, plan) = (&plan.sum_bounds, &plan.fields[id]);
    _ = env.spend(1 + plan.dependencies.len() as u64);
    for &other in &plan.dependencies {
        let field = &fields[other];
        if other > id {
            estimates.update(fields, other);
            continue;
        }
        (estimates.values[other], estimates.lengths[other]) = (always.values[other], always.lengths[other]);
        let is_known =
            (field.is_printed() || field.kind == Kind::Counter) && fields[id].within.starts_with(&field.within);
        match (is_known, env.column(other).latest()) {
            (true, _) if other == id && field.is_array() => estimates.lengths[id] = Interval::point(length.into()),
            (true, values) if field.is_array() => estimates.lengths[other] = Interval::point(values.len() as i128),
            (true, &[held]) => estimates.values[other] = Interval::point(field.meaning(held)),
            _ => {}
        }
    }
    let later = plan.lookahead.iter().map(|condition| solve::miss(condition, |expr| Some(estimates.of(fields, expr))));
    let spent = plan
        .sum_bounds
        .iter()
        .map(|&(at, level)| estimates.of(fields, &sum_bounds[at].levels[level].1).gap(budgets.allowance((at, level))));
    later.chain(spent).find(|&miss| miss != 0).unwrap_or(0)
}
