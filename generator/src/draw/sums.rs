//! Shares out bounds such as `sum(N) <= 2e5` among the rows that add up to them.

use super::Conditions;
use crate::model::{Description, FieldId, Interval, MAX_DEPTH, Op};
use crate::rng::Rng;
use crate::walk::Env;

#[derive(Clone, Copy)]
struct SumBudget {
    /// What the rows still to come must add up to.
    left: Interval,
    /// What this row may add.
    allowance: Interval,
    /// Whether rows take what they like while it lasts, which makes one large test and many small.
    greedy: bool,
}

/// A budget for each level of each bounded sum.
pub(crate) struct SumBudgets<'p> {
    plan: &'p Conditions,
    budgets: Vec<[SumBudget; MAX_DEPTH]>,
    /// The bounds whose rows always take what they like.
    pub(crate) unshared: Vec<usize>,
}

impl<'p> SumBudgets<'p> {
    pub(crate) fn new(plan: &'p Conditions) -> Self {
        let open = SumBudget { left: Interval::ANY, allowance: Interval::ANY, greedy: false };
        SumBudgets { plan, budgets: vec![[open; MAX_DEPTH]; plan.sum_bounds.len()], unshared: Vec::new() }
    }

    pub(crate) fn allowance(&self, (bound, level): (usize, usize)) -> Interval {
        self.budgets[bound][level].allowance
    }

    /// Opens the budgets of the rows, or the `oneof`, that `owner` counts.
    pub(crate) fn open(&mut self, rng: &mut Rng, owner: FieldId, env: &Env) {
        for (at, level) in levels_of(self.plan, owner) {
            let bound = &self.plan.sum_bounds[at];
            let left = match level {
                0 => env.number(&bound.limit).map_or(Interval::ANY, |limit| Interval::satisfying(bound.op, limit)),
                _ => self.budgets[at][level - 1].allowance,
            };
            self.budgets[at][level] =
                SumBudget { left, allowance: left, greedy: rng.percent(30) || self.unshared.contains(&at) };
        }
    }

    /// Charges the row that has just ended.
    pub(crate) fn charge(&mut self, owner: FieldId, env: &Env) {
        for (at, level) in levels_of(self.plan, owner) {
            let cost = env.number(&self.plan.sum_bounds[at].levels[level].1).unwrap_or(0);
            let budget = &mut self.budgets[at][level];
            budget.left = budget.left.apply(Op::Sub, Interval::point(cost));
        }
    }

    /// Sets the allowance of the next row, keeping enough for the `later` rows after it.
    pub(crate) fn allow(&mut self, rng: &mut Rng, owner: FieldId, later: i64, description: &Description) {
        for (at, level) in levels_of(self.plan, owner) {
            let each = description.estimates.of(&description.fields, &self.plan.sum_bounds[at].levels[level].1);
            let budget = &mut self.budgets[at][level];
            let mut allowance = budget.left.apply(Op::Sub, each.apply(Op::Mul, Interval::point(later.into())));
            let spare = allowance.hi.saturating_sub(each.lo);
            if later > 0 && !budget.greedy && spare > 0 {
                let twice_fair = u64::try_from(spare / i128::from(later + 1) * 2).unwrap_or(u64::MAX);
                let share = rng.up_to(twice_fair.saturating_add(1));
                allowance.hi = each.lo.saturating_add(share.into()).min(allowance.hi).max(allowance.lo);
            }
            budget.allowance = allowance;
        }
    }
}

fn levels_of(plan: &Conditions, owner: FieldId) -> impl Iterator<Item = (usize, usize)> {
    let sum_bounds = plan.sum_bounds.iter().enumerate();
    sum_bounds.filter_map(move |(at, bound)| Some((at, bound.levels.iter().position(|(rows, _)| *rows == owner)?)))
}
