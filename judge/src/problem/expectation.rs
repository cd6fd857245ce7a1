//! A problem's own submissions, and how each of them must fare.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use globset::GlobMatcher;
use serde::Deserialize;

use super::Problem;
use crate::base::error::Result;
use crate::base::files;
use crate::program::{Languages, Recipe};

/// How a case can end, as far as expectations tell endings apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Fate {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    Wrong,
    #[serde(rename = "TLE")]
    Slow,
    /// Also for too much memory or output.
    #[serde(rename = "RTE")]
    Crashed,
}

impl Fate {
    pub(crate) const ANY: [Self; 4] = [Self::Accepted, Self::Wrong, Self::Slow, Self::Crashed];
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::Wrong => "WA",
            Self::Slow => "TLE",
            Self::Crashed => "RE",
        })
    }
}

/// The side from which a submission's times bound the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower,
    Upper,
}

/// What a submission must do on some of the cases.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Matches cases, or groups of them. `None` is all.
    pub cases: Option<GlobMatcher>,
    /// Every case must end in one of these.
    pub permitted: Vec<Fate>,
    /// Some case must end in one of these.
    pub required: Vec<Fate>,
    /// The checker must say this on some case.
    pub message: Option<String>,
    pub score: Option<Score>,
    pub bound: Option<Bound>,
}

#[derive(Clone, Debug)]
pub(crate) enum Score {
    Within(RangeInclusive<f64>),
    /// Accepted as a whole, but short of the best score.
    Partial,
}

impl Rule {
    pub(super) fn new(permitted: &[Fate], required: &[Fate], bound: Option<Bound>) -> Self {
        Self { cases: None, permitted: permitted.into(), required: required.into(), message: None, score: None, bound }
    }

    /// What a folder under submissions/ asks for, if its name is a verdict.
    pub(super) fn of_folder(name: &str) -> Option<Self> {
        let (fate, bound) = match name {
            "accepted" => return Some(Self::new(&[Fate::Accepted], &Fate::ANY, Some(Bound::Lower))),
            "wrong_answer" => (Fate::Wrong, None),
            "time_limit_exceeded" => (Fate::Slow, Some(Bound::Upper)),
            "run_time_error" => (Fate::Crashed, None),
            _ => return None,
        };
        Some(Self::new(&[Fate::Accepted, fate], &[fate], bound))
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|glob| matches_or_lies_in(glob, case))
    }
}

pub(super) fn matches_or_lies_in(glob: &GlobMatcher, name: &str) -> bool {
    Path::new(name).ancestors().any(|part| !part.as_os_str().is_empty() && glob.is_match(part))
}

/// How far the time limit has to stay from the submissions that bound it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// The fast ones must fit the limit this many times.
    pub below: f64,
    /// The slow ones must pass it by this factor.
    pub above: f64,
    /// Whether a lack of room is only worth a warning.
    pub is_advice: bool,
}

impl Default for Room {
    fn default() -> Self {
        Self { below: 2.0, above: 1.5, is_advice: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// Named by its path from submissions/.
    pub recipe: Recipe,
    /// There are none in a folder whose name means nothing to the judge.
    pub rules: Vec<Rule>,
}

impl Example {
    /// The endings that would meet all that is asked of it on the cases as a whole.
    pub(crate) fn expected(&self) -> Vec<Fate> {
        let general = || self.rules.iter().filter(|rule| rule.cases.is_none());
        let suits = |fate: &Fate| general().all(|rule| rule.permitted.contains(fate) && rule.required.contains(fate));
        Fate::ANY.into_iter().filter(suits).collect()
    }

    pub(crate) fn is_known_mistake(&self) -> bool {
        self.recipe.name.starts_with("wrong_answer/") && self.expected() == [Fate::Wrong]
    }

    pub(crate) fn bounds(&self, side: Bound) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.bound == Some(side))
    }
}

impl Problem {
    pub(crate) fn examples(&self, languages: &Languages) -> Result<Vec<Example>> {
        if let Some(package) = &self.package {
            return Ok(package.examples.clone());
        }
        let Some(folder) =
            self.folder.as_ref().map(|folder| folder.join("submissions")).filter(|folder| folder.is_dir())
        else {
            return Ok(Vec::new());
        };
        let example = |recipe: Recipe| {
            let rules = recipe.name.split_once('/').and_then(|(folder, _)| Rule::of_folder(folder));
            Example { recipe, rules: rules.into_iter().collect() }
        };
        Ok(Recipe::search(&files::absolute(&folder)?, languages)?.into_iter().map(example).collect())
    }
}
