//! The Tower of Hanoi: positions, moves and shortest routes, and seven problems about them.

mod checker;
mod narrow;
mod notation;
mod picture;
mod position;
mod problems;
mod route;
mod trace;

pub use checker::{Check, check_hanoi_path};
pub(crate) use notation::case_between;
pub(crate) use problems::{Adjacent, Count, Disk, Distance, Moves, Path, Pegs};

/// The most disks in a problem whose answer is a number.
const MAX_DISKS: u16 = 1000;
