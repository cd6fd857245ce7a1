//! Times the tuned turret kernel against the plain simulation, side by side, and prints the ratio.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use gavel_solver::{Problem, Task, TurretGame};

const TURNS: u32 = 1000;
const GAMES: usize = 200;
const ROUNDS: usize = 9;

fn main() {
    println!("10x10 boards that last {TURNS} turns; {GAMES} games, median of {ROUNDS} interleaved rounds");
    println!("{:<14}{:>16}{:>16}{:>8}", "wrecks", "plain, ns/turn", "tuned, ns/turn", "ratio");
    for wrecks in [0, 15, 30] {
        let games = long_games(wrecks);
        assert!(games.iter().all(|game| game.play() == game.play_plain()));
        let (plain, tuned): (Vec<_>, Vec<_>) =
            (0..ROUNDS).map(|_| (time(&games, TurretGame::play_plain), time(&games, TurretGame::play))).unzip();
        let (plain, tuned) = (median(plain), median(tuned));
        println!("{:<14}{plain:>16.0}{tuned:>16.0}{:>8.1}", format!("{wrecks}%"), plain / tuned);
    }
}

/// Seeded boards with about `wrecks` percent of wrecks, on which the last turn is played.
fn long_games(wrecks: u8) -> Vec<TurretGame> {
    let mut random = fastrand::Rng::with_seed(wrecks.into());
    let boards = std::iter::repeat_with(|| {
        let mut input = format!("10 10 {TURNS}\n");
        for cell in 1..=100 {
            let power = if random.u8(..100) < wrecks { 0 } else { random.u16(1..=5000) };
            write!(input, "{power}{}", if cell % 10 == 0 { '\n' } else { ' ' }).unwrap();
        }
        input
    });
    let lasting = boards.filter(|input| lasts(input)).take(GAMES);
    lasting.map(|input| TurretGame::parse(input.as_bytes()).unwrap()).collect()
}

fn lasts(input: &str) -> bool {
    let last_turn = Task::Explain(Some(TURNS as u16..=TURNS as u16));
    let mut story = Vec::new();
    Problem::named("turret").unwrap().run(&last_turn, input.as_bytes(), &mut story).unwrap();
    story.starts_with(b"turn")
}

/// Nanoseconds a turn, set-up included.
fn time(games: &[TurretGame], play: fn(&TurretGame) -> i32) -> f64 {
    let start = Instant::now();
    for game in games {
        black_box(play(black_box(game)));
    }
    start.elapsed().as_nanos() as f64 / games.len() as f64 / f64::from(TURNS)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
