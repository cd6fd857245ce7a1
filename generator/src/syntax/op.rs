//! The binary operators, and the ways in which arithmetic can fail.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl Op {
    pub(super) const COMPARISONS: [Op; 6] = [Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge];

    /// How it is written.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div => "/",
            Op::Rem => "%",
            Op::Pow => "^",
            Op::Min => "min",
            Op::Max => "max",
            Op::Gcd => "gcd",
            Op::Eq => "==",
            Op::Ne => "!=",
            Op::Lt => "<",
            Op::Le => "<=",
            Op::Gt => ">",
            Op::Ge => ">=",
            Op::And => "and",
            Op::Or => "or",
        }
    }

    pub(crate) fn is_comparison(self) -> bool {
        matches!(self, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge)
    }

    /// The comparison that says the same with its sides exchanged.
    pub(crate) fn mirrored(self) -> Op {
        match self {
            Op::Lt => Op::Gt,
            Op::Le => Op::Ge,
            Op::Gt => Op::Lt,
            Op::Ge => Op::Le,
            other => other,
        }
    }

    /// Division rounds down, and a remainder takes the sign of the divisor.
    pub(crate) fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let result = match self {
            Op::Div | Op::Rem if b == 0 => return Err(Undefined::DivisionByZero),
            Op::Pow if b < 0 => return Err(Undefined::NegativePower),
            Op::Add => a.checked_add(b),
            Op::Sub => a.checked_sub(b),
            Op::Mul => a.checked_mul(b),
            Op::Div => a.checked_div(b).map(|q| q - i128::from(q * b != a && (a < 0) != (b < 0))),
            Op::Rem => a.checked_rem(b).map(|r| if r != 0 && (r < 0) != (b < 0) { r + b } else { r }),
            Op::Pow => u32::try_from(b).ok().and_then(|power| a.checked_pow(power)),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Gcd => i128::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
            Op::Eq => Some((a == b).into()),
            Op::Ne => Some((a != b).into()),
            Op::Lt => Some((a < b).into()),
            Op::Le => Some((a <= b).into()),
            Op::Gt => Some((a > b).into()),
            Op::Ge => Some((a >= b).into()),
            Op::And => Some((a != 0 && b != 0).into()),
            Op::Or => Some((a != 0 || b != 0).into()),
        };
        result.ok_or(Undefined::Overflow)
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("overflows 64 bits")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("has a negative power")]
    NegativePower,
    #[error("asks for element {index} of {length}; elements count from 1")]
    NoElement { index: i128, length: usize },
    #[error("takes the least or greatest of no values")]
    Empty,
    #[error("pairs {0} values with {1}; to compare whole words, write `word(S)`")]
    Unpaired(usize, usize),
    #[error("takes too long to evaluate; where values must differ, say `distinct`")]
    TooSlow,
}
