//! A second run on the same input.

use super::{Cause, Oracle, Prepared, REFERENCE, Rule};
use crate::base::error::Result;
use crate::search::{Counterexample, Search};

pub(crate) const AGAIN: Oracle = Oracle {
    name: "again",
    share: 3,
    prepare: |search| search.compares_outputs().then(|| Prepared::with(SameOutput)),
    ..REFERENCE
};

pub(in crate::search) struct SameOutput;

impl Rule for SameOutput {
    fn cause(&self, _: &Search<'_>, _: &Counterexample) -> Result<Cause> {
        let words = "it prints something else when it runs again on this input".to_owned();
        Ok(Cause { words, labels: Some(["once", "then"]), ..Cause::default() })
    }
}
