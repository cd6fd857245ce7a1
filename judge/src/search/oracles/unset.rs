//! A twin whose unset variables hold rubbish. A program that sets them before it uses them prints the same.

use super::twin::Twin;
use super::{Oracle, Prepared, REFERENCE};
use crate::explain::edit::twins::{self, Task};

pub(crate) const UNSET: Oracle = Oracle {
    name: "unset",
    share: 4,
    doubts_passes: true,
    prepare: |search| {
        let tree = search.builds?.tree().filter(|_| search.compares_outputs())?;
        let sites = twins::sites(&tree, twins::UNSET, &Task::default());
        let in_general = "its unset variables start with other rubbish in them";
        let twin = Twin { tree, sites, labels: ["then", "as it is"], is_right: false, in_general };
        Some(Prepared { twin: Some(twin.build(search, &twin.sites)?), ..Prepared::with(twin) })
    },
    ..REFERENCE
};
