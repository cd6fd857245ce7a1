//! Telling a reference that is only too small for some inputs from one that is broken.

use super::extent::Extent;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::{HelperFailure, Occasion};

/// On a larger input, a crash may come of its shape: of the depth of a tree, say.
const LARGEST_SUSPECT: u64 = 256;
const MOST_KEPT: usize = 64;
/// A reference that has answered nothing after so many crashes is not going to.
const MOST_WITHOUT_ANSWER: u64 = 20;

#[derive(Clone, Debug)]
pub(crate) struct ReferenceCrash {
    pub failure: HelperFailure,
    pub input: Blob,
    pub summary: String,
    pub extent: Extent,
}

/// A reference is broken if it crashes on a small input, and answers one that is no smaller in any respect.
#[derive(Debug, Default)]
pub(crate) struct ReferenceCrashes {
    pub count: u64,
    /// The shortest come first.
    crashes: Vec<ReferenceCrash>,
    /// None of them covers another.
    answered: Vec<Extent>,
}

impl ReferenceCrashes {
    pub(super) fn answered(&mut self, extent: &Extent) -> Result<()> {
        if self.answered.iter().any(|other| other.covers(extent)) {
            return Ok(());
        }
        self.answered.retain(|other| !extent.covers(other));
        self.answered.insert(0, extent.clone());
        self.answered.truncate(MOST_KEPT);
        self.crashes.iter().find(|crash| crash.is_within(extent)).map_or(Ok(()), ReferenceCrash::fail)
    }

    pub(super) fn crashed(&mut self, crash: ReferenceCrash) -> Result<()> {
        if self.answered.iter().any(|extent| crash.is_within(extent)) {
            return crash.fail();
        }
        self.count += 1;
        self.crashes.insert(self.crashes.partition_point(|other| other.input.len() <= crash.input.len()), crash);
        self.crashes.truncate(MOST_KEPT);
        if self.count >= MOST_WITHOUT_ANSWER { self.check_any_answered() } else { Ok(()) }
    }

    pub(crate) fn check_any_answered(&self) -> Result<()> {
        self.shortest().filter(|_| self.answered.is_empty()).map_or(Ok(()), ReferenceCrash::fail)
    }

    pub(crate) fn shortest(&self) -> Option<&ReferenceCrash> {
        self.crashes.first()
    }
}

impl ReferenceCrash {
    fn is_within(&self, answered: &Extent) -> bool {
        self.input.len() <= LARGEST_SUSPECT && answered.covers(&self.extent)
    }

    pub(crate) fn fail(&self) -> Result<()> {
        Err(self.failure.clone().on(Occasion::Input(self.input.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Role;
    use crate::model::HelperFault;

    /// Whether a reference that crashes where `crashes` says is excused, on all N and M up to 9 in a mixed order.
    fn is_excused(crashes: fn(u64, u64) -> bool) -> bool {
        let mut log = ReferenceCrashes::default();
        let mut all = (0..81).map(|number| number * 37 % 81).map(|number| (1 + number / 9, 1 + number % 9));
        let each = all.try_for_each(|(n, m)| {
            let (extent, failure) =
                (Extent(vec![n, m]), HelperFailure::new(Role::Reference, "", HelperFault::TwoScores));
            match crashes(n, m) {
                true => log.crashed(ReferenceCrash { failure, input: Blob::default(), summary: String::new(), extent }),
                false => log.answered(&extent),
            }
        });
        each.and_then(|()| log.check_any_answered()).is_ok()
    }

    #[test]
    fn a_reference_that_crashes_only_on_larger_inputs_is_excused() {
        assert!(is_excused(|n, _| n > 5) && is_excused(|n, m| n * m > 20) && is_excused(|n, m| n + m > 3));
    }

    #[test]
    fn one_that_crashes_below_what_it_answers_or_always_is_not() {
        assert!(!is_excused(|n, m| n == m) && !is_excused(|n, _| n == 1) && !is_excused(|_, _| true));
    }
}
