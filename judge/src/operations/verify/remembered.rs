//! The results of submissions, as they are kept from one `verify` to the next.

use std::collections::HashMap;

use super::Verifier;
use crate::check::Remembered;
use crate::model::{CaseResult, RunResult};
use crate::operations::suite::Submission;

impl Verifier<'_> {
    /// A submission that is not `as_expected` runs again the next time, so that no failed check rests on an old run.
    pub(super) fn remember(&self, submission: &Submission, run: &RunResult, as_expected: bool) {
        let results: HashMap<&str, &CaseResult> = run.cases.iter().map(|result| (&*result.name, result)).collect();
        for case in &self.suite.cases {
            let key = submission.key(self.tools, self.memo, case);
            match results.get(&*case.name).copied().filter(|_| as_expected).and_then(Remembered::of) {
                Some(result) => self.memo.keep(key, &result),
                None => self.memo.forget(key),
            }
        }
    }
}
