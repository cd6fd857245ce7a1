//! The problem's own judgement: its reference, its checker or its interactor. Every input meets this one first.

use super::Oracle;

pub(crate) const REFERENCE: Oracle = Oracle {
    name: "reference",
    phrase: "a fresh case",
    share: 0,
    long_every: 8,
    doubts_passes: false,
    prepare: |_| None,
};
