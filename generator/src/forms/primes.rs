//! Prime numbers: the small ones are listed, and the rest are tested.

use std::sync::OnceLock;

/// Each sieve is made when it is first needed.
const SIEVE_LIMITS: [usize; 3] = [1 << 12, 1 << 20, 1 << 24];

/// The primes from `lo` to `hi`, if they are few enough to list.
pub(crate) fn between(lo: i64, hi: i64) -> Option<&'static [u32]> {
    static SIEVES: [OnceLock<Vec<u32>>; SIEVE_LIMITS.len()] = [const { OnceLock::new() }; SIEVE_LIMITS.len()];
    let size = SIEVE_LIMITS.iter().position(|&limit| hi < limit as i64)?;
    let list = || primal_sieve::Primes::all().take_while(|&prime| prime < SIEVE_LIMITS[size]).map(|prime| prime as u32);
    let all = SIEVES[size].get_or_init(|| list().collect());
    let kept = &all[..all.partition_point(|&prime| i64::from(prime) <= hi)];
    Some(&kept[kept.partition_point(|&prime| i64::from(prime) < lo)..])
}

pub(crate) fn is_prime(number: i64) -> bool {
    u64::try_from(number).is_ok_and(|number| machine_prime::is_prime(number))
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
