//! Every random draw, made from ChaCha8's raw words so that no library upgrade changes a case.
//!
//! Released editions depend on each method here, so add methods and change none.

use foldhash::{HashSet, HashSetExt};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};

use crate::walk::Bounds;

pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    pub(crate) fn new(seed: u64, index: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(index);
        Rng(stream)
    }

    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..=most`, by Lemire's multiply and reject.
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        let Some(count) = most.checked_add(1) else {
            return self.word();
        };
        loop {
            let product = u128::from(self.word()) * u128::from(count);
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// In `0..=most`, with each number of binary digits as likely as any other.
    pub(crate) fn any_scale(&mut self, most: u64) -> u64 {
        match self.up_to((u64::BITS - most.leading_zeros()).into()) {
            0 => 0,
            digits => {
                let least = 1 << (digits - 1);
                least + self.up_to((least - 1).min(most - least))
            }
        }
    }

    pub(crate) fn within(&mut self, bounds: Bounds) -> i64 {
        bounds.lo.wrapping_add_unsigned(self.up_to(bounds.width()))
    }

    /// Uniform in `0..count`; 0 if there is nothing to choose from.
    pub(crate) fn index(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    pub(crate) fn percent(&mut self, chance: u64) -> bool {
        self.up_to(99) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    pub(crate) fn weighted<T: Copy>(&mut self, choices: &[(u64, T)]) -> T {
        let mut ticket = self.up_to(choices.iter().map(|(weight, _)| weight).sum::<u64>() - 1);
        let mut at = 0;
        while ticket >= choices[at].0 {
            ticket -= choices[at].0;
            at += 1;
        }
        choices[at].1
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub(crate) fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }

    /// `count` different values in random order; `bounds` must hold that many.
    pub(crate) fn distinct(&mut self, bounds: Bounds, count: usize) -> Vec<i64> {
        if bounds.width() / 4 < count as u64 {
            let mut all: Vec<_> = (bounds.lo..=bounds.hi).collect();
            self.shuffle(&mut all);
            all.truncate(count);
            return all;
        }
        let mut seen = HashSet::with_capacity(count);
        std::iter::repeat_with(|| self.within(bounds)).filter(|&value| seen.insert(value)).take(count).collect()
    }
}
