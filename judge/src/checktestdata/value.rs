//! Checktestdata's values, whose arithmetic is exact.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// A larger number would take too long to work with.
const MOST_BITS: u64 = 1 << 23;

/// It takes two words, since a script may keep millions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value {
    Small(i64),
    /// An integer that is not `Small`.
    Large(Arc<BigInt>),
    Real(Arc<BigRational>),
    /// Each letter stands for the byte of its number.
    Text(Arc<String>),
    Truth(bool),
}

impl From<BigInt> for Value {
    fn from(integer: BigInt) -> Self {
        integer.to_i64().map_or_else(|| Self::Large(integer.into()), Self::Small)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned().into())
    }
}

impl Value {
    /// From digits with a sign, and perhaps a point and an exponent.
    pub(super) fn number(text: &str) -> Option<Self> {
        if let Ok(integer) = text.parse().map(Self::Small).or_else(|_| text.parse::<BigInt>().map(Self::from)) {
            return Some(integer);
        }
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = i32::from(exponent.parse::<i16>().ok()?) - i32::try_from(fraction.len()).ok()?;
        let digits = BigRational::from_integer(format!("{whole}{fraction}").parse().ok()?);
        Some(Self::Real((digits * BigRational::from_integer(10.into()).pow(exponent)).into()))
    }

    fn integer(&self) -> Option<BigInt> {
        match self {
            Self::Small(integer) => Some((*integer).into()),
            Self::Large(integer) => Some(BigInt::clone(integer)),
            Self::Real(_) | Self::Text(_) | Self::Truth(_) => None,
        }
    }

    fn real(&self) -> Result<BigRational, String> {
        match self {
            Self::Real(real) => Ok(BigRational::clone(real)),
            _ => self.integer().map(BigRational::from_integer).ok_or_else(|| "expected a number".into()),
        }
    }

    pub(super) fn if_integer(self) -> Result<Self, String> {
        if matches!(self, Self::Small(_) | Self::Large(_)) { Ok(self) } else { Err("expected an integer".into()) }
    }

    /// The one value for all that are equal to it, as 2.0 is to 2.
    pub(super) fn canonical(&self) -> Self {
        match self {
            Self::Real(real) if real.is_integer() => real.to_integer().into(),
            _ => self.clone(),
        }
    }

    pub(super) fn count(&self) -> Result<u32, String> {
        let count = if let Self::Small(integer) = self { integer.to_u32() } else { None };
        count.ok_or_else(|| "expected an integer from 0 to 2^32 - 1".into())
    }

    pub(super) fn text(self) -> Result<Arc<String>, String> {
        if let Self::Text(text) = self { Ok(text) } else { Err("expected a string".into()) }
    }

    pub(super) fn truth(&self) -> Result<bool, String> {
        if let Self::Truth(truth) = self { Ok(*truth) } else { Err("expected a test".into()) }
    }

    pub(super) fn compare(&self, other: &Self) -> Result<Ordering, String> {
        Ok(match (self, other) {
            (Self::Small(one), Self::Small(other)) => one.cmp(other),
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
        Ok(match (self.integer(), sign, other.integer()) {
            (Some(base), "^", _) => base.pow(other.count()?).into(),
            (None, "^", _) => Self::Real(num_traits::pow(self.real()?, other.count()? as usize).into()),
            (Some(one), _, Some(other)) => arithmetic(one, sign, other).into(),
            (_, "%", _) => return Err("`%` is only for integers".into()),
            _ => Self::Real(arithmetic(self.real()?, sign, other.real()?).into()),
        })
    }

    fn bits(&self) -> u64 {
        match self {
            Self::Small(integer) => (u64::BITS - integer.unsigned_abs().leading_zeros()).into(),
            Self::Large(integer) => integer.bits(),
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
