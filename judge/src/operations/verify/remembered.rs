//! The results of submissions, as they are kept from one `verify` to the next.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Verifier;
use crate::base::units::ByteSize;
use crate::check::Key;
use crate::model::{Case, CaseResult, Judgement, Reason, RunResult, Verdict};
use crate::operations::suite::Submission;
use crate::sandbox::Usage;

/// JE is not among them, since the next try may go better.
const VERDICTS: [Verdict; 6] = [
    Verdict::Accepted,
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
];

#[derive(Serialize, Deserialize)]
struct Remembered {
    /// Its place in [`VERDICTS`].
    verdict: usize,
    message: Option<String>,
    score: Option<f64>,
    cpu: Duration,
    wall: Duration,
    memory_bytes: u64,
}

impl Remembered {
    /// Nothing is kept of a run whose verdict may be owed to a busy machine.
    fn of(result: &CaseResult) -> Option<Self> {
        let is_steady = !result.borderline && !matches!(result.reason, Some(Reason::Idle(_)));
        let verdict = VERDICTS.iter().position(|verdict| *verdict == result.verdict).filter(|_| is_steady)?;
        let (Usage { cpu, wall, memory }, message) = (result.usage, result.reason.as_ref().map(ToString::to_string));
        Some(Self { verdict, message, score: result.score, cpu, wall, memory_bytes: memory.bytes() })
    }

    fn result(self, case: &Case) -> Option<CaseResult> {
        let usage = Usage { cpu: self.cpu, wall: self.wall, memory: ByteSize::new(self.memory_bytes) };
        let judgement = Judgement {
            usage,
            score: self.score,
            ..Judgement::new(*VERDICTS.get(self.verdict)?, self.message.map(Reason::Message))
        };
        Some(CaseResult::on(case, &judgement))
    }
}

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
