//! The problem's own judgement: its reference, its checker or its interactor. Every input meets this one first.

use super::Oracle;

pub(crate) const REFERENCE: Oracle = Oracle {
    name: "reference",
    phrase: "a fresh case",
    share: 0,
    programs: |_| None,
    answer: |_, input, ask| ask(input),
};
