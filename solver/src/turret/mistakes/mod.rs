//! The known mistakes of turret: each is the statement's rules with an entry or two replaced.

mod boost;
mod damage;
mod edges;
mod ending;
mod laser;
mod repair;
mod roles;
mod shell;
mod tiebreaks;

use super::rules::Rules;
use crate::puzzle::Known;

type Table = &'static [Known<Rules>];

/// Every known mistake, roughly in the order of the rules that they break.
pub(super) fn all() -> impl Iterator<Item = &'static Known<Rules>> {
    [
        ending::MISTAKES,
        roles::MISTAKES,
        tiebreaks::MISTAKES,
        boost::MISTAKES,
        laser::MISTAKES,
        shell::MISTAKES,
        edges::MISTAKES,
        damage::MISTAKES,
        repair::MISTAKES,
    ]
    .into_iter()
    .flatten()
}
