//! A run's score, as the report holds it.

use crate::Verdict;
use crate::model::{self, rounded};
use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::model::Run;

/// It is empty where the problem is not scored, or not all cases that count have run.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupScore>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: Option<f64>,
}

impl From<&model::Scores> for Scores {
    fn from(model::Scores { whole, groups }: &model::Scores) -> Self {
        let group = |model::GroupScore { name, score, .. }: &model::GroupScore| GroupScore {
            name: name.clone(),
            verdict: score.verdict,
            score: rounded(score.points),
            max_score: score.best.map(rounded),
        };
        let groups = groups.iter().filter(|group| group.has_cases).map(group).collect();
        Self { score: Some(rounded(whole.points)), max_score: whole.best.map(rounded), groups }
    }
}

impl Scores {
    /// Such as `30/100`.
    pub fn fraction(&self) -> Option<String> {
        self.score.map(|score| fraction(score, self.max_score))
    }

    pub fn group(&self, name: &str) -> Option<&GroupScore> {
        self.groups.iter().find(|group| group.name == name)
    }
}

impl GroupScore {
    pub fn fraction(&self) -> String {
        fraction(self.score, self.max_score)
    }

    /// Its name without the folder that all groups of a package have.
    pub fn short_name(&self) -> &str {
        self.name.strip_prefix("secret/").unwrap_or(&self.name)
    }
}

/// For people, who need no more than two decimals.
pub fn points(score: f64) -> String {
    ((score * 100.0).round() / 100.0).to_string()
}

fn fraction(score: f64, most: Option<f64>) -> String {
    most.filter(|most| *most >= score)
        .map_or_else(|| points(score), |most| format!("{}/{}", points(score), points(most)))
}

/// One group of each name that any of the runs has, in order.
pub fn all_groups<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<&'a GroupScore> {
    let mut all: Vec<&GroupScore> = Vec::new();
    for group in runs.into_iter().flat_map(|run| &run.conclusion.scores.groups) {
        if all.iter().all(|known| known.name != group.name) {
            all.push(group);
        }
    }
    all
}
