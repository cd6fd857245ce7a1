//! Finding out a checker that accepts anything, as one of another convention does, before it is believed.

use std::sync::atomic::Ordering;

use super::OutputChecker;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::build::Role;
use crate::model::{CaseData, HelperFailure, HelperFault, Judgement, Reason, Verdict};

/// No problem allows both of these in place of every number.
const WRONG_NUMBERS: [&str; 2] = ["987654321", "-987654320"];
/// Of a longer output, only the beginning is made into rubbish.
const LONGEST: usize = 1 << 20;

impl OutputChecker<'_> {
    /// [`Self::check`], but a checker that has rejected nothing yet has to reject rubbish before its AC counts.
    pub(super) fn check_warily(&mut self, data: &CaseData, output: &Blob) -> Result<Judgement> {
        let judgement = self.check(data, output)?;
        let (tools, Some(checker), Some(answer)) = (self.tools, &self.tools.checker, &data.answer) else {
            return Ok(judgement);
        };
        // In the first of several passes, any output may do.
        if tools.is_checker_believed.load(Ordering::Relaxed) || tools.problem.passes.is_some() {
            return Ok(judgement);
        }
        if !judgement.verdict.is_accepted() || output.is_same_as(answer) {
            return Ok(judgement);
        }
        let shape = Some(output).filter(|output| !output.is_blank()).unwrap_or(answer);
        let shape = shape.slice(0, LONGEST).context("read an output")?;
        for number in WRONG_NUMBERS {
            let verdict = self.check(data, &rubbish(&String::from_utf8_lossy(&shape), number))?;
            if !verdict.verdict.is_accepted() || verdict.score != judgement.score {
                tools.is_checker_believed.store(true, Ordering::Relaxed);
                return Ok(judgement);
            }
        }
        let failure = HelperFailure::new(Role::Checker, checker.name(), HelperFault::AcceptsRubbish);
        Ok(Judgement::new(Verdict::JuryError, Reason::Helper(failure)))
    }
}

/// A text of the same shape, so that a checker can read it, with every word replaced.
fn rubbish(shape: &str, number: &str) -> Blob {
    let word = |word: &str| if word.parse::<f64>().is_ok() { number } else { "rubbish" };
    let lines = shape.lines().map(|line| line.split_whitespace().map(word).collect::<Vec<_>>().join(" ") + "\n");
    let text: String = lines.collect();
    if text.trim().is_empty() { number.into() } else { text.as_str().into() }
}
