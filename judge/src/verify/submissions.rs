//! The checks on a problem's own submissions: their verdicts, and the margins around the time limit.

use super::Verifier;
use super::rules::{SubmissionResult, time_factor};
use super::strength::TestedMistake;
use crate::base::error::Result;
use crate::diagnose::mistakes::WrongProgram;
use crate::event::{Activity, Warning};
use crate::model::{CheckResult, Example, ExpectedVerdict, Finding, Problem, RuleScope, Skipped, TimeBound, Verdict};
use crate::suite::{Submission, judge_all};

impl Verifier<'_> {
    /// Returns how the wrong ones did, for the check on strength.
    pub(super) fn check_submissions(&mut self, examples: Vec<Example>) -> Result<Vec<TestedMistake>> {
        let (context, problem) = (self.tools.context, self.tools.problem);
        let (strays, examples): (Vec<_>, Vec<_>) = examples.into_iter().partition(|example| example.rules.is_empty());
        strays.into_iter().for_each(|stray| self.events.warn(Warning::StraySubmission(stray.spec.name)));
        if examples.is_empty() {
            self.report(Finding::Skipped(Skipped::Submissions));
            return Ok(Vec::new());
        }

        self.events.activity(Activity::BuildingSubmissions);
        let specs = examples.iter().map(|example| &example.spec);
        let mut submissions = Submission::build_all(context, problem, specs, &problem.secrets(&self.suite.cases))?;
        for (submission, example) in submissions.iter_mut().zip(&examples) {
            submission.expected = Some(example.expected());
            submission.time_factor = time_factor(problem, example);
            submission.fail_fast = is_decided_by_first_failure(problem, example);
            submission.skips_lost_cases =
                problem.verify_rules.scope == RuleScope::UpToFirstFailure && !example.is_known_mistake();
            submission.known = self.recall(submission);
        }
        let runs = judge_all(self.tools, &submissions, self.suite, self.events)?;
        let results: Vec<_> =
            examples.iter().zip(&runs).map(|(example, run)| SubmissionResult::new(self.tools, example, run)).collect();
        for (submission, result) in submissions.iter().zip(&results) {
            let is_sound = result.breach().is_none() || result.is_right_as_a_whole();
            let is_in_time = result.margin_fault().is_none() || problem.limits.margins.is_advice;
            self.remember(submission, result.run, is_sound && is_in_time);
        }
        self.check_verdicts(&results);
        self.check_margins(&results);

        let wrong = results.iter().zip(&submissions).filter(|(result, _)| result.example.is_known_mistake());
        let tested = wrong.filter_map(|(result, submission)| {
            let mut wrong = WrongProgram::submitted(&result.example.spec, submission.program()?);
            wrong.mistake.name.clone_from(&submission.name);
            Some(TestedMistake { wrong, rejected_by: result.rejections() })
        });
        Ok(tested.collect())
    }

    /// When strengthening, a wrong submission that passes is left for that to deal with.
    fn check_verdicts(&mut self, results: &[SubmissionResult<'_>]) {
        let is_deferred = |result: &&SubmissionResult<'_>| {
            self.options.strengthen
                && result.example.is_known_mistake()
                && result.run.verdict == Some(Verdict::Accepted)
        };
        let (deferred, now): (Vec<_>, Vec<_>) = results.iter().partition(is_deferred);
        let breaches =
            now.iter().filter_map(|result| Some((result.run.submission.clone(), result.breach()?))).collect();
        let is_tolerated = now.iter().all(|result| result.breach().is_none() || result.is_right_as_a_whole());
        let severity = if is_tolerated { CheckResult::Warning } else { CheckResult::Failed };
        self.report(Finding::Submissions { total: results.len(), deferred: deferred.len(), breaches, severity });
    }

    fn check_margins(&mut self, results: &[SubmissionResult<'_>]) {
        let margins = self.tools.problem.limits.margins;
        // One with the wrong verdict has been reported, and says nothing about the limit.
        let sound = || results.iter().filter(|result| result.breach().is_none());
        let has_slow_ones = sound().any(|result| result.example.bounds(TimeBound::Upper).next().is_some());
        self.report(Finding::TimeLimit {
            fast_share: results.iter().map(SubmissionResult::share_of_limit).fold(0.0, f64::max),
            slow_factor: has_slow_ones.then_some(margins.above),
            faults: sound()
                .filter_map(|result| Some((result.run.submission.clone(), result.margin_fault()?)))
                .collect(),
            severity: if margins.is_advice { CheckResult::Warning } else { CheckResult::Failed },
        });
    }
}

fn is_decided_by_first_failure(problem: &Problem, example: &Example) -> bool {
    match problem.verify_rules.scope {
        RuleScope::EveryCase | RuleScope::WholeVerdict => {
            problem.groups.is_none() && example.expected() == [ExpectedVerdict::Accepted]
        }
        // Only for a wrong answer does it matter how many cases catch it.
        RuleScope::UpToFirstFailure => {
            problem.groups.is_none() && example.rules.len() == 1 && !example.is_known_mistake()
        }
    }
}
