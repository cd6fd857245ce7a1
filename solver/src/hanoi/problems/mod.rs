//! The seven problems: for each, its input, its answer, its explanation and its known mistakes.

mod adjacent;
mod count;
mod disk;
mod distance;
mod moves;
mod path;
mod pegs;

use std::ops::RangeInclusive;

pub(crate) use adjacent::Adjacent;
pub(crate) use count::Count;
pub(crate) use disk::Disk;
pub(crate) use distance::Distance;
pub(crate) use moves::Moves;
pub(crate) use path::Path;
pub(crate) use pegs::Pegs;

use crate::Error;
use crate::input::Reader;

/// Reads an input that is only `N`.
fn read_disks(reader: &mut Reader, max_disks: u16) -> Result<usize, Error> {
    Ok(reader.line(1, "N")?.number(0, "N", 1..=max_disks)?.into())
}

/// The last few sizes up to `disks`, for which an explanation works a recurrence through.
fn last_sizes(disks: usize) -> RangeInclusive<usize> {
    disks.saturating_sub(3).max(1)..=disks
}
