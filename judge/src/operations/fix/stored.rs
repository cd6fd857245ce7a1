//! All the problem's stored cases, whichever of them the search keeps to. No edit may break one that passed.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::base::error::Result;
use crate::base::parallel;
use crate::build::Program;
use crate::check::CaseRunner;
use crate::model::{Case, CaseData, Problem, Verdict};
use crate::search::Search;

pub(super) struct StoredCase {
    pub case: Case,
    /// Whether the search keeps to it, so that an edit has to pass it even if the program does not.
    pub is_chosen: bool,
    /// Whether the program passes it, once that has been asked.
    passed: OnceLock<bool>,
}

impl StoredCase {
    pub(super) fn all(problem: &Problem, chosen: &[Case]) -> Result<Vec<Self>> {
        let chosen: HashSet<&String> = chosen.iter().map(|case| &case.name).collect();
        let all = Problem { chosen_subtask: None, ..problem.clone() }.stored_inputs()?;
        let stored = |case: Case| Self { is_chosen: chosen.contains(&case.name), case, passed: OnceLock::new() };
        Ok(all.into_iter().filter(|case| !problem.lacks_answer(case)).map(stored).collect())
    }

    fn passed(&self, problem: &Problem, original: &mut CaseRunner<'_>) -> Result<bool> {
        if let Some(&passed) = self.passed.get() {
            return Ok(passed);
        }
        let is_readable = problem.load_case(&self.case).is_ok();
        let passed = is_readable && original.judge_stored(&self.case)?.1.verdict.is_accepted();
        Ok(*self.passed.get_or_init(|| passed))
    }
}

/// The first of `cases` that `edited` breaks, or that `accepts` does not. That is told of every other case that is run.
pub(super) fn first_failure(
    search: &Search<'_>,
    edited: &Program,
    cases: &[&StoredCase],
    mut accepts: impl FnMut(&CaseData, Verdict) -> Result<bool> + Send,
) -> Result<Option<CaseData>> {
    let (tools, mut failure) = (search.tools, None);
    let judge = |[original, edited]: &mut [CaseRunner<'_>; 2], stored: &&StoredCase| {
        if !stored.is_chosen && !stored.passed(tools.problem, original)? {
            return Ok(None);
        }
        let (data, judgement) = edited.judge_stored(&stored.case)?;
        let is_broken = !judgement.verdict.is_accepted() && stored.passed(tools.problem, original)?;
        Ok(Some((data, judgement.verdict, is_broken)))
    };
    let runners = || [search.submission, edited].map(|program| CaseRunner::new(tools, program));
    parallel::in_order(tools.context.jobs, cases.iter(), runners, judge, |run| match run {
        Some((data, verdict, is_broken)) if is_broken || !accepts(&data, verdict)? => {
            failure = Some(data);
            Ok(ControlFlow::Break(()))
        }
        _ => Ok(ControlFlow::Continue(())),
    })?;
    Ok(failure)
}
