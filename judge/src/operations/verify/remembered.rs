//! The results of submissions, as they are kept from one `verify` to the next.

use std::collections::HashMap;

use super::Verifier;
use crate::check::{Key, Remembered};
use crate::model::{Case, CaseResult, RunResult};
use crate::operations::suite::Submission;

impl Verifier<'_> {
    fn key_of(&self, submission: &Submission, case: &Case) -> Option<Key> {
        self.memo.key(self.tools, [submission.program()?], case, submission.limits(self.tools.problem))
    }

    pub(super) fn recall(&self, submission: &Submission) -> HashMap<String, CaseResult> {
        let known = |case: &Case| self.memo.recall::<Remembered>(self.key_of(submission, case))?.result(case);
        self.suite.cases.iter().filter_map(known).map(|result| (result.name.clone(), result)).collect()
    }

    /// A submission that is not `as_expected` runs again the next time, so that no failed check rests on an old run.
    pub(super) fn remember(&self, submission: &Submission, run: &RunResult, as_expected: bool) {
        let results: HashMap<&str, &CaseResult> = run.cases.iter().map(|result| (&*result.name, result)).collect();
        for case in &self.suite.cases {
            match results.get(&*case.name).copied().filter(|_| as_expected).and_then(Remembered::of) {
                Some(result) => self.memo.keep(self.key_of(submission, case), &result),
                None => self.memo.forget(self.key_of(submission, case)),
            }
        }
    }
}
