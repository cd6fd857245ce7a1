//! From the results of cases to the scores of groups, by the default rules of each version.

use std::collections::BTreeMap;
use std::path::Path;

use super::data::{Group, Member};
use super::metadata::Metadata;
use super::settings::{Aggregation, OnReject};
use super::yaml::{self, Scalar};
use crate::base::error::Result;
use crate::problem::Terms;

/// Sums of scores that differ by less than this are the same score.
pub(crate) const ROUNDING: f64 = 1e-6;

/// How a case or a group came out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub accepted: bool,
    /// A case has one only if the output validator gave it.
    pub score: Option<f64>,
}

/// By the name of the case or the group. The submission as a whole has the empty name.
pub(crate) type Marks = BTreeMap<String, Mark>;

/// A group, with its rules made explicit.
#[derive(Debug)]
pub(crate) struct Scoring {
    name: String,
    parts: Vec<Part>,
    combine: Combine,
    /// Whether what follows a rejected part is left out.
    breaks: bool,
    accepts: Accepts,
    /// The score of an accepted case for which the output validator gives none.
    accept_score: Option<f64>,
    reject_score: f64,
    range: (f64, f64),
    /// The cases without which it scores nothing.
    needs: Vec<String>,
    minimises: bool,
}

#[derive(Debug)]
enum Part {
    Case(String),
    Group(Scoring),
}

#[derive(Clone, Copy, Debug)]
enum Combine {
    Sum,
    Average,
    Min,
    Max,
    /// The top of the range if every part is accepted, else nothing.
    AllOrNothing,
}

/// Which of its parts a group needs, to be accepted and keep its score.
#[derive(Clone, Copy, Debug)]
enum Accepts {
    All,
    Any,
    Always,
}

impl Scoring {
    /// Also tells each case what it is worth, where the version defines that.
    pub(super) fn of(root: &Group, metadata: &Metadata, terms: &mut BTreeMap<String, Terms>) -> Result<Option<Self>> {
        // Packages of the 2023-07 draft still have the legacy keys.
        if metadata.is_legacy || has_legacy_keys(root) {
            return Self::legacy(root, metadata.minimises).map(Some);
        }
        let secret = root.groups().find(|group| group.name == "secret");
        secret.map(|secret| Self::modern(secret, root, terms)).transpose()
    }

    fn legacy(group: &Group, minimises: bool) -> Result<Self> {
        let settings = &group.settings;
        let number = |given: &Option<Scalar>, usual| checked(group, given.as_ref().map_or(Ok(usual), Scalar::number));
        let flags = settings.grader_flags.clone().unwrap_or_default();
        let (mut combine, mut always) = (Combine::Sum, false);
        for flag in &flags.0 {
            match flag.as_str() {
                "sum" => combine = Combine::Sum,
                "avg" => combine = Combine::Average,
                "min" => combine = Combine::Min,
                "max" => combine = Combine::Max,
                "always_accept" => always = true,
                "worst_error" | "first_error" | "no_errors" => always = false,
                "ignore_sample" | "accept_if_any_accepted" => {}
                _ => return checked(group, Err(format!("the default grader has no flag `{flag}`"))),
            }
        }
        let mut parts = Vec::new();
        for member in &group.members {
            match member {
                Member::Case(case) => parts.push(Part::Case(case.name.clone())),
                Member::Group(inner) if inner.name == "sample" && flags.has("ignore_sample") => {}
                Member::Group(inner) => parts.push(Part::Group(Self::legacy(inner, minimises)?)),
            }
        }
        let unbounded = Ok((f64::NEG_INFINITY, f64::INFINITY));
        Ok(Self {
            name: group.name.clone(),
            parts,
            combine,
            breaks: settings.on_reject != Some(OnReject::Continue),
            accepts: match (always, flags.has("accept_if_any_accepted")) {
                (true, _) => Accepts::Always,
                (false, true) => Accepts::Any,
                (false, false) => Accepts::All,
            },
            accept_score: Some(number(&settings.accept_score, 1.0)?),
            reject_score: number(&settings.reject_score, 0.0)?,
            range: checked(group, settings.range.as_ref().map_or(unbounded, |range| range.range()))?,
            needs: Vec::new(),
            minimises,
        })
    }

    fn modern(group: &Group, root: &Group, terms: &mut BTreeMap<String, Terms>) -> Result<Self> {
        let (settings, is_secret) = (&group.settings, group.name == "secret");
        let most = match &settings.max_score {
            Some(Scalar::Text(word)) if word == "unbounded" => None,
            Some(most) => Some(checked(group, most.number())?),
            None => is_secret.then_some(100.0),
        };
        let cases = group.cases();
        let usual = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
        let (combine, worth) = match settings.score_aggregation.unwrap_or(usual) {
            Aggregation::Sum => (Combine::Sum, most.map(|most| most / cases.len() as f64)),
            Aggregation::Min => (Combine::Min, most),
            Aggregation::PassFail if most.is_some() => (Combine::AllOrNothing, None),
            Aggregation::PassFail => return checked(group, Err("a pass-fail group needs a `max_score`".into())),
        };
        let parts = if group.groups().any(|inner| inner.file.is_some()) {
            if !is_secret || group.groups().filter(|inner| inner.file.is_some()).count() < group.members.len() {
                return checked(group, Err("only secret/ may hold groups, and then nothing but groups".into()));
            }
            group.groups().map(|inner| Self::modern(inner, root, terms).map(Part::Group)).collect::<Result<_>>()?
        } else {
            cases.iter().for_each(|case| terms.entry(case.name.clone()).or_default().worth = worth);
            cases.iter().map(|case| Part::Case(case.name.clone())).collect()
        };
        let mut needs = Vec::new();
        for needed in &settings.require_pass.0 {
            let before = needs.len();
            let inside = root.cases().into_iter().filter(|case| Path::new(&case.name).starts_with(needed));
            needs.extend(inside.map(|case| case.name.clone()));
            if needs.len() == before && needed != "sample" {
                return checked(group, Err(format!("`require_pass` names `{needed}`, which has no cases")));
            }
        }
        Ok(Self {
            name: group.name.clone(),
            parts,
            combine,
            breaks: false,
            accepts: Accepts::Any,
            accept_score: worth,
            reject_score: 0.0,
            range: (0.0, most.unwrap_or(f64::INFINITY)),
            needs,
            minimises: false,
        })
    }

    /// The best score, if there is one.
    pub(crate) fn best(&self) -> Option<f64> {
        Some(if self.minimises { self.range.0 } else { self.range.1 }).filter(|best| best.is_finite())
    }

    /// The marks of the groups, from those of all the cases. An error is a fault of the package.
    pub(crate) fn grade(&self, cases: &Marks) -> std::result::Result<Marks, String> {
        let mut groups = Marks::new();
        let whole = self.mark(cases, &mut groups)?;
        groups.insert(String::new(), whole);
        Ok(groups)
    }

    fn mark(&self, cases: &Marks, groups: &mut Marks) -> std::result::Result<Mark, String> {
        let passed = |name: &String| cases.get(name).is_some_and(|mark| mark.accepted);
        // A group whose needs are unmet counts as not run.
        let unrun = Marks::new();
        let is_run = self.needs.iter().all(passed);
        let mut marks = Vec::new();
        for part in &self.parts {
            marks.push(match part {
                Part::Group(group) => group.mark(if is_run { cases } else { &unrun }, groups)?,
                Part::Case(name) if is_run && passed(name) => {
                    Mark { accepted: true, score: cases[name].score.or(self.accept_score) }
                }
                Part::Case(_) => Mark { accepted: false, score: Some(self.reject_score) },
            });
        }
        if let Some(first) = marks.iter().position(|mark| !mark.accepted).filter(|_| self.breaks) {
            marks.truncate(first + 1);
        }
        let mark = self.combined(&marks)?;
        groups.insert(self.name.clone(), mark);
        Ok(mark)
    }

    fn combined(&self, marks: &[Mark]) -> std::result::Result<Mark, String> {
        let all = marks.iter().all(|mark| mark.accepted);
        let accepted = match (self.combine, self.accepts) {
            (Combine::AllOrNothing, _) | (_, Accepts::All) => all,
            (_, Accepts::Any) => all || marks.iter().any(|mark| mark.accepted),
            (_, Accepts::Always) => true,
        };
        let scores = || {
            let scores: Option<Vec<f64>> = marks.iter().map(|mark| mark.score).collect();
            scores.map(Vec::into_iter).ok_or_else(|| format!("data/{} needs a score.txt for each case", self.name))
        };
        let score = match self.combine {
            _ if !accepted || marks.is_empty() => return Ok(Mark { accepted, score: Some(0.0) }),
            Combine::AllOrNothing => self.range.1,
            Combine::Sum => scores()?.sum(),
            Combine::Average => scores()?.sum::<f64>() / marks.len() as f64,
            Combine::Min => scores()?.fold(f64::INFINITY, f64::min),
            Combine::Max => scores()?.fold(f64::NEG_INFINITY, f64::max),
        };
        let (low, high) = self.range;
        if !(low - ROUNDING..=high + ROUNDING).contains(&score) {
            return Err(format!("data/{} scores {score}, outside its range from {low} to {high}", self.name));
        }
        Ok(Mark { accepted, score: Some(score) })
    }
}

fn has_legacy_keys(group: &Group) -> bool {
    let own = &group.settings;
    let is_scored = own.accept_score.is_some() || own.reject_score.is_some() || own.range.is_some();
    is_scored || own.grader_flags.is_some() || own.on_reject.is_some() || group.groups().any(has_legacy_keys)
}

/// Says which group a complaint is about.
fn checked<T>(group: &Group, result: std::result::Result<T, String>) -> Result<T> {
    let place = || group.file.clone().unwrap_or_else(|| Path::new("data").join(&group.name));
    result.map_err(|cause| yaml::complaint(&place(), cause))
}
