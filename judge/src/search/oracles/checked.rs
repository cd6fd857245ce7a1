//! The submission built with run-time checks, which end it at undefined behaviour.

use super::{Oracle, Prepared, REFERENCE};
use crate::build::{Language, Profile};

pub(crate) const CHECKED: Oracle = Oracle {
    name: "checked",
    phrase: "a case with undefined behaviour",
    share: 10,
    doubts_passes: true,
    prepare: |search| {
        let builds = search.builds?;
        let builder = &builds.context.builder;
        // A Rust program that wraps around is well defined, and may mean to.
        let has_sanitizers = builder.language_of(builds.submission).is_some_and(Language::has_sanitizers);
        let applies = has_sanitizers && builder.can_check(builds.submission) && builds.problem.interactor.is_none();
        let checked = applies.then(|| builds.submission_as(Profile::Checked))??;
        Some(Prepared { submission: Some(checked), ..Prepared::default() })
    },
    ..REFERENCE
};
