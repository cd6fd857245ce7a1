//! Keeps each turret as one number, so that the weakest and the strongest are a minimum and a maximum.
//!
//! A key holds the power above the tie-breaks. Repair is lazy: a key counts power from a floor
//! that sinks by 1 each turn, so only the turrets that are *not* repaired need touching.

use super::torus::{self, PLACES, Place};
use crate::turret::board::Board;
use crate::turret::rules::{Strength, strength};

/// All three tie-breaks fit in one rank. Turrets that never attacked take the ranks from
/// `FIRST_RANK` up, by position, and the attacker of turn t takes `FIRST_RANK - t`.
const RANK_BITS: u32 = 11;
const RANKS: usize = 1 << RANK_BITS;
const FIRST_RANK: u32 = 1024;

/// Keys are stored as the floats with the same bits. Positive floats order as their bits do,
/// every processor has a vector minimum for them, and a NaN drops out of minimum and maximum alike.
const WRECK: f32 = f32::NAN;
/// Makes every key a normal positive float. Powers stay under 2^15, far from the bits of a NaN.
const FIRST_FLOOR: i32 = 1 << 16;

/// How many keys are compared side by side.
const LANES: usize = 16;

pub(super) struct Ranking {
    keys: [f32; PLACES],
    /// How many of the keys belong to the board, rounded up to whole lanes.
    used: usize,
    holder_of_rank: [u8; RANKS],
    turn: u32,
}

impl Ranking {
    pub(super) fn new(board: &Board) -> Self {
        let used = (board.rows * board.columns).next_multiple_of(LANES);
        let mut ranking = Self { keys: [WRECK; PLACES], used, holder_of_rank: [0; RANKS], turn: 0 };
        let mut order: Vec<_> = board.standing().collect();
        order.sort_unstable_by_key(|&cell| Strength { power: 0, ..strength(board, cell) });
        for (rank, cell) in (FIRST_RANK..).zip(order) {
            ranking.set(torus::place(board, cell), board[cell].power, rank);
        }
        ranking
    }

    /// The power of a standing turret.
    pub(super) fn power(&self, place: Place) -> i32 {
        (self.keys[place].to_bits() >> RANK_BITS) as i32 - self.floor()
    }

    pub(super) fn weakest_and_strongest(&self) -> (Place, Place) {
        let lesser = |best: f32, key: f32| if key < best { key } else { best };
        let greater = |best: f32, key: f32| if key > best { key } else { best };
        (self.extreme(f32::INFINITY, lesser), self.extreme(0.0, greater))
    }

    /// Repairs everyone, and makes `attacker` the most recent one, with exactly `power`.
    pub(super) fn begin_turn(&mut self, attacker: Place, power: i32) {
        self.turn += 1;
        self.set(attacker, power, FIRST_RANK - self.turn);
    }

    /// Takes `damage` from a turret, along with this turn's repair. Tells whether it still stands.
    pub(super) fn survives(&mut self, place: Place, damage: i32) -> bool {
        let loss = damage + 1;
        let survives = self.power(place) > loss;
        let key = self.keys[place].to_bits() - ((loss as u32) << RANK_BITS);
        self.keys[place] = if survives { f32::from_bits(key) } else { WRECK };
        survives
    }

    fn floor(&self) -> i32 {
        FIRST_FLOOR - self.turn as i32
    }

    fn set(&mut self, place: Place, power: i32, rank: u32) {
        self.keys[place] = f32::from_bits(((power + self.floor()) as u32) << RANK_BITS | rank);
        self.holder_of_rank[rank as usize] = place as u8;
    }

    /// Whose key `pick` prefers to all others.
    fn extreme(&self, worst: f32, pick: impl Fn(f32, f32) -> f32) -> Place {
        let mut best = [worst; LANES];
        for keys in self.keys[..self.used].as_chunks::<LANES>().0 {
            best = std::array::from_fn(|lane| pick(best[lane], keys[lane]));
        }
        let [a, b, c, d] =
            std::array::from_fn(|lane| pick(pick(best[lane], best[lane + 4]), pick(best[lane + 8], best[lane + 12])));
        let key = pick(pick(a, c), pick(b, d));
        self.holder_of_rank[key.to_bits() as usize % RANKS].into()
    }
}
