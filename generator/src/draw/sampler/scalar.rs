//! Draws a field without brackets.

use super::Sampler;
use crate::draw::lookahead::future_miss;
use crate::draw::solve;
use crate::model::{Description, Direction, FieldId, Interval, Kind, Role};
use crate::walk::{Bounds, Env, Request, Violation, Walked};

impl Sampler<'_> {
    pub(super) fn scalar(&mut self, request: &Request, env: &mut Env) -> Walked {
        let (id, description, plan) = (request.id, self.description, &self.plan.conditions);
        let field = &description.fields[id];
        let in_advance = field.within.last().and_then(|&rows| self.in_advance(id, rows));
        if let Some(value) = in_advance.filter(|_| self.rows[field.within[field.within.len() - 1]].has_structure(id)) {
            env.column_mut(id).values.push(value);
            return Ok(());
        }
        let exhausted = || Violation::new(field.span, format!("{} ran out of values that keep its order", field.name));
        let request = &*request.in_order(env).ok_or_else(exhausted)?;
        if let Some(value) = self.next_unseen(request)? {
            env.column_mut(id).values.push(value);
            return Ok(());
        }
        let first = in_advance.map_or_else(|| self.draw(request, env), |value| request.nearest(env, value));
        env.column_mut(id).values.push(first);
        if field.checks.is_empty() && plan.fields[id].dependencies.is_empty() {
            return Ok(());
        }
        let value = self.fitted(
            env,
            (request.range, first),
            |sampler, env, redraws| match field.role {
                // A value of a sorted column stays near its place.
                _ if field.order.is_some() => first,
                Role::Value if redraws > 0 && sampler.profile.is_large() => sampler.rng.within(request.range),
                _ => sampler.draw(request, env),
            },
            |estimates, budgets, env, value| {
                env.column_mut(id).latest_mut()[0] = request.nearest(env, value);
                own_miss(description, id, env).unwrap_or_else(|| future_miss(plan, estimates, budgets, env, id, 1))
            },
        );
        env.column_mut(id).latest_mut()[0] = request.nearest(env, value);
        let is_optional = field.within.last().is_some_and(|&owner| description.fields[owner].kind == Kind::Choice);
        if is_optional
            && !plan.fields[id].sum_bounds.is_empty()
            && future_miss(plan, &mut self.estimates, &self.budgets, env, id, 1) > 0
        {
            return Err(Violation::new(field.span, format!("no sum had room for {}", field.name)));
        }
        Ok(())
    }

    fn draw(&mut self, request: &Request, env: &Env) -> i64 {
        let (id, range) = (request.id, request.range);
        let field = &self.description.fields[id];
        if let Some(direction) = field.order {
            return self.step(request, direction, env);
        }
        if self.has_collided(id) {
            return request.nearest(env, self.rng.within(range));
        }
        // The N of `x: 1..N` is mostly small in a small case too, so that values meet.
        if field.role == Role::Size
            || self.plan.fields[id].is_size
                && (self.profile.targets().is_some() || self.ceilings.is_empty() && self.rng.percent(60))
        {
            return request.nearest(env, self.size(id, range));
        }
        match self.ceilings.get(id) {
            Some(&Some(ceiling)) => {
                let range = Bounds { lo: range.nearest(ceiling.saturating_neg()), hi: range.nearest(ceiling) };
                request.nearest(env, self.picker(id).distribution.draw(self.rng, range))
            }
            _ => self.picker(id).pick(self.rng, request, env),
        }
    }

    /// The rows that come after this one, in the innermost rows around a field.
    fn later_rows(&self, id: FieldId) -> i64 {
        let fields = &self.description.fields;
        fields[id].rows(fields).map_or(0, |rows| self.rows[rows].later())
    }

    /// The next value of a sorted column, which leaves the later rows their share of the range.
    fn step(&mut self, request: &Request, direction: Direction, env: &Env) -> i64 {
        let (range, later) = (request.range, self.later_rows(request.id) as u64);
        let room = range.width().saturating_sub(if self.description.fields[request.id].distinct { later } else { 0 });
        let most = (room / (later + 2)).saturating_mul(2).saturating_add(1).min(room).min(i64::MAX as u64) as i64;
        let step = self.picker(request.id).distribution.draw(self.rng, Bounds { lo: 0, hi: most });
        request.nearest(env, if direction == Direction::Up { range.lo + step } else { range.hi - step })
    }
}

/// By how much the latest value of a field fails a condition that is checked there, if it fails one.
fn own_miss(description: &Description, id: FieldId, env: &Env) -> Option<i128> {
    let conditions = description.fields[id].checks.iter().map(|&check| &description.checks[check].condition);
    let mut misses = conditions.map(|condition| match condition.is_collection() {
        true => (env.first_false(condition) != Ok(None)).into(),
        false => solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point)),
    });
    misses.find(|&miss| miss != 0)
}
