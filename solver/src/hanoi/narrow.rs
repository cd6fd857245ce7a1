//! What becomes of an exact answer in a type that is too narrow for it.

use num_bigint::BigUint;

/// The value after arithmetic that wraps at 64 bits.
pub(super) fn unsigned_64(exact: &BigUint) -> u64 {
    exact.iter_u64_digits().next().unwrap_or(0)
}

pub(super) fn signed_64(exact: &BigUint) -> i64 {
    unsigned_64(exact) as i64
}

pub(super) fn signed_32(exact: &BigUint) -> i32 {
    unsigned_64(exact) as i32
}

/// The nearest double, or infinity.
pub(super) fn double(exact: &BigUint) -> f64 {
    exact.to_string().parse().unwrap_or(f64::INFINITY)
}
