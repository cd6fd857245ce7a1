//! Test groups, and how the results of cases become their scores.

use std::collections::BTreeMap;

use super::{CaseResult, CaseSource, Problem, Verdict};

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
        case.verdict.is_accepted()
            || (self.groups.is_some() && case.verdict == Verdict::WrongAnswer && case.score.is_some())
    }

    /// The scores, if the problem has any and every one of its cases is among `results`.
    pub fn score(&self, results: &[CaseResult]) -> Result<Option<GroupScores>, ScoringError> {
        let is_whole = matches!(&self.case_source, CaseSource::Listed { cases, .. } if cases.len() == results.len());
        let Some(root) = self.groups.as_ref().filter(|_| is_whole) else { return Ok(None) };
        let passed = results.iter().filter(|case| self.accepts(case)).map(|case| (case.name.as_str(), case.score));
        root.scores(&passed.collect()).map(Some)
    }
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
    fn scores(&self, passed: &Passed<'_>) -> Result<GroupScores, ScoringError> {
        let Scoring { range: (low, high), minimises, .. } = self.scoring;
        let best = Some(if minimises { low } else { high }).filter(|best| best.is_finite());
        let mut scores = GroupScores::new();
        let whole = self.score(passed, best, &mut scores)?;
        scores.insert(String::new(), whole);
        Ok(scores)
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
