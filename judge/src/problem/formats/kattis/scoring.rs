//! A package's groups and their scoring, by the default rules of each version.

use std::path::Path;

use super::data::{self, CaseOptionsByName, Group};
use super::metadata::Metadata;
use super::settings::{Aggregation, Grading, OnReject};
use super::yaml::Scalar;
use crate::base::error::{Error, Result};
use crate::model::{Accepts, Combine, Member, Scoring, TestGroup};

/// Also tells each case what it is worth, where the version defines that.
pub(super) fn groups(root: &Group, metadata: &Metadata, options: &mut CaseOptionsByName) -> Result<Option<TestGroup>> {
    // Packages of the 2023-07 draft still have the legacy keys.
    if metadata.is_legacy || has_legacy_keys(root) {
        return legacy(root, metadata.minimises).map(Some);
    }
    let secret = root.groups().find(|group| group.name == "secret");
    secret.map(|secret| modern(secret, root, options)).transpose()
}

fn legacy(group: &Group, minimises: bool) -> Result<TestGroup> {
    let settings = &group.settings;
    let number = |given: &Option<Scalar>, usual| checked(group, given.as_ref().map_or(Ok(usual), Scalar::number));
    let flags = settings.grader_flags.clone().unwrap_or_default();
    let (mut combine, mut always) = (Combine::Sum, false);
    let scorer_args = (settings.grading == Some(Grading::Custom)).then(|| flags.0.clone());
    for flag in flags.0.iter().filter(|_| scorer_args.is_none()) {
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
    let mut members = Vec::new();
    for member in &group.members {
        match member {
            data::Member::Case(case) => members.push(Member::Case(case.name.clone())),
            data::Member::Group(inner)
                if inner.name == "sample" && flags.has("ignore_sample") && scorer_args.is_none() => {}
            data::Member::Group(inner) => members.push(Member::Group(legacy(inner, minimises)?)),
        }
    }
    let unbounded = Ok((f64::NEG_INFINITY, f64::INFINITY));
    let scoring = Scoring {
        stops_at_rejection: settings.on_reject != Some(OnReject::Continue),
        accepts: match (always, flags.has("accept_if_any_accepted")) {
            (true, _) => Accepts::Always,
            (false, true) => Accepts::Any,
            (false, false) => Accepts::All,
        },
        accept_score: Some(number(&settings.accept_score, 1.0)?),
        reject_score: number(&settings.reject_score, 0.0)?,
        range: checked(group, settings.range.as_ref().map_or(unbounded, |range| range.range()))?,
        minimises,
        scorer_args,
        ..Scoring::new(combine, 0.0)
    };
    Ok(TestGroup { name: group.name.clone(), members, scoring })
}

fn modern(group: &Group, root: &Group, options: &mut CaseOptionsByName) -> Result<TestGroup> {
    let (settings, is_secret) = (&group.settings, group.name == "secret");
    let most = match &settings.max_score {
        Some(Scalar::Text(word)) if word == "unbounded" => None,
        Some(most) => Some(checked(group, most.number())?),
        None => is_secret.then_some(100.0),
    };
    let cases = group.cases();
    let usual = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let (combine, per_case) = match settings.score_aggregation.unwrap_or(usual) {
        Aggregation::Sum => (Combine::Sum, most.map(|most| most / cases.len() as f64)),
        Aggregation::Min => (Combine::Min, most),
        Aggregation::PassFail if most.is_some() => (Combine::AllOrNothing, None),
        Aggregation::PassFail => return checked(group, Err("a pass-fail group needs a `max_score`".into())),
    };
    let members = if group.groups().any(|inner| inner.file.is_some()) {
        if !is_secret || group.groups().filter(|inner| inner.file.is_some()).count() < group.members.len() {
            return checked(group, Err("only secret/ may hold groups, and then nothing but groups".into()));
        }
        group.groups().map(|inner| modern(inner, root, options).map(Member::Group)).collect::<Result<_>>()?
    } else {
        cases.iter().for_each(|case| options.entry(case.name.clone()).or_default().max_score = per_case);
        cases.iter().map(|case| Member::Case(case.name.clone())).collect()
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
    let scoring = Scoring {
        accepts: Accepts::Any,
        accept_score: per_case,
        needs,
        ..Scoring::new(combine, most.unwrap_or(f64::INFINITY))
    };
    Ok(TestGroup { name: group.name.clone(), members, scoring })
}

fn has_legacy_keys(group: &Group) -> bool {
    let own = &group.settings;
    let is_scored = own.accept_score.is_some() || own.reject_score.is_some() || own.range.is_some();
    is_scored
        || own.grading.is_some()
        || own.grader_flags.is_some()
        || own.on_reject.is_some()
        || group.groups().any(has_legacy_keys)
}

/// Says which group an error is about.
fn checked<T>(group: &Group, result: std::result::Result<T, String>) -> Result<T> {
    let place = || group.file.clone().unwrap_or_else(|| Path::new("data").join(&group.name));
    result.map_err(|cause| Error::in_file(&place(), cause))
}
