//! A scored problem's groups, as the report of a shard holds them, so that merging can give the score.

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
        let Scoring { combine, stops_at_rejection, accepts, accept_score, reject_score, range, minimises, .. } =
            *scoring;
        let member = |member: &Member| match member {
            Member::Case(name) => GroupMember::Case(name.clone()),
            Member::Group(group) => GroupMember::Group(group.into()),
        };
        let (name, members, needs) = (name.clone(), members.iter().map(member).collect(), scoring.needs.clone());
        let range = [range.0, range.1].map(|end| end.is_finite().then_some(end));
        Self {
            name,
            members,
            combine,
            stops_at_rejection,
            accepts,
            accept_score,
            reject_score,
            range,
            needs,
            minimises,
        }
    }
}

impl From<Group> for TestGroup {
    fn from(group: Group) -> Self {
        let Group {
            name,
            members,
            combine,
            stops_at_rejection,
            accepts,
            accept_score,
            reject_score,
            range,
            needs,
            minimises,
        } = group;
        let member = |member| match member {
            GroupMember::Case(name) => Member::Case(name),
            GroupMember::Group(group) => Member::Group(group.into()),
        };
        let range = (range[0].unwrap_or(f64::NEG_INFINITY), range[1].unwrap_or(f64::INFINITY));
        let scoring =
            Scoring { combine, stops_at_rejection, accepts, accept_score, reject_score, range, needs, minimises };
        Self { name, members: members.into_iter().map(member).collect(), scoring }
    }
}
