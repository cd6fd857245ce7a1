//! The result of one case, as it is kept from one call to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::units::ByteSize;
use crate::model::{Case, CaseResult, Judgement, Reason, Verdict};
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
pub(crate) struct Remembered {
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
    pub(crate) fn of(result: &CaseResult) -> Option<Self> {
        let is_steady = !result.borderline && !matches!(result.reason, Some(Reason::Idle(_)));
        let verdict = VERDICTS.iter().position(|verdict| *verdict == result.verdict).filter(|_| is_steady)?;
        let (Usage { cpu, wall, memory }, message) = (result.usage, result.reason.as_ref().map(ToString::to_string));
        Some(Self { verdict, message, score: result.score, cpu, wall, memory_bytes: memory.bytes() })
    }

    pub(crate) fn result(self, case: &Case) -> Option<CaseResult> {
        let usage = Usage { cpu: self.cpu, wall: self.wall, memory: ByteSize::new(self.memory_bytes) };
        let judgement = Judgement {
            usage,
            score: self.score,
            ..Judgement::new(*VERDICTS.get(self.verdict)?, self.message.map(Reason::Message))
        };
        Some(CaseResult::on(case, &judgement))
    }
}
