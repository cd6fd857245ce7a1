//! Holding one submission's run against what is expected of it.

use std::time::Duration;

use crate::base::text::{head, quoting};
use crate::base::units::show_duration;
use crate::check::Verdict;
use crate::commands::package;
use crate::problem::{Bound, Example, Fate, Problem, ROUNDING, Rule, Score};
use crate::report::{CaseResult, Run, from_millis};

/// A submission, and how it fared.
pub(super) struct Fared<'a> {
    problem: &'a Problem,
    pub example: &'a Example,
    pub run: &'a Run,
    /// The real time limit; a slow submission runs under a longer one.
    limit: Duration,
    /// The cases that count, with the verdicts that the real limit gives.
    cases: Vec<CaseResult>,
}

/// How much longer than the limit a submission may run, to show that it is slow enough.
pub(super) fn time_factor(problem: &Problem, example: &Example) -> f64 {
    if example.bounds(Bound::Upper).next().is_some() { problem.limits.room.above } else { 1.0 }
}

pub(super) fn either(fates: &[Fate]) -> String {
    fates.iter().map(Fate::to_string).collect::<Vec<_>>().join(" or ")
}

impl<'a> Fared<'a> {
    pub(super) fn new(problem: &'a Problem, example: &'a Example, run: &'a Run) -> Self {
        let limit = from_millis(run.time_limit_ms / time_factor(problem, example));
        let mut cases = run.cases.clone();
        for case in cases.iter_mut().filter(|case| case.verdict != Verdict::JuryError) {
            if from_millis(case.cpu_ms) > limit {
                (case.verdict, case.score) = (Verdict::TimeLimit, None);
            }
        }
        // Outside a package, a submission's verdict is that of its first failure.
        let first_failure = cases.iter().position(|case| !case.verdict.is_accepted());
        if let Some(first) = first_failure.filter(|_| problem.package.is_none()) {
            cases.truncate(first + 1);
        }
        Self { problem, example, run, limit, cases }
    }

    /// The first expectation that it does not meet.
    pub(super) fn breach(&self) -> Option<String> {
        let (name, conclusion) = (&self.run.submission, &self.run.conclusion);
        let words = head(conclusion.message.as_deref().unwrap_or_default(), 6);
        let breach = match conclusion.verdict {
            None => quoting("was not judged", &words),
            Some(verdict) if conclusion.message.is_some() => quoting(&format!("gets {verdict}"), &words),
            Some(_) => self.example.rules.iter().find_map(|rule| self.breach_of(rule))?,
        };
        Some(format!("{name} {breach}"))
    }

    fn breach_of(&self, rule: &Rule) -> Option<String> {
        let cases = || self.cases.iter().filter(|case| rule.covers(&case.name));
        let is_among = |fates: &[Fate], case| self.fate(case).is_some_and(|fate| fates.contains(&fate));
        let within = rule.cases.as_ref().map(|glob| format!(" in {}", glob.glob())).unwrap_or_default();
        if let Some(case) = cases().find(|case| !is_among(&rule.permitted, case)) {
            let mut wanted = rule.permitted.clone();
            wanted.retain(|fate| rule.required.contains(fate));
            let sentence = format!("gets {} on {}, not {}", case.verdict, case.name, either(&wanted));
            return Some(quoting(&sentence, &head(case.message.as_deref().unwrap_or_default(), 6)));
        }
        if rule.required != Fate::ANY && !cases().any(|case| is_among(&rule.required, case)) {
            let got = Verdict::of_run(cases().map(|case| case.verdict));
            return Some(match cases().next() {
                Some(_) => format!("gets {got}{within}, not {}", either(&rule.required)),
                None => format!("must get {}{within}, where there are no cases", either(&rule.required)),
            });
        }
        let is_said =
            |words: &&String| cases().filter_map(|case| case.message.as_ref()).any(|said| said.contains(*words));
        if let Some(words) = rule.message.as_ref().filter(|words| !is_said(words)) {
            return Some(format!("never gets the message `{words}`{within}"));
        }
        self.wrong_score(rule, rule.score.as_ref()?)
    }

    fn wrong_score(&self, rule: &Rule, wanted: &Score) -> Option<String> {
        let marks = match package::graded(self.problem, &self.cases)? {
            Ok(marks) => marks,
            Err(cause) => return Some(format!("cannot be scored: {cause}")),
        };
        let is_meant = |group: &str| rule.cases.as_ref().map_or(group.is_empty(), |glob| glob.is_match(group));
        let mut meant = marks.iter().filter(|(group, _)| is_meant(group)).peekable();
        if let (None, Some(glob)) = (meant.peek(), &rule.cases) {
            return Some(format!("must have a score in {}, which is no group that has one", glob.glob()));
        }
        let best = package::scoring(self.problem)?.best();
        meant.find_map(|(group, mark)| {
            let score = mark.score.unwrap_or_default();
            let instead = match wanted {
                Score::Within(range) if (range.start() - ROUNDING..=range.end() + ROUNDING).contains(&score) => None,
                Score::Within(range) if range.start() == range.end() => Some(range.start().to_string()),
                Score::Within(range) => Some(format!("{} to {}", range.start(), range.end())),
                Score::Partial if mark.accepted && best.is_none_or(|best| (best - score).abs() > ROUNDING) => None,
                Score::Partial => Some("part of the score".to_owned()),
            }?;
            let within = if group.is_empty() { String::new() } else { format!(" in {group}") };
            Some(format!("scores {}{within}, not {instead}", package::show_score(self.problem, score)))
        })
    }

    /// JE is no fate of the submission's.
    fn fate(&self, case: &CaseResult) -> Option<Fate> {
        match case.verdict {
            Verdict::Accepted => Some(Fate::Accepted),
            Verdict::WrongAnswer if package::is_accepted(self.problem, case) => Some(Fate::Accepted),
            Verdict::WrongAnswer => Some(Fate::Wrong),
            Verdict::TimeLimit => Some(Fate::Slow),
            Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Fate::Crashed),
            Verdict::CompileError | Verdict::JuryError => None,
        }
    }

    /// The cases on which its answer is wrong or missing.
    pub(super) fn rejections(&self) -> Vec<String> {
        let rejected =
            self.run.failures().filter(|case| matches!(self.fate(case), Some(fate) if fate != Fate::Accepted));
        rejected.map(|case| case.name.clone()).collect()
    }

    /// The largest share of the limit that it takes where it has to be fast.
    pub(super) fn share_of_limit(&self) -> f64 {
        let worst = self.example.bounds(Bound::Lower).filter_map(|rule| self.worst_time(rule)).max();
        worst.unwrap_or_default().div_duration_f64(self.limit)
    }

    pub(super) fn lack_of_room(&self) -> Option<String> {
        let (name, limits) = (&self.run.submission, &self.problem.limits);
        let share = self.share_of_limit();
        // A derived limit has its room from an earlier timing, which this one would only repeat with noise.
        if share * limits.room.below > 1.0 && !limits.is_derived {
            let (took, limit) = (show_duration(self.limit.mul_f64(share)), show_duration(self.limit));
            return Some(format!("{name} takes {took}, more than {:.0}% of {limit}", 100.0 / limits.room.below));
        }
        self.example.bounds(Bound::Upper).find_map(|rule| {
            let is_stopped =
                self.run.cases.iter().any(|case| rule.covers(&case.name) && case.verdict == Verdict::TimeLimit);
            let worst = self.worst_time(rule).filter(|worst| *worst > self.limit && !is_stopped)?;
            let longer = show_duration(from_millis(self.run.time_limit_ms));
            Some(format!("{name} takes only {}; a slow one should pass {longer}", show_duration(worst)))
        })
    }

    fn worst_time(&self, rule: &Rule) -> Option<Duration> {
        self.run.cases.iter().filter(|case| rule.covers(&case.name)).map(|case| from_millis(case.cpu_ms)).max()
    }
}
