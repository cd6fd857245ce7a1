//! Values that an overflow cannot affect, such as `min(2^N, 1e9)` for a large N.

use crate::model::{Expr, Op, Undefined};

/// Every number that is not too large lies within this, and every other far beyond it.
const SMALL: u128 = 1 << 100;

type Evaluate<'a> = &'a dyn Fn(&Expr) -> Result<i128, Undefined>;

/// `left op right` where one side overflows, if its sign is all that matters.
pub(super) fn despite(op: Op, left: &Expr, right: &Expr, evaluate: Evaluate) -> Result<i128, Undefined> {
    if !op.is_comparison() && !matches!(op, Op::Min | Op::Max) {
        return Err(Undefined::Overflow);
    }
    let sides = saturated(left, evaluate).zip(saturated(right, evaluate));
    let (a, b) = sides.filter(|&(a, b)| is_small(a) || is_small(b)).ok_or(Undefined::Overflow)?;
    op.apply(a, b).ok().filter(|&value| is_small(value)).ok_or(Undefined::Overflow)
}

fn is_small(value: i128) -> bool {
    value.unsigned_abs() < SMALL
}

/// The value, or for one that is surely not small, the greatest number of its sign.
fn saturated(expr: &Expr, evaluate: Evaluate) -> Option<i128> {
    let (op, a, b) = match (expr, evaluate(expr)) {
        (_, Ok(value)) => return Some(value),
        (Expr::Abs(inner), Err(Undefined::Overflow)) => return saturated(inner, evaluate)?.checked_abs(),
        (Expr::Binary(op, left, right), Err(Undefined::Overflow)) => {
            (op, saturated(left, evaluate)?, saturated(right, evaluate)?)
        }
        _ => return None,
    };
    let sign = match op {
        Op::Mul => a.signum() * b.signum(),
        Op::Pow if a.unsigned_abs() > 1 && b > 0 && (a > 0 || is_small(b)) => {
            if b % 2 == 0 {
                1
            } else {
                a.signum()
            }
        }
        Op::Add | Op::Sub if is_small(b) => a.signum(),
        Op::Add if is_small(a) || a.signum() == b.signum() => b.signum(),
        Op::Sub if is_small(a) => -b.signum(),
        Op::Min => a.min(b).signum(),
        Op::Max => a.max(b).signum(),
        _ => return None,
    };
    Some(sign * i128::MAX)
}
