//! Edition 1. Each case draws its own styles, so that a run is a mixture of different generators.
//!
//! This folder is frozen: everything in it, and in `common`, decides the bytes that a stored seed gives, down to the
//! order of the draws. Snapshots of those bytes are in the tests.

mod array;
mod element;
mod graph;
mod grid;
mod preset;
mod profile;
mod sampler;
mod schedule;
mod ties;

use std::sync::Arc;

use self::preset::{Preset, STYLES};
use self::profile::CaseProfile;
use self::sampler::Sampler;
use super::Options;
use super::common::blame::likeliest_cause;
use super::common::{Plan, distribution, fit, lookahead, mask, solve, sums};
use crate::model::Description;
use crate::read::{self, Layout};
use crate::rng::Rng;
use crate::value::Data;
use crate::walk::{self, Env, Violation};
use crate::{GenerateError, Input};

/// The work that an attempt may take for each value.
const WORK_PER_VALUE: u64 = 25;

/// How long to go on after attempts at a case fail.
#[derive(Default)]
struct Retries {
    failures: u64,
    work: u64,
    /// Like `work`, but with a large attempt counting for little, so that a few of those do not
    /// use up what many small ones need.
    waste: u64,
}

impl Retries {
    const MOST_ATTEMPTS: u64 = 1_000;
    const LEAST_ATTEMPTS: u64 = 24;
    const MOST_WASTE: u64 = 5_000_000;
    const MOST_WORK: u64 = 60_000_000;

    fn may_go_on(&self) -> bool {
        let is_cheap = self.failures < Self::LEAST_ATTEMPTS || self.waste <= Self::MOST_WASTE;
        is_cheap && self.failures < Self::MOST_ATTEMPTS && self.work < Self::MOST_WORK
    }

    fn add_failure(&mut self, work: u64) {
        self.failures += 1;
        self.work += work.min(Self::MOST_WORK / 3);
        self.waste += work.min(Self::MOST_WASTE / 16);
        if work > Self::MOST_WASTE / 4 {
            self.failures = self.failures.max(CaseProfile::SMALL_AFTER);
        }
    }
}

pub(super) fn style_names() -> Vec<&'static str> {
    STYLES.iter().map(|&(name, _)| name).collect()
}

pub(crate) fn case(
    description: &Arc<Description>,
    plan: &Plan,
    options: &Options,
    seed: u64,
    index: u64,
) -> Result<Input, GenerateError> {
    let refuse = |error| GenerateError(description.source.point(&error));
    if let Some(error) = &description.oversized {
        return Err(refuse(error.clone()));
    }
    let mut rng = Rng::new(seed, index);
    let style = STYLES.iter().find(|(name, _)| options.style.as_ref().is_some_and(|style| style.0 == *name));
    let preset = style.map_or(Preset::Swarm, |&(_, preset)| preset);
    let profile = CaseProfile::new(&mut rng, description, preset, options.growing.then_some(index));
    let mut retries = Retries::default();
    let mut violations = Vec::new();
    while retries.may_go_on() {
        let (drawn, work) = attempt(description, plan, &mut rng, profile.relaxed(retries.failures), &[]);
        match drawn.and_then(|data| printed(description, data)) {
            Ok(input) => return Ok(input),
            Err(violation) if violation.fatal => return Err(refuse(violation.span.error(violation.message))),
            Err(violation) => violations.push(violation),
        }
        retries.add_failure(work);
    }
    Err(refuse(likeliest_cause(&violations)))
}

/// One try at a small case with modest values, for the shrinker, and the work that it took.
///
/// No size is more than `sizes` above its least, and no field above its ceiling.
pub(crate) fn small_case(
    description: &Description,
    plan: &Plan,
    rng: &mut Rng,
    sizes: u64,
    ceilings: &[Option<i64>],
) -> (Option<Data>, u64) {
    let profile = CaseProfile::modest(rng, sizes);
    let (drawn, work) = attempt(description, plan, rng, profile, ceilings);
    (drawn.ok(), work)
}

/// One try at a case with no field above its ceiling, and the work that it took.
fn attempt(
    description: &Description,
    plan: &Plan,
    rng: &mut Rng,
    profile: CaseProfile,
    ceilings: &[Option<i64>],
) -> (Result<Data, Violation>, u64) {
    let mut env = Env::new(description, WORK_PER_VALUE);
    let walked = walk::walk(&mut env, &mut Sampler::new(description, plan, rng, profile, ceilings));
    let work = env.work();
    (walked.map(|()| env.into_data()), work)
}

/// Prints a case, and reads it back where the walk alone does not prove it valid.
fn printed(description: &Arc<Description>, data: Data) -> Result<Input, Violation> {
    let input = Input::new(description, data);
    let pinned = description.checks.iter().find(|check| check.condition.last_element().is_some());
    let Some(span) = description.ambiguous.or_else(|| pinned.map(|check| check.span)) else {
        return Ok(input);
    };
    match read::parse(description, input.text(), Layout::Strict) {
        Ok(data) => Ok(Input::new(description, data)),
        Err(error) => Err(Violation::new(span, format!("the input was invalid at {error}"))),
    }
}
