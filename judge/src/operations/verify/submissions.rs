//! The checks on the reference and on a problem's own submissions: their verdicts, and the margins around the time limit.

use super::Verifier;
use super::rules::{SubmissionResult, time_factor};
use super::strength::TestedMistake;
use crate::base::error::Result;
use crate::build::{Profile, ProgramSpec};
use crate::check::ProblemTools;
use crate::explain::diagnose::mistakes::WrongProgram;
use crate::model::event::{Activity, Event, Warning};
use crate::model::{
    Breach, CheckResult, Example, ExpectedScore, ExpectedVerdict, Finding, Problem, Rule, RuleScope, RunResult,
    Skipped, TimeBound, Verdict,
};
use crate::operations::suite::{Submission, judge_all};
use crate::platform::Real;

/// The reference as one more accepted submission, unless it is among `examples` as one that is right, or only slow.
pub(crate) fn reference_beside(tools: &ProblemTools<'_>, examples: &[Example]) -> Option<(Example, Submission)> {
    let ProblemTools { context, problem, .. } = tools;
    let spec = problem.reference.clone()?;
    let file = |spec: &ProgramSpec| spec.path().filter(|_| spec.args.is_empty())?.real().ok();
    let is_it = |example: &Example| {
        let is_right = matches!(example.expected()[..], [ExpectedVerdict::Accepted, ..] | [ExpectedVerdict::TimeLimit]);
        is_right && !example.rules.is_empty() && file(&example.spec).is_some_and(|own| Some(own) == file(&spec))
    };
    if examples.iter().any(is_it) {
        return None;
    }
    let rule = Rule { score: Some(ExpectedScore::Full), ..Rule::of_folder("accepted")? };
    let submission = Submission::new(&spec, context.builder.reference(&spec, Profile::Release, &problem.files));
    Some((Example { spec, rules: vec![rule] }, submission))
}

impl<'a> Verifier<'a> {
    /// Returns how the wrong ones did, for the check on strength.
    pub(super) fn check_submissions(&mut self, examples: Vec<Example>) -> Result<Vec<TestedMistake>> {
        let (tools, context, problem) = (self.tools, self.tools.context, self.tools.problem);
        let (strays, examples): (Vec<_>, Vec<_>) = examples.into_iter().partition(|example| example.rules.is_empty());
        strays.into_iter().for_each(|stray| self.events.warn(Warning::StraySubmission(stray.spec.name)));
        self.events.activity(Activity::BuildingSubmissions);

        let (reference, mut built): (Vec<_>, Vec<_>) = reference_beside(tools, &examples).into_iter().unzip();
        self.prepare(&reference, &mut built);
        let runs = judge_all(tools, &built, self.suite, &mut |_: Event<'_>| {})?;
        let of_reference = self.results(&reference, &built, &runs);
        for result in &of_reference {
            self.report(Finding::Reference { name: result.run.submission.clone(), breach: result.breach() });
        }
        if examples.is_empty() {
            self.report(Finding::Skipped(Skipped::Submissions));
            self.check_margins(&of_reference);
            return Ok(Vec::new());
        }

        let specs = examples.iter().map(|example| &example.spec);
        let mut submissions = Submission::build_all(context, problem, specs, &problem.secrets(&self.suite.cases))?;
        self.prepare(&examples, &mut submissions);
        let runs = judge_all(tools, &submissions, self.suite, self.events)?;
        let mut results = self.results(&examples, &submissions, &runs);
        self.check_verdicts(&results);
        results.extend(of_reference);
        self.check_margins(&results);

        let wrong = results.iter().zip(&submissions).filter(|(result, _)| result.example.is_known_mistake());
        let tested = wrong.filter_map(|(result, submission)| {
            let mut wrong = WrongProgram::submitted(&result.example.spec, submission.program()?);
            wrong.mistake.name.clone_from(&submission.name);
            Some(TestedMistake { wrong, rejected_by: result.rejections(), is_undecided: result.undecided().is_some() })
        });
        Ok(tested.collect())
    }

    fn prepare(&self, examples: &[Example], submissions: &mut [Submission]) {
        let problem = self.tools.problem;
        for (submission, example) in submissions.iter_mut().zip(examples) {
            submission.expected = Some(example.expected());
            submission.time_factor = time_factor(problem, example);
            submission.fail_fast = is_decided_by_first_failure(problem, example);
            submission.skips_lost_cases =
                problem.verify_rules.scope == RuleScope::UpToFirstFailure && !example.is_known_mistake();
            submission.recall(self.tools, self.memo, &self.suite.cases);
        }
    }

    /// Also remembers those that are as they should be.
    fn results<'r>(
        &self,
        examples: &'r [Example],
        submissions: &[Submission],
        runs: &'r [RunResult],
    ) -> Vec<SubmissionResult<'r>>
    where
        'a: 'r,
    {
        let result = |((example, submission), run)| {
            let result = SubmissionResult::new(self.tools, example, submission, run);
            let is_in_time = result.margin_fault().is_none() || self.tools.problem.limits.margins.is_advice;
            self.remember(submission, run, result.fault().is_none() && is_in_time);
            result
        };
        examples.iter().zip(submissions).zip(runs).map(result).collect()
    }

    /// When strengthening, a wrong submission that passes, or gets all the points, is left for that to deal with.
    fn check_verdicts(&mut self, results: &[SubmissionResult<'_>]) {
        let is_deferred = |result: &&SubmissionResult<'_>| {
            self.options.strengthen
                && result.example.is_known_mistake()
                && (result.run.verdict == Some(Verdict::Accepted) || matches!(result.breach(), Some(Breach::FullScore)))
        };
        let (deferred, now): (Vec<_>, Vec<_>) = results.iter().partition(is_deferred);
        let breaches =
            now.iter().filter_map(|result| Some((result.run.submission.clone(), result.breach()?))).collect();
        let faults = now.iter().filter_map(|result| Some(result.fault()?.result()));
        let severity = faults.max().unwrap_or(CheckResult::Warning);
        self.report(Finding::Submissions { total: results.len(), deferred: deferred.len(), breaches, severity });
    }

    fn check_margins(&mut self, results: &[SubmissionResult<'_>]) {
        if results.is_empty() {
            return;
        }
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
