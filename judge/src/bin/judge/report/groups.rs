//! A scored problem's groups, as the report of a shard holds them, so that merging can give the score.

use std::collections::BTreeMap;

use gavel_judge::model::{Accepts, Combine, Member, Scoring, TestGroup};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    name: String,
    members: Vec<GroupMember>,
    #[serde(with = "CombineName")]
    combine: Combine,
    stops_at_rejection: bool,
    #[serde(with = "AcceptsName")]
    accepts: Accepts,
    accept_score: Option<f64>,
    reject_score: f64,
    /// An end that is `null` is open.
    range: [Option<f64>; 2],
    needs: Vec<String>,
    minimises: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    worth: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scorer_args: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum GroupMember {
    Case(String),
    Group(Group),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Combine", rename_all = "snake_case")]
enum CombineName {
    Sum,
    Average,
    Min,
    Max,
    AllOrNothing,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Accepts", rename_all = "snake_case")]
enum AcceptsName {
    All,
    Any,
    Always,
}

impl From<&TestGroup> for Group {
    fn from(TestGroup { name, members, scoring }: &TestGroup) -> Self {
        let member = |member: &Member| match member {
            Member::Case(name) => GroupMember::Case(name.clone()),
            Member::Group(group) => GroupMember::Group(group.into()),
        };
        Self {
            name: name.clone(),
            members: members.iter().map(member).collect(),
            combine: scoring.combine,
            stops_at_rejection: scoring.stops_at_rejection,
            accepts: scoring.accepts,
            accept_score: scoring.accept_score,
            reject_score: scoring.reject_score,
            range: [scoring.range.0, scoring.range.1].map(|end| end.is_finite().then_some(end)),
            needs: scoring.needs.clone(),
            minimises: scoring.minimises,
            worth: scoring.worth.clone(),
            scorer_args: scoring.scorer_args.clone(),
        }
    }
}

impl From<Group> for TestGroup {
    fn from(group: Group) -> Self {
        let member = |member| match member {
            GroupMember::Case(name) => Member::Case(name),
            GroupMember::Group(group) => Member::Group(group.into()),
        };
        let scoring = Scoring {
            combine: group.combine,
            stops_at_rejection: group.stops_at_rejection,
            accepts: group.accepts,
            accept_score: group.accept_score,
            reject_score: group.reject_score,
            range: (group.range[0].unwrap_or(f64::NEG_INFINITY), group.range[1].unwrap_or(f64::INFINITY)),
            needs: group.needs,
            minimises: group.minimises,
            worth: group.worth,
            scorer_args: group.scorer_args,
        };
        Self { name: group.name, members: group.members.into_iter().map(member).collect(), scoring }
    }
}
