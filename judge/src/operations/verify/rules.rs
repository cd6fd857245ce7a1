//! Holding one submission's run against what is expected of it.

use std::time::Duration;

use crate::check::ProblemTools;
use crate::model::{
    Breach, CaseResult, Example, ExpectedScore, ExpectedVerdict, MarginFault, Problem, ROUNDING, Rule, RuleScope,
    RunResult, Score, Scores, ScoringError, TimeBound, Verdict,
};
use crate::operations::suite::Submission;

/// One of the problem's own submissions, and how it did.
pub(crate) struct SubmissionResult<'a> {
    problem: &'a Problem,
    pub example: &'a Example,
    pub run: &'a RunResult,
    /// The real time limit; a slow submission runs under a longer one.
    limit: Duration,
    /// With the verdicts that the real limit gives.
    cases: Vec<CaseResult>,
    scores: Result<Option<Scores>, ScoringError>,
}

/// How much longer than the limit a submission may run, to show that it is slow enough.
pub(super) fn time_factor(problem: &Problem, example: &Example) -> f64 {
    if example.bounds(TimeBound::Upper).next().is_some() { problem.limits.margins.above } else { 1.0 }
}

impl<'a> SubmissionResult<'a> {
    pub(crate) fn new(
        tools: &ProblemTools<'a>,
        example: &'a Example,
        submission: &Submission,
        run: &'a RunResult,
    ) -> Self {
        let problem = tools.problem;
        let limit = run.limits.time.div_f64(submission.time_factor);
        let mut cases = run.cases.clone();
        for case in cases.iter_mut().filter(|case| case.verdict != Verdict::JuryError && case.usage.cpu > limit) {
            (case.verdict, case.score) = (Verdict::TimeLimit, None);
        }
        Self { problem, example, run, limit, scores: tools.score(&cases), cases }
    }

    /// The cases that a rule is about.
    fn cases_under(&self, rule: &Rule) -> Vec<&CaseResult> {
        let mut cases: Vec<&CaseResult> = self.cases.iter().filter(|case| rule.covers(&case.name)).collect();
        if self.problem.verify_rules.scope == RuleScope::UpToFirstFailure
            && let Some(first) = cases.iter().position(|case| case.verdict.is_failure() && !self.problem.accepts(case))
        {
            cases.truncate(first + 1);
        }
        cases
    }

    /// The first expectation that it does not meet.
    pub(super) fn breach(&self) -> Option<Breach> {
        let RunResult { verdict, obstacle, .. } = self.run;
        if verdict.is_none() || obstacle.is_some() {
            return Some(Breach::Stopped { verdict: *verdict, obstacle: obstacle.clone() });
        }
        let breach = self.example.rules.iter().find_map(|rule| self.breach_of(rule));
        let is_full = matches!(&self.scores, Ok(Some(scores)) if scores.whole.is_full());
        let must_lose = !self.example.expected().contains(&ExpectedVerdict::Accepted)
            && self.example.rules.iter().all(|rule| rule.score.is_none());
        match self.undecided() {
            // Only a verdict that it must not get stands, whatever that case comes to.
            Some(case) if !matches!(breach, Some(Breach::Forbidden { .. })) => {
                Some(Breach::Undecided(case.name.clone()))
            }
            _ => breach.or((is_full && must_lose).then_some(Breach::FullScore)),
        }
    }

    /// A breach that the problem's format does not let pass.
    pub(crate) fn fault(&self) -> Option<Breach> {
        self.breach().filter(|_| !self.is_right_as_a_whole())
    }

    /// Its first case that is UNSURE.
    pub(super) fn undecided(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict == Verdict::Unsure)
    }

    /// Whether the one verdict that a contest would give it is all that counts, and is the right one.
    fn is_right_as_a_whole(&self) -> bool {
        let Ok(scores) = &self.scores else { return false };
        let Some(endings) = self.cases.iter().map(|case| self.ending(case)).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let is_accepted = scores.as_ref().is_some_and(|scores| scores.whole.accepted);
        let first_failure = endings.into_iter().find(|ending| *ending != ExpectedVerdict::Accepted);
        let whole = first_failure.filter(|_| !is_accepted).unwrap_or(ExpectedVerdict::Accepted);
        let needs_score = self.example.rules.iter().any(|rule| rule.score.is_some());
        self.problem.verify_rules.scope == RuleScope::WholeVerdict
            && self.run.obstacle.is_none()
            && if needs_score { whole == ExpectedVerdict::Accepted } else { self.example.expected().contains(&whole) }
    }

    fn breach_of(&self, rule: &Rule) -> Option<Breach> {
        let covered = self.cases_under(rule);
        let cases = || covered.iter().copied();
        let is_among =
            |verdicts: &[ExpectedVerdict], case| self.ending(case).is_some_and(|ending| verdicts.contains(&ending));
        if let Some(case) = cases().find(|case| case.verdict != Verdict::Unsure && !is_among(&rule.permitted, case)) {
            let wanted = rule.permitted.iter().copied().filter(|verdict| rule.required.contains(verdict)).collect();
            return Some(Breach::Forbidden { case: Box::new(case.clone()), wanted });
        }
        if rule.required != ExpectedVerdict::ANY && !cases().any(|case| is_among(&rule.required, case)) {
            let got = cases().next().map(|_| Verdict::of_run(cases().map(|case| case.verdict)));
            return Some(Breach::Missing { got, wanted: rule.required.clone(), within: rule.cases.clone() });
        }
        let is_said = |words: &str| {
            cases().any(|case| case.reason.as_ref().is_some_and(|reason| reason.to_string().contains(words)))
        };
        if let Some(words) = rule.message.clone().filter(|words| !is_said(words)) {
            return Some(Breach::NoMessage { words, within: rule.cases.clone() });
        }
        self.wrong_score(rule, rule.score.as_ref()?)
    }

    fn wrong_score(&self, rule: &Rule, wanted: &ExpectedScore) -> Option<Breach> {
        let scores: Vec<(String, Score)> = match (&self.scores, &rule.cases) {
            (Err(error), _) => return Some(Breach::Unscorable(error.clone())),
            (Ok(scores), None) => vec![(String::new(), scores.as_ref()?.whole)],
            (Ok(scores), Some(glob)) => {
                let named = scores.as_ref()?.groups.iter().filter(|group| glob.matches(&group.name));
                named.map(|group| (group.name.clone(), group.score)).collect()
            }
        };
        if let Some(glob) = rule.cases.as_ref().filter(|_| scores.is_empty()) {
            return Some(Breach::NoSuchGroup(glob.clone()));
        }
        let is_wanted = |Score { points, best, accepted, .. }| match wanted {
            ExpectedScore::Within(range) => (range.start() - ROUNDING..=range.end() + ROUNDING).contains(&points),
            ExpectedScore::Full => best.is_none_or(|best| (best - points).abs() <= ROUNDING),
            ExpectedScore::Partial if points < ROUNDING && self.problem.verify_rules.partial_needs_points => false,
            ExpectedScore::Partial => accepted && best.is_none_or(|best| (best - points).abs() > ROUNDING),
        };
        let (group, score) = scores.into_iter().find(|(_, score)| !is_wanted(*score))?;
        Some(Breach::WrongScore { group, score, wanted: wanted.clone() })
    }

    /// A case's verdict as rules see it.
    fn ending(&self, case: &CaseResult) -> Option<ExpectedVerdict> {
        if self.problem.accepts(case) { Some(ExpectedVerdict::Accepted) } else { ExpectedVerdict::of(case.verdict) }
    }

    /// The cases on which its answer is wrong or missing.
    pub(super) fn rejections(&self) -> Vec<String> {
        let is_rejected =
            |case: &&CaseResult| self.ending(case).is_some_and(|ending| ending != ExpectedVerdict::Accepted);
        self.run.failures().filter(is_rejected).map(|case| case.name.clone()).collect()
    }

    /// The largest share of the limit that it takes where it has to be fast.
    pub(super) fn share_of_limit(&self) -> f64 {
        self.worst_fast_time().div_duration_f64(self.limit)
    }

    pub(super) fn margin_fault(&self) -> Option<MarginFault> {
        let limits = &self.problem.limits;
        // A derived limit has its margin from an earlier timing, which this one would only repeat with noise.
        if self.share_of_limit() * limits.margins.below > 1.0 && !limits.is_derived {
            return Some(MarginFault::TooSlow {
                took: self.worst_fast_time(),
                limit: self.limit,
                allowed_share: 1.0 / limits.margins.below,
            });
        }
        self.example.bounds(TimeBound::Upper).find_map(|rule| {
            let is_stopped =
                self.run.cases.iter().any(|case| rule.covers(&case.name) && case.verdict == Verdict::TimeLimit);
            let took = self.worst_time(rule).filter(|worst| *worst > self.limit && !is_stopped)?;
            Some(MarginFault::TooFast { took, needed: self.run.limits.time })
        })
    }

    fn worst_fast_time(&self) -> Duration {
        self.example.bounds(TimeBound::Lower).filter_map(|rule| self.worst_time(rule)).max().unwrap_or_default()
    }

    fn worst_time(&self, rule: &Rule) -> Option<Duration> {
        self.run.cases.iter().filter(|case| rule.covers(&case.name)).map(|case| case.usage.cpu).max()
    }
}
