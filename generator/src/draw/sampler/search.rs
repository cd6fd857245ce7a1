//! Meets conditions that tie the elements of a short array together, by changing one element at a time.

use super::Sampler;
use crate::draw::solve;
use crate::model::{Expr, FoldOp, Interval, Op};
use crate::walk::{Env, Request};

/// A longer array is left to the repair of single elements.
const LONGEST: usize = 40;
const STEPS_PER_ELEMENT: usize = 60;
const HOPELESS: u64 = 1 << 32;

impl Sampler<'_> {
    /// Keeps each random change that breaks no more than before. Says whether all the conditions hold.
    pub(super) fn untangle(&mut self, request: &Request, env: &mut Env) -> bool {
        let (id, description) = (request.id, self.description);
        let (field, length) = (&description.fields[id], env.column(id).latest().len());
        if length > LONGEST || field.distinct || field.order.is_some() {
            return self.is_settled(id, env);
        }
        let total =
            |env: &Env| field.checks.iter().map(|&check| flaws(&description.checks[check].condition, env)).sum::<u64>();
        let mut least = total(env);
        for _ in 0..STEPS_PER_ELEMENT * length {
            if least == 0 || env.spend(1).is_err() {
                break;
            }
            let (at, value) = (self.rng.index(length), request.nearest(env, self.rng.within(request.range)));
            let old = std::mem::replace(&mut env.column_mut(id).latest_mut()[at], value);
            match total(env) {
                now if now <= least => least = now,
                _ => env.column_mut(id).latest_mut()[at] = old,
            }
        }
        least == 0
    }
}

/// About how many elements have to change for `condition` to hold.
fn flaws(condition: &Expr, env: &Env) -> u64 {
    match condition {
        _ if condition.is_collection() => (env.first_false(condition) != Ok(None)).into(),
        Expr::Binary(Op::And, left, right) => flaws(left, env) + flaws(right, env),
        Expr::Binary(Op::Or, left, right) => flaws(left, env).min(flaws(right, env)),
        // No change of an element can help what is only about lengths and other fields.
        _ if !condition.operands().into_iter().any(depends_on_elements) => {
            if env.number(condition) == Ok(0) {
                HOPELESS
            } else {
                0
            }
        }
        _ => {
            let miss = solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point)).unsigned_abs();
            miss.min(if condition.bounds_on_sums().next().is_some() { HOPELESS.into() } else { 1 }) as u64
        }
    }
}

fn depends_on_elements(operand: &Expr) -> bool {
    match operand {
        Expr::Fold(fold) => fold.op != FoldOp::Len,
        Expr::Int(_) | Expr::Scalar(_) | Expr::Size(_) => false,
        _ => true,
    }
}
