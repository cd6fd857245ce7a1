//! Checktestdata's values, whose arithmetic is exact.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// A larger number would take too long to work with.
const MOST_BITS: u64 = 1 << 23;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Integer(BigInt),
    Real(BigRational),
    Text(String),
    Truth(bool),
}

impl Value {
    /// From digits with a sign, and perhaps a point and an exponent.
    pub(super) fn number(text: &str) -> Option<Self> {
        if let Ok(integer) = text.parse() {
            return Some(Self::Integer(integer));
        }
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = i32::from(exponent.parse::<i16>().ok()?) - i32::try_from(fraction.len()).ok()?;
        let digits = BigRational::from_integer(format!("{whole}{fraction}").parse().ok()?);
        Some(Self::Real(digits * BigRational::from_integer(10.into()).pow(exponent)))
    }

    fn real(&self) -> Result<BigRational, String> {
        match self {
            Self::Integer(integer) => Ok(BigRational::from_integer(integer.clone())),
            Self::Real(real) => Ok(real.clone()),
            Self::Text(_) | Self::Truth(_) => Err("expected a number".into()),
        }
    }

    pub(super) fn count(&self) -> Result<u32, String> {
        let count = if let Self::Integer(integer) = self { integer.to_u32() } else { None };
        count.ok_or_else(|| "expected an integer from 0 to 2^32 - 1".into())
    }

    pub(super) fn text(self) -> Result<String, String> {
        if let Self::Text(text) = self { Ok(text) } else { Err("expected a string".into()) }
    }

    pub(super) fn truth(&self) -> Result<bool, String> {
        if let Self::Truth(truth) = self { Ok(*truth) } else { Err("expected a test".into()) }
    }

    pub(super) fn compare(&self, other: &Self) -> Result<Ordering, String> {
        Ok(match (self, other) {
            (Self::Integer(one), Self::Integer(other)) => one.cmp(other),
            (Self::Text(one), Self::Text(other)) => one.cmp(other),
            _ => self.real()?.cmp(&other.real()?),
        })
    }

    /// A comparison or arithmetic. Integers divide toward zero.
    pub(super) fn apply(self, sign: &str, other: Self) -> Result<Self, String> {
        if sign.contains(['<', '>', '=']) {
            return Ok(Self::Truth(match self.compare(&other)? {
                Ordering::Less => sign.contains(['<', '!']),
                Ordering::Equal => sign.contains('=') && sign != "!=",
                Ordering::Greater => sign.contains(['>', '!']),
            }));
        }
        if matches!(sign, "/" | "%") && other.real()?.is_zero() {
            return Err("it divides by zero".into());
        }
        if self.bits().saturating_mul(if sign == "^" { other.count()?.into() } else { 1 }) > MOST_BITS {
            return Err("a number is too large".into());
        }
        Ok(match (self, sign, other) {
            (Self::Integer(base), "^", power) => Self::Integer(base.pow(power.count()?)),
            (base, "^", power) => Self::Real(num_traits::pow(base.real()?, power.count()? as usize)),
            (Self::Integer(one), _, Self::Integer(other)) => Self::Integer(arithmetic(one, sign, other)),
            (_, "%", _) => return Err("`%` is only for integers".into()),
            (one, _, other) => Self::Real(arithmetic(one.real()?, sign, other.real()?)),
        })
    }

    fn bits(&self) -> u64 {
        match self {
            Self::Integer(integer) => integer.bits(),
            Self::Real(real) => real.numer().bits() + real.denom().bits(),
            Self::Text(_) | Self::Truth(_) => 0,
        }
    }
}

fn arithmetic<T: num_traits::NumOps>(one: T, sign: &str, other: T) -> T {
    match sign {
        "+" => one + other,
        "-" => one - other,
        "*" => one * other,
        "/" => one / other,
        _ => one % other,
    }
}
