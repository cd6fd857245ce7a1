//! Judging an output, however it was come by: by comparison, or by the problem's checker.

use std::sync::Arc;

use super::excerpt::{self, Excerpt};
use super::protocol::Referee;
use super::{Excerpts, Judgement, Task, Verdict, compare};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::problem::{Comparison, Terms};

/// One thread's way to judge outputs.
pub(crate) struct Assessor {
    pub(super) checker: Option<Referee>,
    pub(super) comparison: Comparison,
    pub(super) comparison_is_fixed: bool,
    /// For a task that has none of its own.
    pub(super) terms: Arc<Terms>,
}

impl Assessor {
    pub(crate) fn assess(&mut self, task: &Task, output: &Blob) -> Result<Judgement> {
        let terms = task.terms.as_ref().unwrap_or(&self.terms);
        let comparison = terms.comparison.filter(|_| !self.comparison_is_fixed).unwrap_or(self.comparison);
        let judgement = match (&task.answer, &mut self.checker) {
            (None, _) => Judgement::default(),
            (Some(answer), None) => compare::compare(answer, output, comparison)
                .and_then(|finding| excerpt::judgement(finding, answer, output))
                .or_fault("compare an output")?,
            (Some(answer), Some(checker)) => {
                let mut ruling = checker.check(&task.input, answer, output, terms)?;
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
