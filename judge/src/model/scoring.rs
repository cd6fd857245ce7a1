//! Test groups, and how the results of cases become their scores.

use std::collections::{BTreeMap, BTreeSet};

use super::{CaseResult, Problem, Verdict};

/// Sums of scores that differ by less than this are the same score.
pub(crate) const ROUNDING: f64 = 1e-6;

#[derive(Debug)]
pub struct TestGroup {
    pub name: String,
    pub members: Vec<Member>,
    pub scoring: Scoring,
}

#[derive(Debug)]
pub enum Member {
    /// By its name.
    Case(String),
    Group(TestGroup),
}

/// How a group's score comes from those of its members.
#[derive(Debug)]
pub struct Scoring {
    pub combine: Combine,
    /// Whether what follows a rejected member is left out.
    pub stops_at_rejection: bool,
    pub accepts: Accepts,
    /// The score of an accepted case for which the checker gives none.
    pub accept_score: Option<f64>,
    pub reject_score: f64,
    pub range: (f64, f64),
    /// The cases without which it scores nothing.
    pub needs: Vec<String>,
    pub minimises: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Combine {
    Sum,
    Average,
    Min,
    Max,
    /// The top of the range if every member is accepted, else nothing.
    AllOrNothing,
}

/// Which of its members a group needs, to be accepted and keep its score.
#[derive(Clone, Copy, Debug)]
pub enum Accepts {
    All,
    Any,
    Always,
}

/// What a group, or a submission as a whole, has scored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// The best score that a submission can have, if there is one.
    pub best: Option<f64>,
    pub accepted: bool,
}

/// By the name of the group. The submission as a whole has the empty name.
pub type GroupScores = BTreeMap<String, Score>;

/// A fault of the problem that shows when a run is scored.
#[derive(Clone, Debug, PartialEq)]
pub enum ScoringError {
    NoCaseScore { group: String },
    OutOfRange { group: String, points: f64, range: (f64, f64) },
}

impl std::error::Error for ScoringError {}

impl Problem {
    /// Where there are scores, a case with part of its score counts as accepted.
    pub(crate) fn accepts(&self, case: &CaseResult) -> bool {
        case.verdict.is_accepted() || (self.groups.is_some() && has_points(case.verdict, case.score))
    }

    /// The scores, if the problem has any and `results` have all that they depend on.
    pub(crate) fn score(&self, results: &[CaseResult]) -> Result<Option<GroupScores>, ScoringError> {
        let results = results.iter().map(|case| (case.name.as_str(), case.verdict, case.score));
        self.groups.as_ref().map_or(Ok(None), |root| root.scores(results))
    }
}

fn has_points(verdict: Verdict, score: Option<f64>) -> bool {
    verdict.is_accepted() || (verdict == Verdict::WrongAnswer && score.is_some())
}

/// The accepted cases by name, each with the score that the checker gave it, if it gave one.
type Passed<'a> = BTreeMap<&'a str, Option<f64>>;

/// How a member came out.
#[derive(Clone, Copy)]
struct Grade {
    accepted: bool,
    points: Option<f64>,
}

impl TestGroup {
    /// The scores, if every case that they depend on has its name, verdict and checker's score among `results`.
    pub fn scores<'a>(
        &self,
        results: impl Iterator<Item = (&'a str, Verdict, Option<f64>)> + Clone,
    ) -> Result<Option<GroupScores>, ScoringError> {
        let mut known: BTreeSet<&str> = results.clone().map(|(name, ..)| name).collect();
        let passed: &Passed<'_> = &results
            .filter(|&(_, verdict, score)| has_points(verdict, score))
            .map(|(name, _, score)| (name, score))
            .collect();
        for series in self.series_that_stop() {
            if let Some(stop) = series.iter().position(|name| known.contains(name) && !passed.contains_key(name)) {
                known.extend(&series[stop..]);
            }
        }
        if !self.is_covered_by(&known) {
            return Ok(None);
        }
        let Scoring { range: (low, high), minimises, .. } = self.scoring;
        let best = Some(if minimises { low } else { high }).filter(|best| best.is_finite());
        let mut scores = GroupScores::new();
        let whole = self.score(passed, best, &mut scores)?;
        scores.insert(String::new(), whole);
        Ok(Some(scores))
    }

    fn is_covered_by(&self, cases: &BTreeSet<&str>) -> bool {
        self.members.iter().all(|member| match member {
            Member::Case(name) => cases.contains(name.as_str()),
            Member::Group(group) => group.is_covered_by(cases),
        })
    }

    /// The runs of neighbouring cases, at any depth, in which nothing after a rejection counts.
    pub(crate) fn series_that_stop(&self) -> Vec<Vec<&str>> {
        let (mut all, mut own) = (Vec::new(), Vec::new());
        for member in &self.members {
            match member {
                Member::Case(name) => own.extend(self.scoring.stops_at_rejection.then_some(name.as_str())),
                Member::Group(group) => {
                    all.extend([std::mem::take(&mut own)].into_iter().chain(group.series_that_stop()))
                }
            }
        }
        all.push(own);
        all
    }

    fn score(&self, passed: &Passed<'_>, best: Option<f64>, scores: &mut GroupScores) -> Result<Score, ScoringError> {
        let scoring = &self.scoring;
        // A group whose needs are unmet counts as not run.
        let passed =
            if scoring.needs.iter().all(|name| passed.contains_key(name.as_str())) { passed } else { &Passed::new() };
        let mut grades = Vec::new();
        for member in &self.members {
            grades.push(match member {
                Member::Group(group) => {
                    let Score { points, accepted, .. } = group.score(passed, best, scores)?;
                    Grade { accepted, points: Some(points) }
                }
                Member::Case(name) => match passed.get(name.as_str()) {
                    Some(points) => Grade { accepted: true, points: points.or(scoring.accept_score) },
                    None => Grade { accepted: false, points: Some(scoring.reject_score) },
                },
            });
        }
        if let Some(first) = grades.iter().position(|grade| !grade.accepted).filter(|_| scoring.stops_at_rejection) {
            grades.truncate(first + 1);
        }
        let all = grades.iter().all(|grade| grade.accepted);
        let accepted = match (scoring.combine, scoring.accepts) {
            (Combine::AllOrNothing, _) | (_, Accepts::All) => all,
            (_, Accepts::Any) => all || grades.iter().any(|grade| grade.accepted),
            (_, Accepts::Always) => true,
        };
        let points = if accepted && !grades.is_empty() { self.combined(&grades)? } else { 0.0 };
        let score = Score { points, best, accepted };
        scores.insert(self.name.clone(), score);
        Ok(score)
    }

    fn combined(&self, grades: &[Grade]) -> Result<f64, ScoringError> {
        let Scoring { combine, range, .. } = self.scoring;
        let each = || {
            let each: Option<Vec<f64>> = grades.iter().map(|grade| grade.points).collect();
            each.map(Vec::into_iter).ok_or_else(|| ScoringError::NoCaseScore { group: self.name.clone() })
        };
        let points = match combine {
            Combine::AllOrNothing => range.1,
            Combine::Sum => each()?.sum(),
            Combine::Average => each()?.sum::<f64>() / grades.len() as f64,
            Combine::Min => each()?.fold(f64::INFINITY, f64::min),
            Combine::Max => each()?.fold(f64::NEG_INFINITY, f64::max),
        };
        if !(range.0 - ROUNDING..=range.1 + ROUNDING).contains(&points) {
            return Err(ScoringError::OutOfRange { group: self.name.clone(), points, range });
        }
        Ok(points)
    }
}
