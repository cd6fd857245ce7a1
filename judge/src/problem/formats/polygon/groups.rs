//! Polygon's groups and points.

use super::Read;
use super::descriptor::{Test, Testset};
use crate::model::{Accepts, Case, Combine, Member, Scoring, TestGroup};

/// The name of the group of the tests that are in none.
const REST: &str = "tests";

/// With no points anywhere, the problem is not scored.
pub(super) fn read(testset: &Testset, tests: &[Test], cases: &[Case]) -> Read<Option<TestGroup>> {
    let declared = &testset.groups.items;
    let points = || tests.iter().map(|test| test.points).chain(declared.iter().map(|group| group.points)).flatten();
    if let Some(odd) = points().find(|points| !(0.0..1e15).contains(points)) {
        return Err(format!("{odd} is no number of points"));
    }
    if points().all(|points| points == 0.0) {
        return Ok(None);
    }
    let group_of = |test: &'_ Test| test.group.clone().unwrap_or_else(|| REST.into());
    let members = |name: &str| tests.iter().zip(cases).filter(|(test, _)| group_of(test) == name).collect::<Vec<_>>();
    let mut groups: Vec<TestGroup> = Vec::new();
    for name in tests.iter().map(group_of) {
        if groups.iter().any(|group| group.name == name) {
            continue;
        }
        let (own, members_here) = (declared.iter().find(|group| group.name == name), members(&name));
        let worth = members_here.iter().map(|(test, case)| (case.name.clone(), test.points.unwrap_or(0.0)));
        let sum: f64 = worth.clone().map(|(_, points)| points).sum();
        let scoring = match own.and_then(|own| own.policy.as_deref()) {
            None | Some("each-test") => Scoring { accepts: Accepts::Any, ..Scoring::new(Combine::Sum, sum) },
            Some("complete-group") => {
                Scoring::new(Combine::AllOrNothing, own.and_then(|own| own.points).unwrap_or(sum))
            }
            Some(policy) => return Err(format!("the points policy `{policy}` is not supported")),
        };
        let needed = dependencies(testset, &name);
        if let Some(unknown) = needed.iter().find(|other| members(other).is_empty()) {
            return Err(format!("the group `{name}` depends on `{unknown}`, which has no tests"));
        }
        let needs = needed.iter().flat_map(|other| members(other)).map(|(_, case)| case.name.clone()).collect();
        let members = members_here.iter().map(|(_, case)| Member::Case(case.name.clone())).collect();
        groups.push(TestGroup { name, members, scoring: Scoring { worth: worth.collect(), needs, ..scoring } });
    }
    Ok(Some(TestGroup::sum_of(groups)))
}

/// The groups that this one depends on, directly or not.
fn dependencies<'a>(testset: &'a Testset, name: &'a str) -> Vec<&'a str> {
    let (mut found, mut next) = (vec![name], 0);
    while let Some(&name) = found.get(next) {
        let direct = testset.groups.items.iter().filter(|group| group.name == name);
        for other in direct.flat_map(|group| &group.dependencies.items) {
            if !found.contains(&other.group.as_str()) {
                found.push(&other.group);
            }
        }
        next += 1;
    }
    found.split_off(1)
}
