//! Adjusts a drawn array so that conditions on each element, on sums and on counts hold.

use std::collections::HashSet;

use super::distribution::Distribution;
use super::rescale::rescale;
use super::sums::SumBudgets;
use super::{Conditions, solve};
use crate::model::{Expr, FieldId, FoldOp, Interval};
use crate::rng::Rng;
use crate::walk::{Allowed, Bounds, Env, Request};

/// A bound on the sum of `term` over the array. A count is the sum of a condition.
struct Goal<'d> {
    term: &'d Expr,
    wanted: Interval,
    total: i128,
}

/// The conditions on the latest array of a field that can be built directly.
pub(crate) struct Fit<'d> {
    id: FieldId,
    range: Bounds,
    request: Request,
    each: Vec<&'d Expr>,
    goals: Vec<Goal<'d>>,
}

impl<'d> Fit<'d> {
    pub(crate) fn new(request: &Request, plan: &'d Conditions, env: &Env<'d>, budgets: &SumBudgets) -> Fit<'d> {
        let (description, id, range) = (env.description, request.id, request.range);
        let field = &description.fields[id];
        let is_local = |expr: &Expr| is_elementwise(expr, id) && env.length(expr).is_ok();
        let conditions = field.checks.iter().map(|&check| &description.checks[check].condition);
        let stated =
            conditions.clone().flat_map(Expr::bounds_on_sums).filter(|(_, _, limit)| !limit.reads().contains(&id));
        let stated =
            stated.filter_map(|(term, op, limit)| Some((term, Interval::satisfying(op, env.number(limit).ok()?))));
        let shared =
            plan.fields[id].sum_bounds.iter().filter_map(|&(at, level)| match &plan.sum_bounds[at].levels[level].1 {
                Expr::Fold(fold) if fold.op == FoldOp::Sum => Some((&fold.of, budgets.allowance((at, level)))),
                _ => None,
            });
        let goals = stated.chain(shared).filter(|(term, _)| is_local(term)).map(|(term, wanted)| Goal {
            term,
            wanted,
            total: 0,
        });
        let each = conditions.filter(|condition| is_local(condition)).collect();
        Fit { id, range, request: request.clone(), goals: goals.collect(), each }
    }

    /// The values of a short range without those that may appear only a few times, such as the
    /// start of a maze. Styles fill the array with these, and the rare ones are put in afterward.
    pub(crate) fn common_values(&self, env: &mut Env, cells: usize) -> Option<Vec<i64>> {
        let is_rare = |goal: &&Goal| goal.term.is_condition() && goal.wanted.hi <= (cells as i128 / 8).max(2);
        let rare: Vec<_> = self.goals.iter().filter(is_rare).collect();
        if rare.is_empty() || self.range.width() > 64 {
            return None;
        }
        let is_common = |&value: &i64| {
            self.set(env, 0, value);
            rare.iter().all(|goal| env.at(goal.term, 0) == Ok(0))
        };
        Some((self.range.lo..=self.range.hi).filter(is_common).collect()).filter(|common: &Vec<_>| !common.is_empty())
    }

    pub(crate) fn apply(&mut self, rng: &mut Rng, distribution: &Distribution, env: &mut Env) {
        let is_distinct = env.description.fields[self.id].distinct;
        let has_no_gaps = self.request.allowed == Allowed::All && !env.description.fields[self.id].is_text();
        for at in 0..self.goals.len() {
            if *self.goals[at].term == Expr::Array(self.id) && has_no_gaps {
                rescale(rng, env.column_mut(self.id).latest_mut(), self.range, is_distinct, self.goals[at].wanted);
            }
        }
        let count = env.column(self.id).latest().len();
        let mut taken = is_distinct.then(|| env.column(self.id).latest().iter().copied().collect());
        if !self.each.is_empty() && !(0..count).all(|at| self.repair_element(rng, distribution, env, at, &mut taken)) {
            return;
        }
        for goal in &mut self.goals {
            goal.total = (0..count).fold(0, |total: i128, at| total.saturating_add(env.at(goal.term, at).unwrap_or(0)));
        }
        if self.shortfall() > 0 {
            self.meet_goals(rng, distribution, env, &mut taken);
        }
    }

    fn set(&self, env: &mut Env, at: usize, value: i64) {
        _ = env.spend(1);
        env.column_mut(self.id).latest_mut()[at] = value;
    }

    /// Puts `value` in place of `old`, and says by how much the conditions on it then fail.
    fn try_value(&self, env: &mut Env, at: usize, [old, value]: [i64; 2], taken: &Option<HashSet<i64>>) -> i128 {
        self.set(env, at, value);
        let mut misses =
            self.each.iter().map(|condition| solve::miss(condition, |expr| env.at(expr, at).ok().map(Interval::point)));
        let is_taken = || value != old && taken.as_ref().is_some_and(|taken| taken.contains(&value));
        misses.find(|&miss| miss != 0).unwrap_or_else(|| (is_taken() || !self.request.allows(env, value)).into())
    }

    fn keep(&self, env: &mut Env, at: usize, [old, value]: [i64; 2], taken: &mut Option<HashSet<i64>>) {
        self.set(env, at, value);
        if let Some(taken) = taken {
            taken.remove(&old);
            taken.insert(value);
        }
    }

    fn repair_element(
        &self,
        rng: &mut Rng,
        distribution: &Distribution,
        env: &mut Env,
        at: usize,
        taken: &mut Option<HashSet<i64>>,
    ) -> bool {
        let old = env.column(self.id).latest()[at];
        let drawn = self.request.nearest(env, distribution.draw(rng, self.range));
        let mut miss = |value| self.try_value(env, at, [old, value], taken);
        let redrawn = [old, drawn].into_iter().find(|&value| miss(value) == 0);
        let found = redrawn.or_else(|| solve::solve(rng, self.range, old, &mut miss));
        self.keep(env, at, [old, found.unwrap_or(old)], taken);
        found.is_some()
    }

    fn shortfall(&self) -> u128 {
        let gaps = self.goals.iter().map(|goal| Interval::point(goal.total).gap(goal.wanted).unsigned_abs());
        gaps.fold(0, u128::saturating_add)
    }

    /// Adds element `at` to the totals, or with a `sign` of -1 takes it out.
    fn add_to_totals(&mut self, env: &Env, at: usize, sign: i128) {
        for goal in &mut self.goals {
            goal.total = goal.total.saturating_add(env.at(goal.term, at).unwrap_or(0).saturating_mul(sign));
        }
    }

    /// Goes through the elements in random order, giving each the value that helps most.
    fn meet_goals(
        &mut self,
        rng: &mut Rng,
        distribution: &Distribution,
        env: &mut Env,
        taken: &mut Option<HashSet<i64>>,
    ) {
        let special_values = self.special_values(env);
        for at in rng.permutation(env.column(self.id).latest().len()) {
            let old = env.column(self.id).latest()[at];
            let mut best = (self.shortfall(), old);
            if best.0 == 0 {
                return;
            }
            let step = self.goals.iter().map(|goal| Interval::point(goal.total).gap(goal.wanted)).find(|&gap| gap != 0);
            let exact = self.range.nearest(i128::from(old).saturating_sub(step.unwrap_or(0)));
            let drawn = [distribution.draw(rng, self.range), rng.within(self.range), exact];
            let drawn = drawn.map(|value| self.request.nearest(env, value));
            self.add_to_totals(env, at, -1);
            for &value in drawn.iter().chain(&special_values) {
                if self.try_value(env, at, [old, value], taken) == 0 {
                    self.add_to_totals(env, at, 1);
                    if self.shortfall() < best.0 {
                        best = (self.shortfall(), value);
                    }
                    self.add_to_totals(env, at, -1);
                }
            }
            self.keep(env, at, [old, best.1], taken);
            self.add_to_totals(env, at, 1);
        }
    }

    /// The bounds, and the values at and beside the numbers that the goals mention.
    fn special_values(&self, env: &Env) -> Vec<i64> {
        let field = &env.description.fields[self.id];
        let operands =
            self.goals.iter().flat_map(|goal| goal.term.operands()).filter(|operand| !operand.is_collection());
        let held = operands.filter_map(|operand| env.number(operand).ok()).map(|meaning| {
            field
                .alphabet
                .iter()
                .position(|&letter| i128::from(u32::from(letter)) == meaning)
                .map_or(meaning, |at| at as i128)
        });
        let near = held.flat_map(|value| [value, value.saturating_add(1), value.saturating_sub(1)]);
        let mut special_values: Vec<_> = near
            .chain([0, i128::MIN, i128::MAX])
            .map(|value| self.request.nearest(env, self.range.nearest(value)))
            .collect();
        special_values.sort_unstable();
        special_values.dedup();
        special_values
    }
}

/// Whether each element of `expr` depends on the same element of the array, and on no other.
fn is_elementwise(expr: &Expr, id: FieldId) -> bool {
    let (own, others): (Vec<_>, Vec<_>) = expr.operands().into_iter().partition(|operand| **operand == Expr::Array(id));
    !own.is_empty() && others.iter().flat_map(|operand| operand.reads()).all(|other| other < id)
}
