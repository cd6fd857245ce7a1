//! Why a program fails: its known mistake, and the edits that change it.

pub(crate) mod diagnose;
pub(crate) mod edit;
pub(crate) mod mutants;
