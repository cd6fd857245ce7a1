//! Prime numbers: a sieve for the small ones, and the Miller-Rabin test for the rest.

use std::sync::OnceLock;

/// Each sieve is made when it is first needed.
const SIEVE_LIMITS: [usize; 3] = [1 << 12, 1 << 20, 1 << 24];

/// The primes from `lo` to `hi`, if they are few enough to list.
pub(crate) fn between(lo: i64, hi: i64) -> Option<&'static [u32]> {
    static SIEVES: [OnceLock<Vec<u32>>; SIEVE_LIMITS.len()] = [const { OnceLock::new() }; SIEVE_LIMITS.len()];
    let size = SIEVE_LIMITS.iter().position(|&limit| hi < limit as i64)?;
    let all = SIEVES[size].get_or_init(|| sieve(SIEVE_LIMITS[size]));
    let kept = &all[..all.partition_point(|&prime| i64::from(prime) <= hi)];
    Some(&kept[kept.partition_point(|&prime| i64::from(prime) < lo)..])
}

fn sieve(limit: usize) -> Vec<u32> {
    let mut is_struck = vec![false; limit / 2];
    let mut primes = vec![2];
    for odd in (3..limit).step_by(2) {
        if !is_struck[odd / 2] {
            primes.push(odd as u32);
            (odd.saturating_mul(odd) / 2..limit / 2).step_by(odd).for_each(|half| is_struck[half] = true);
        }
    }
    primes
}

pub(crate) fn is_prime(number: i64) -> bool {
    const SMALL: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u64::try_from(number) else { return false };
    if let Some(factor) = SMALL.into_iter().find(|factor| number % factor == 0) {
        return number == factor;
    }
    // These bases leave no composite in their range: Jaeschke's, and Sinclair's for 64 bits.
    let bases: &[u64] =
        if number < 4_759_123_141 { &[2, 7, 61] } else { &[2, 325, 9_375, 28_178, 450_775, 9_780_504, 1_795_265_022] };
    let modulus = Montgomery::new(number);
    bases.iter().all(|&base| base % number == 0 || modulus.passes(base))
}

/// Arithmetic modulo an odd number below 2^63, with no division in a product.
struct Montgomery {
    modulus: u64,
    inverse: u64,
}

impl Montgomery {
    fn new(modulus: u64) -> Self {
        // Each of Newton's steps doubles the number of right bits.
        let step = |inverse: u64, _| inverse.wrapping_mul(2_u64.wrapping_sub(modulus.wrapping_mul(inverse)));
        Self { modulus, inverse: (0..5).fold(modulus, step) }
    }

    fn form_of(&self, value: u64) -> u64 {
        ((u128::from(value) << 64) % u128::from(self.modulus)) as u64
    }

    fn times(&self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let surplus = u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        let (high, surplus) = ((product >> 64) as u64, (surplus >> 64) as u64);
        if high < surplus { high + self.modulus - surplus } else { high - surplus }
    }

    /// Whether the modulus is a strong probable prime to `base`.
    fn passes(&self, base: u64) -> bool {
        let (one, twos) = (self.form_of(1), (self.modulus - 1).trailing_zeros());
        let (mut power, mut square, mut exponent) = (one, self.form_of(base), (self.modulus - 1) >> twos);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.times(power, square);
            }
            (square, exponent) = (self.times(square, square), exponent >> 1);
        }
        let squares = std::iter::successors(Some(power), |&power| Some(self.times(power, power)));
        power == one || squares.take(twos as usize).any(|power| power == self.modulus - one)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_and_the_sieve_find_the_78498_primes_below_a_million() {
        let tested: Vec<_> = (-5..1_000_000).filter(|&number| is_prime(number)).map(|prime| prime as u32).collect();
        assert_eq!((tested.len(), &tested[..]), (78_498, between(-5, 1_000_000).unwrap()));
    }

    #[test]
    fn published_pseudoprimes_fail_and_published_primes_pass() {
        assert!(
            ![3_215_031_751, 4_759_123_141, 341_550_071_728_321, 3_825_123_056_546_413_051].into_iter().any(is_prime)
        );
        assert!([998_244_353, 1_000_000_007, (1 << 61) - 1, i64::MAX - 24].into_iter().all(is_prime));
    }
}
