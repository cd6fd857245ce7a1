//! Test groups, and how the results of cases become their scores.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};

use super::{CaseResult, Problem, Verdict};

/// Sums of scores that differ by less than this are the same score.
pub(crate) const ROUNDING: f64 = 1e-6;

/// The report of a shard holds it, so that merging can give the score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestGroup {
    pub name: String,
    /// A case may be in several groups.
    pub members: Vec<Member>,
    #[serde(flatten)]
    pub scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Member {
    /// By its name.
    Case(String),
    Group(TestGroup),
}

/// How a group's score comes from those of its members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scoring {
    pub combine: Combine,
    /// Whether what follows a rejected member is left out.
    pub stops_at_rejection: bool,
    pub accepts: Accepts,
    /// The score of an accepted case for which the checker gives none.
    pub accept_score: Option<f64>,
    pub reject_score: f64,
    /// What each of these cases is worth here. Its own score is then a share of that, from 0 to 1.
    #[serde(default)]
    pub worth: BTreeMap<String, f64>,
    #[serde(deserialize_with = "open_range")]
    pub range: (f64, f64),
    /// The cases without which it scores nothing.
    pub needs: Vec<String>,
    pub minimises: bool,
    /// With these arguments, the problem's own program takes the place of `combine` and `accepts`.
    pub scorer_args: Option<Vec<String>>,
}

/// JSON has `null` for an end that is open.
fn open_range<'de, D: Deserializer<'de>>(text: D) -> Result<(f64, f64), D::Error> {
    let [low, high] = <[Option<f64>; 2]>::deserialize(text)?;
    Ok((low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Combine {
    Sum,
    Average,
    Min,
    Max,
    /// The top of the range if every member is accepted, else nothing.
    AllOrNothing,
}

/// Which of its members a group needs, to be accepted and keep its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Accepts {
    All,
    Any,
    Always,
}

/// What a group, or a submission as a whole, has scored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// The best score that it can have, if there is one.
    pub best: Option<f64>,
    /// Whether it counts, as it may with only part of the score.
    pub accepted: bool,
    /// That of its first case that failed.
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub struct GroupScore {
    pub name: String,
    pub score: Score,
    /// Whether it holds cases, and not only other groups.
    pub has_cases: bool,
}

/// A submission's score, and how that comes about.
#[derive(Clone, Debug)]
pub struct Scores {
    pub whole: Score,
    /// In the problem's order.
    pub groups: Vec<GroupScore>,
}

/// A fault of the problem that shows when a run is scored.
#[derive(Clone, Debug, PartialEq)]
pub enum ScoringError {
    NoCaseScore {
        group: String,
    },
    OutOfRange {
        group: String,
        points: f64,
        range: (f64, f64),
    },
    /// The problem's own program failed, as these words say.
    Scorer(String),
}

impl std::error::Error for ScoringError {}

/// How a member came out.
#[derive(Clone, Copy, Debug)]
pub struct Grade {
    pub accepted: bool,
    pub verdict: Verdict,
    pub points: Option<f64>,
}

/// Runs the problem's own program on a group's grades, with these arguments.
pub(crate) type Scorer<'a> = &'a mut dyn FnMut(&[String], &[Grade]) -> Result<Grade, ScoringError>;

/// Each case that has run, by its name, with its verdict and the score that the checker gave it.
pub(crate) type Outcomes<'a> = BTreeMap<&'a str, (Verdict, Option<f64>)>;

impl Problem {
    /// Where there are scores, a case with part of its score counts as accepted.
    pub(crate) fn accepts(&self, case: &CaseResult) -> bool {
        case.verdict.is_accepted() || (self.groups.is_some() && has_points(&(case.verdict, case.score)))
    }
}

impl Score {
    pub(crate) fn is_full(&self) -> bool {
        self.accepted && self.best.is_some_and(|best| (best - self.points).abs() <= ROUNDING)
    }
}

fn has_points(&(verdict, score): &(Verdict, Option<f64>)) -> bool {
    verdict.is_accepted() || (verdict == Verdict::WrongAnswer && score.is_some())
}

impl Scoring {
    /// Every member has to be accepted, and the score is from 0 to `most`.
    pub(crate) fn new(combine: Combine, most: f64) -> Self {
        Self {
            combine,
            stops_at_rejection: false,
            accepts: Accepts::All,
            accept_score: None,
            reject_score: 0.0,
            worth: BTreeMap::new(),
            range: (0.0, most),
            needs: Vec::new(),
            minimises: false,
            scorer_args: None,
        }
    }
}

impl TestGroup {
    /// The group that adds up the scores of these.
    pub(crate) fn sum_of(groups: Vec<TestGroup>) -> Self {
        let most = groups.iter().map(|group| group.scoring.range.1).sum();
        let scoring = Scoring { accepts: Accepts::Any, ..Scoring::new(Combine::Sum, most) };
        Self { name: String::new(), members: groups.into_iter().map(Member::Group).collect(), scoring }
    }

    /// Its own cases, without those of its groups.
    pub(crate) fn cases(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter_map(|member| if let Member::Case(name) = member { Some(&**name) } else { None })
    }

    fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| if let Member::Group(group) = member { Some(group) } else { None })
    }

    /// The groups at any depth that hold no others.
    pub fn subtasks(&self) -> Vec<&Self> {
        if self.groups().next().is_none() { vec![self] } else { self.groups().flat_map(Self::subtasks).collect() }
    }

    /// The cases, at any depth, that cannot be failed without a loss of points.
    pub(crate) fn cases_that_count(&self) -> Vec<&str> {
        let Scoring { combine, accepts, stops_at_rejection, scorer_args, worth, needs, .. } = &self.scoring;
        let needs_all = *combine == Combine::AllOrNothing
            || *accepts == Accepts::All
            || *stops_at_rejection
            || scorer_args.is_some();
        let own = self.cases().filter(|case| needs_all || worth.get(*case) != Some(&0.0));
        let groups = self.groups().filter(|group| needs_all || group.gives_points());
        own.chain(needs.iter().map(String::as_str)).chain(groups.flat_map(Self::cases_that_count)).collect()
    }

    pub(crate) fn gives_points(&self) -> bool {
        self.scoring.range != (0.0, 0.0)
    }

    /// Its own cases, and those that it needs.
    pub(crate) fn cases_to_pass(&self) -> impl Iterator<Item = &str> {
        self.cases().chain(self.scoring.needs.iter().map(String::as_str))
    }

    /// Whether one rejected case leaves it with nothing, whatever the others do.
    pub(crate) fn is_lost_at_rejection(&self) -> bool {
        let Scoring { combine, accepts, stops_at_rejection, scorer_args, .. } = &self.scoring;
        let needs_all = *combine == Combine::AllOrNothing || *accepts == Accepts::All;
        needs_all && !stops_at_rejection && scorer_args.is_none()
    }

    /// The scores, if all the cases that they depend on have run.
    pub fn scores(&self, outcomes: &Outcomes<'_>, scorer: Scorer<'_>) -> Result<Option<Scores>, ScoringError> {
        let is_rejected = |name: &str| outcomes.get(name).is_some_and(|outcome| !has_points(outcome));
        let mut settled: BTreeSet<&str> = outcomes.keys().copied().collect();
        for series in self.series_that_stop() {
            settled.extend(series.into_iter().skip_while(|name| !is_rejected(name)));
        }
        if !self.is_settled(&settled, &is_rejected) {
            return Ok(None);
        }
        let mut groups = Vec::new();
        let whole = self.score(outcomes, scorer, &mut groups)?;
        Ok(Some(Scores { whole, groups }))
    }

    /// The scores of a submission that did not run at all.
    pub(crate) fn no_scores(&self, verdict: Verdict) -> Scores {
        let nothing = |group: &Self| Score { points: 0.0, best: group.best(), accepted: false, verdict };
        let group = |group: &Self| GroupScore { name: group.name.clone(), score: nothing(group), has_cases: true };
        Scores { whole: nothing(self), groups: self.subtasks().into_iter().map(group).collect() }
    }

    fn best(&self) -> Option<f64> {
        let Scoring { range: (low, high), minimises, .. } = self.scoring;
        Some(if minimises { low } else { high }).filter(|best| best.is_finite())
    }

    fn is_settled(&self, cases: &BTreeSet<&str>, is_rejected: &impl Fn(&str) -> bool) -> bool {
        let is_lost = self.is_lost_at_rejection() && self.cases().any(is_rejected);
        (is_lost || self.cases().all(|name| cases.contains(name)))
            && self.groups().all(|group| group.is_settled(cases, is_rejected))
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

    fn score(
        &self,
        outcomes: &Outcomes<'_>,
        scorer: Scorer<'_>,
        all: &mut Vec<GroupScore>,
    ) -> Result<Score, ScoringError> {
        let scoring = &self.scoring;
        // A group whose needs are unmet counts as not run, and has the verdict of the case that it needed.
        let unmet = scoring.needs.iter().map(|name| self.grade_of(name, outcomes)).find(|grade| !grade.accepted);
        let outcomes = if unmet.is_none() { outcomes } else { &Outcomes::new() };
        let mut grades = Vec::new();
        for member in &self.members {
            grades.push(match member {
                Member::Case(name) => self.grade_of(name, outcomes),
                Member::Group(group) => {
                    let Score { points, accepted, verdict, .. } = group.score(outcomes, scorer, all)?;
                    Grade { accepted, verdict, points: Some(points) }
                }
            });
        }
        if let Some(first) = grades.iter().position(|grade| !grade.accepted).filter(|_| scoring.stops_at_rejection) {
            grades.truncate(first + 1);
        }
        let (accepted, points) = match &scoring.scorer_args {
            _ if grades.is_empty() => (true, 0.0),
            Some(args) => {
                scorer(args, &grades).map(|own| (own.accepted, own.points.filter(|_| own.accepted).unwrap_or(0.0)))?
            }
            None => self.combined(&grades)?,
        };
        let range = scoring.range;
        if accepted && !grades.is_empty() && !(range.0 - ROUNDING..=range.1 + ROUNDING).contains(&points) {
            return Err(ScoringError::OutOfRange { group: self.name.clone(), points, range });
        }
        let verdict = Verdict::of_run(unmet.iter().chain(&grades).map(|grade| grade.verdict));
        let score = Score { points, best: self.best(), accepted, verdict };
        all.push(GroupScore { name: self.name.clone(), score, has_cases: self.groups().next().is_none() });
        Ok(score)
    }

    /// A case that has not run is rejected, but gives the group no verdict.
    fn grade_of(&self, case: &str, outcomes: &Outcomes<'_>) -> Grade {
        let (scoring, outcome) = (&self.scoring, outcomes.get(case));
        let points = match (outcome.filter(|outcome| has_points(outcome)), scoring.worth.get(case)) {
            (None, _) => Some(scoring.reject_score),
            (Some((_, share)), Some(worth)) => Some(share.unwrap_or(1.0) * worth),
            (Some((_, points)), None) => points.or(scoring.accept_score),
        };
        Grade {
            accepted: outcome.is_some_and(has_points),
            verdict: outcome.map_or(Verdict::Accepted, |own| own.0),
            points,
        }
    }

    /// Whether the group is accepted, and its points.
    fn combined(&self, grades: &[Grade]) -> Result<(bool, f64), ScoringError> {
        let Scoring { combine, accepts, range, .. } = self.scoring;
        let accepted = match (combine, accepts) {
            (Combine::AllOrNothing, _) | (_, Accepts::All) => grades.iter().all(|grade| grade.accepted),
            (_, Accepts::Any) => grades.iter().any(|grade| grade.accepted),
            (_, Accepts::Always) => true,
        };
        let each = || {
            let each: Option<Vec<f64>> = grades.iter().map(|grade| grade.points).collect();
            each.map(Vec::into_iter).ok_or_else(|| ScoringError::NoCaseScore { group: self.name.clone() })
        };
        let points = match combine {
            _ if !accepted => 0.0,
            Combine::AllOrNothing if grades.iter().all(|grade| grade.verdict.is_accepted()) => range.1,
            Combine::AllOrNothing => 0.0,
            Combine::Sum => each()?.sum(),
            Combine::Average => each()?.sum::<f64>() / grades.len() as f64,
            Combine::Min => each()?.fold(f64::INFINITY, f64::min),
            Combine::Max => each()?.fold(f64::NEG_INFINITY, f64::max),
        };
        Ok((accepted, points))
    }
}

/// A score without the noise that floating point leaves in a sum.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}
