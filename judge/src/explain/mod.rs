//! Why a program fails: when it does, its known mistake, and the edits that change it.

pub(crate) mod condition;
pub(crate) mod diagnose;
pub(crate) mod edit;
pub(crate) mod mutants;
