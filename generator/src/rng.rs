//! Short names for the draws of `rand`. Changing what one of them takes from the stream changes every case.

use foldhash::{HashSet, HashSetExt};
use rand::seq::{IndexedRandom, SliceRandom, index};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::bounds::Bounds;

pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    pub(crate) fn new(seed: u64, index: u64) -> Rng {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(index);
        Rng(stream)
    }

    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        self.0.random_range(0..=most)
    }

    /// In `0..=most`, with each number of binary digits as likely as any other.
    pub(crate) fn any_scale(&mut self, most: u64) -> u64 {
        match self.0.random_range(0..=u64::BITS - most.leading_zeros()) {
            0 => 0,
            digits => self.0.random_range(1 << (digits - 1)..=most.min(u64::MAX >> (u64::BITS - digits))),
        }
    }

    pub(crate) fn within(&mut self, bounds: Bounds) -> i64 {
        bounds.lo.wrapping_add_unsigned(self.up_to(bounds.width()))
    }

    /// In `0..count`; 0 if there is nothing to choose from.
    pub(crate) fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1))
    }

    pub(crate) fn percent(&mut self, chance: u64) -> bool {
        self.0.random_ratio(chance.min(100) as u32, 100)
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).expect("there is a choice")
    }

    pub(crate) fn weighted<T: Copy>(&mut self, choices: &[(u64, T)]) -> T {
        choices.choose_weighted(&mut self.0, |(weight, _)| *weight).expect("some choice has a weight").1
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub(crate) fn permutation(&mut self, count: usize) -> Vec<usize> {
        index::sample(&mut self.0, count, count).into_vec()
    }

    /// `count` different values in random order, or all that `bounds` has.
    pub(crate) fn distinct(&mut self, bounds: Bounds, count: usize) -> Vec<i64> {
        if bounds.width() / 4 < count as u64 {
            let all = (bounds.lo..=bounds.hi).count();
            let places = index::sample(&mut self.0, all, count.min(all));
            return places.into_iter().map(|place| bounds.lo + place as i64).collect();
        }
        // `sample` cannot take every range of 64 bits.
        let mut seen = HashSet::with_capacity(count);
        std::iter::repeat_with(|| self.within(bounds)).filter(|&value| seen.insert(value)).take(count).collect()
    }
}
