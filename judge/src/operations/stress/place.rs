//! The line at which a program crashes, spends its time, or differs from its twin.

use std::time::Duration;

use super::{FailureReport, Stress};
use crate::base::error::Result;
use crate::build::text_of;
use crate::explain::edit::hot_line;
use crate::explain::mutants::Subject;
use crate::model::{QuotedLine, Reason, SourceLine};
use crate::search::Counterexample;

/// On so small an input, a program that is still running after a moment is in the loop that it will stay in.
const SMALL_INPUT: u64 = 4096;
const A_MOMENT: Duration = Duration::from_millis(400);

impl Stress<'_> {
    pub(super) fn place_of(&self, report: &FailureReport) -> Result<Option<QuotedLine>> {
        let (found, source) = (&report.counterexample, self.search.submission.files.first());
        if let Some((line, file)) = report.cause.as_ref().and_then(|cause| cause.line).zip(source) {
            return Ok(self.quoted(&SourceLine { file: file.clone(), line: line as u32 }));
        }
        match &found.judgement.reason {
            Some(Reason::Crash(crash)) => Ok(crash.place.as_ref().and_then(|place| self.quoted(place))),
            // It would take another build of each.
            _ if self.is_one_of_many && !self.options.is_for_students => Ok(None),
            Some(Reason::OutOfTime(limit)) => {
                self.hot_place(found, if found.data.input.len() <= SMALL_INPUT { A_MOMENT } else { *limit })
            }
            Some(Reason::OutOfMemory(_) | Reason::TooMuchOutput(_)) => self.hot_place(found, A_MOMENT),
            _ => Ok(None),
        }
    }

    /// Only the program's own files are read, whatever its stderr names.
    fn quoted(&self, SourceLine { file, line }: &SourceLine) -> Option<QuotedLine> {
        let own = self.search.submission.files.iter().find(|own| *own == file)?;
        let text = text_of(own).lines().nth((*line as usize).checked_sub(1)?)?.to_owned();
        Some(QuotedLine { file: file.clone(), line: *line as usize, text })
    }

    fn hot_place(&self, found: &Counterexample, time: Duration) -> Result<Option<QuotedLine>> {
        let Ok(subject) = Subject::of(self.search.tools, self.source, self.search.submission)? else { return Ok(None) };
        let Some((counts, _)) = subject.count(&found.data, time)? else { return Ok(None) };
        Ok(hot_line(&subject.tree, &counts).map(|line| subject.quoted(line)))
    }
}
