//! The puzzles that come with Gavel: their answers, their explanations, and the ways
//! in which people get them wrong.
//!
//! ```
//! use gavel_solver::{Problem, Task};
//!
//! let turret = Problem::named("turret")?;
//! let mut answer = Vec::new();
//! turret.run(&Task::Answer, b"4 4 1\n0 1 4 4\n8 0 10 13\n8 0 11 26\n0 0 0 0\n", &mut answer)?;
//! assert_eq!(answer, b"17\n");
//! # Ok::<(), gavel_solver::Error>(())
//! ```

mod error;
mod hanoi;
mod input;
mod problem;
mod puzzle;
mod svg;
mod turret;
mod words;

pub use error::Error;
pub use hanoi::{Check, check_hanoi_path};
pub use input::INPUT_LIMIT;
pub use problem::{Problem, Task};
pub use puzzle::Mistake;
pub use turret::TurretGame;
