//! The tuned simulation. It gives the same boards as the plain one in `rules`, which defines them.

mod ranking;
mod torus;

use super::board::{AROUND, Board, Cell};
use ranking::Ranking;
use torus::{Place, Torus};

/// A game in play.
pub(super) struct Kernel {
    ranking: Ranking,
    torus: Torus,
    boost: i32,
}

impl Kernel {
    /// Plays up to `turns` turns on a board on which none has been played.
    pub(super) fn play(board: &Board, turns: u16) -> Self {
        let mut kernel = Self { ranking: Ranking::new(board), torus: Torus::new(board), boost: board.boost() };
        for _ in 0..turns {
            if !kernel.torus.has_two_standing() {
                break;
            }
            kernel.play_turn(board);
        }
        kernel
    }

    /// The power in each cell, in reading order.
    pub(super) fn powers(&self) -> impl Iterator<Item = i32> {
        self.torus.places().map(|place| if self.torus.stands(place) { self.ranking.power(place) } else { 0 })
    }

    fn play_turn(&mut self, board: &Board) {
        let (attacker, target) = self.ranking.weakest_and_strongest();
        let power = self.ranking.power(attacker) + self.boost;
        self.ranking.begin_turn(attacker, power);

        if let Some(distance) = self.torus.search(attacker, target) {
            let mut place = attacker;
            for left in (1..distance).rev() {
                place = self.torus.step_towards_target(place, left);
                self.hit(place, power / 2);
            }
        } else {
            let centre = Cell { row: target / board.columns, column: target % board.columns };
            for step in AROUND {
                let place = torus::place(board, board.step(centre, step));
                if place != attacker && self.torus.stands(place) {
                    self.hit(place, power / 2);
                }
            }
        }
        self.hit(target, power);
    }

    fn hit(&mut self, place: Place, amount: i32) {
        if !self.ranking.survives(place, amount) {
            self.torus.wreck(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::TurretGame;
    use crate::turret::rules::STATEMENT;

    /// Boards of any density, whose powers lie in a band: narrow ones make ties.
    fn games() -> impl Strategy<Value = TurretGame> {
        let band = prop_oneof![Just(1..=3u16), Just(1..=60), Just(200..=210), Just(1..=5000), Just(4999..=5000)];
        let turns = prop_oneof![3 => 1..=40u16, 1 => 1..=1000u16, 1 => Just(1000)];
        (4..=10usize, 4..=10usize, 0..=9u32, band, turns).prop_flat_map(|(rows, columns, wrecks, band, turns)| {
            let power = (0..10u32, band).prop_map(move |(roll, power)| if roll < wrecks { 0 } else { power });
            prop::collection::vec(power, rows * columns)
                .prop_map(move |powers| TurretGame { board: Board::new(columns, &powers), turns })
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn ends_with_the_same_board_as_the_plain_simulation(game in games()) {
            let plain = game.play_by(&STATEMENT);
            let expected: Vec<_> = plain.cells().map(|cell| plain[cell].power).collect();
            let powers: Vec<_> = Kernel::play(&game.board, game.turns).powers().collect();
            prop_assert_eq!(powers, expected);
        }
    }
}
