//! Judging an output, however it was come by: by comparison, or by the problem's checker.

use super::excerpt::{self, Excerpt};
use super::protocol::Referee;
use super::{Excerpts, Judgement, Task, Verdict, compare};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::problem::Comparison;

/// One thread's way to judge outputs.
pub(crate) struct Assessor {
    pub(super) checker: Option<Referee>,
    pub(super) comparison: Comparison,
}

impl Assessor {
    pub(crate) fn assess(&mut self, task: &Task, output: &Blob) -> Result<Judgement> {
        let judgement = match (&task.answer, &mut self.checker) {
            (None, _) => Judgement::default(),
            (Some(answer), None) => compare::compare(answer, output, self.comparison)
                .and_then(|finding| excerpt::judgement(finding, answer, output))
                .or_fault("compare an output")?,
            (Some(answer), Some(checker)) => {
                let mut ruling = checker.check(&task.input, answer, output)?;
                if ruling.verdict == Verdict::WrongAnswer {
                    let start = |text| Excerpt::start_of(text).or_fault("read an output");
                    ruling.excerpts = Some(Excerpts { expected: start(answer)?, actual: start(output)? });
                }
                ruling
            }
        };
        Ok(Judgement { output: output.clone(), ..judgement })
    }
}
