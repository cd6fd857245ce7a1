//! Works out constants that may be beyond 64 bits, such as `10^1000 - 1`.

use crate::forms::big::{BigRange, times_plus};
use crate::syntax::{Expr, ExprKind, MAX_DIGITS, Op, Range};

/// Powers of other bases than 10 take quadratic time.
const MAX_EXPONENT: u32 = 10_000;

/// The range, if its ends are constants and one of them does not fit in 64 bits.
pub(super) fn range(Range { lo, hi }: &Range) -> Option<BigRange> {
    let ends = [lo, hi.as_ref().unwrap_or(lo)].map(constant);
    let [Some(lo), Some(hi)] = ends else { return None };
    [&lo, &hi].iter().any(|end| parsed::<i64>(end).is_none()).then_some(BigRange { lo, hi })
}

/// The value in decimal digits. Of two operands, only one may be big.
pub(super) fn constant(expr: &Expr) -> Option<Vec<u8>> {
    match &expr.kind {
        ExprKind::Int(value, _) => Some(value.to_string().into()),
        ExprKind::Big(digits, _) => Some(digits.clone().into()),
        ExprKind::Parenthesized(inner) => constant(inner),
        ExprKind::Negative(inner) => constant(inner).map(|number| negated(&number)),
        ExprKind::Chain(first, rest) => {
            rest.iter().try_fold(constant(first)?, |left, (op, right)| apply(*op, &left, &constant(right)?))
        }
        _ => None,
    }
}

fn apply(op: Op, left: &[u8], right: &[u8]) -> Option<Vec<u8>> {
    if let Some(Ok(value)) = parsed(left).zip(parsed(right)).map(|(left, right)| op.apply(left, right)) {
        return Some(value.to_string().into());
    }
    if let (Some(left), Op::Add | Op::Sub | Op::Mul) = (left.strip_prefix(b"-"), op) {
        let right = if op == Op::Mul { right.to_vec() } else { negated(right) };
        return apply(op, left, &right).map(|number| negated(&number));
    }
    match (op, parsed::<i64>(left), parsed::<i64>(right)) {
        (Op::Pow, Some(10), Some(zeros)) => {
            Some([b"1", &b"0".repeat(usize::try_from(zeros).ok().filter(|&zeros| zeros <= MAX_DIGITS)?)[..]].concat())
        }
        (Op::Pow, Some(base @ 2..100), Some(exponent)) => {
            let exponent = u32::try_from(exponent).ok().filter(|&exponent| exponent <= MAX_EXPONENT)?;
            let start = base.pow(exponent % 8).to_string().into_bytes();
            Some((0..exponent / 8).fold(start, |power, _| times_plus(&power, base.pow(8), 0)))
        }
        (Op::Add, None, Some(addend)) => Some(times_plus(left, 1, addend)),
        (Op::Sub, None, Some(amount)) => Some(times_plus(left, 1, amount.checked_neg()?)),
        (Op::Mul, None, Some(factor @ 1..)) => Some(times_plus(left, factor, 0)),
        (Op::Add | Op::Mul, Some(_), None) => apply(op, right, left),
        _ => None,
    }
}

fn parsed<T: std::str::FromStr>(number: &[u8]) -> Option<T> {
    str::from_utf8(number).ok()?.parse().ok()
}

pub(super) fn negated(number: &[u8]) -> Vec<u8> {
    match number {
        [b'-', digits @ ..] | digits @ [b'0'] => digits.to_vec(),
        digits => [b"-", digits].concat(),
    }
}
