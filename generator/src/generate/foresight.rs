//! Tells whether a value just drawn leaves room for the conditions that come later.

use super::quota::Ledger;
use super::solve;
use crate::lang::{Description, Estimates, FieldId, Interval, Kind};
use crate::walk::Env;

/// By how much the field's latest value, or its `length`, rules out a later condition or
/// overspends a quota.
pub(super) fn foreseen_miss(estimates: &mut Estimates, ledger: &Ledger, env: &Env, id: FieldId, length: i64) -> i128 {
    let Description { fields, quotas, estimates: always, .. } = env.description;
    let plan = &fields[id].plan;
    _ = env.spend(1 + plan.cone.len() as u64);
    for &other in &plan.cone {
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
    let later = plan.foresight.iter().map(|condition| solve::miss(condition, |expr| Some(estimates.of(fields, expr))));
    let spent = plan
        .quotas
        .iter()
        .map(|&(at, level)| estimates.of(fields, &quotas[at].levels[level].1).gap(ledger.allowance((at, level))));
    later.chain(spent).find(|&miss| miss != 0).unwrap_or(0)
}
