//! Changes values that have been drawn, so that a later condition on them holds.
//!
//! This can break a rule that was checked earlier, so the whole case is read back afterward.

use std::collections::BTreeMap;

use super::Sampler;
use crate::draw::solve;
use crate::forms::cells;
use crate::model::{Expr, FieldId, Fold, Interval, Kind};
use crate::walk::{Bounds, Env};

impl Sampler<'_> {
    /// Changes the last element that `condition` names, as `G[i][i] == 0` asks. Returns its field.
    pub(super) fn set_element(&mut self, condition: &Expr, env: &mut Env) -> Option<FieldId> {
        let operands = condition.operands();
        let (id, at) =
            operands.iter().rev().filter(|_| !condition.is_collection()).find_map(|operand| env.locate(operand))?;
        let field =
            Some(&self.description.fields[id]).filter(|field| field.is_printed() && field.kind != Kind::Vertex)?;
        let (request, estimate) = (self.requests[id].as_ref(), self.description.estimates.values[id]);
        let range = match request {
            Some(request) => request.range,
            None if field.is_text() => Bounds { lo: 0, hi: field.alphabet.len() as i64 - 1 },
            None => Bounds { lo: estimate.lo as i64, hi: estimate.hi as i64 },
        };
        let old = env.column(id).values[at];
        let found = solve::solve(self.rng, range, old, &mut |value| {
            env.column_mut(id).values[at] = request.map_or(value, |request| request.nearest(env, value));
            solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point))
        });
        let value = found.map(|value| request.map_or(value, |request| request.nearest(env, value)));
        let column = env.column_mut(id);
        column.values[at] = old;
        let start = if field.is_array() { column.values.len() - column.latest().len() } else { 0 };
        // Where each value has its number of copies, two elements change places.
        let swaps = field.distinct || self.plan.fields[id].copies.is_some();
        let holder = swaps.then(|| (start..column.values.len()).rfind(|&other| Some(column.values[other]) == value));
        match holder.flatten() {
            Some(holder) => column.values.swap(at, holder),
            None => column.values[at] = value?,
        }
        let passes = if swaps || field.order.is_some() { column.values.len() - start } else { 0 };
        if field.is_array() {
            field.sort(column.latest_mut());
        }
        env.spend(10 + passes as u64).ok().map(|()| id)
    }

    /// Digs ways between the open cells, or where that would upset a count, moves them together.
    pub(super) fn join_cells(&mut self, connected: &Fold, env: &mut Env) -> Option<FieldId> {
        let (id, (board, is_open, _)) = (connected.of.first_array()?, env.cells(connected).ok()?);
        let before = env.column(id).latest().to_vec();
        let mut counts = BTreeMap::new();
        before
            .iter()
            .zip(&is_open)
            .filter(|(_, is_open)| **is_open)
            .for_each(|(&value, _)| *counts.entry(value).or_insert(0) += 1);
        let (commonest, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        let has_fixed_cells = self.description.checks.iter().any(|check| check.condition.last_element().is_some());
        if !self.description.fields[id].distinct && (has_fixed_cells || self.rng.percent(50)) {
            cells::dig(board, is_open.clone(), commonest, env.column_mut(id).latest_mut());
            if self.is_settled(id, env) {
                return Some(id);
            }
            env.column_mut(id).latest_mut().copy_from_slice(&before);
        }
        cells::gather(self.rng, board, &is_open, env.column_mut(id).latest_mut());
        Some(id)
    }
}
