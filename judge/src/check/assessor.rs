//! Judging an output, however it was come by: by comparison, or by the problem's checker.

use std::io;
use std::sync::Arc;

use super::compare::{Finding, compare};
use super::excerpt::{Excerpt, Mismatch};
use super::protocol::Referee;
use super::{Excerpts, Judgement, Task, Verdict};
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
            (Some(answer), None) => by_comparison(answer, output, comparison).or_fault("compare an output")?,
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

fn by_comparison(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<Judgement> {
    let finding = compare(answer, output, comparison)?;
    Ok(match (Mismatch::of(&finding, answer, output)?, finding) {
        (Some(Mismatch { message, excerpts }), _) => {
            Judgement { excerpts: Some(excerpts), ..Judgement::new(Verdict::WrongAnswer, message) }
        }
        (None, Finding::SameWords(at)) => {
            let note = format!(
                "the words are right, but the lines break differently from line {} on; some judges mind that",
                at.actual.line
            );
            Judgement { notes: vec![note], ..Judgement::default() }
        }
        (None, _) => Judgement::default(),
    })
}
