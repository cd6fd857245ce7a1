//! Draws cases. Each chooses its own styles, so that a run is a mixture of different generators.
//!
//! Snapshots pin the bytes. A change to them, here or in `rand`, raises [`Edition::NEWEST`].

mod blame;
mod conditions;
mod distribution;
mod fit;
mod largest;
mod lookahead;
mod mask;
mod options;
mod picker;
mod plan;
mod profile;
mod rescale;
mod sampler;
mod schedule;
mod sequence;
mod shapes;
mod solve;
mod sums;

use std::sync::Arc;

use self::conditions::Conditions;
pub use self::options::{Edition, Options, Style};
pub(crate) use self::plan::Plan;
use self::profile::Profile;
use self::sampler::Sampler;
pub use self::schedule::Scale;
use crate::model::Description;
use crate::read::{self, Layout};
use crate::rng::Rng;
use crate::syntax::{Diagnostic, Span};
use crate::value::Data;
use crate::walk::{self, Env, Violation};
use crate::{GenerateError, Input};

/// The work that an attempt may take for each value.
const WORK_PER_VALUE: u64 = 60;

/// How attempts at a case give way: first their shapes, and then, step by step, their sizes.
#[derive(Default)]
struct Retries {
    violations: Vec<Violation>,
    work: u64,
    /// How often the sizes have given way, and the failures and the work since the last time.
    steps: u32,
    failures_at_step: u32,
    work_at_step: u64,
}

impl Retries {
    const MOST_ATTEMPTS: usize = 1_500;
    const MOST_WORK: u64 = 30_000_000;
    /// Sizes stay for as many cheap attempts as this allows.
    const WORK_AT_STEP: u64 = 400_000;

    fn may_go_on(&self) -> bool {
        self.violations.len() < Self::MOST_ATTEMPTS && self.work < Self::MOST_WORK
    }

    fn add_failure(&mut self, violation: Violation, work: u64) {
        self.violations.push(violation);
        self.work += work.min(Self::MOST_WORK / 24);
        (self.failures_at_step, self.work_at_step) = (self.failures_at_step + 1, self.work_at_step + work);
        let (least, most) = if self.steps == 0 { (4, 200) } else { (1, 24) };
        if self.failures_at_step >= most || self.failures_at_step >= least && self.work_at_step > Self::WORK_AT_STEP {
            (self.steps, self.failures_at_step, self.work_at_step) = (self.steps + 1, 0, 0);
        }
    }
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
    let slot = options.growing.then(|| schedule::slot(index));
    let first = Profile::new(&mut rng, description, plan, options.style.as_ref(), slot);
    let mut retries = Retries::default();
    while retries.may_go_on() {
        let profile = first.relaxed(&mut rng, retries.violations.len(), retries.steps);
        let (drawn, work) = attempt(description, plan, &mut rng, profile, &[]);
        let violation = match drawn.and_then(|drawn| printed(description, drawn)) {
            Ok(input) if retries.steps == 0 || !first.is_large() || !description.has_sizes() => return Ok(input),
            Ok(input) => {
                let warning = description.source.point(&shortfall(&retries.violations, &input));
                return Ok(input.with_shortfall(warning));
            }
            Err(violation) if violation.fatal => return Err(refuse(violation.span.error(violation.message))),
            Err(violation) => violation,
        };
        retries.add_failure(violation, work);
    }
    Err(refuse(blame::likeliest_cause(&retries.violations)))
}

fn shortfall(violations: &[Violation], input: &Input) -> Diagnostic {
    let reached =
        Some(input.summary()).filter(|summary| !summary.is_empty()).map(|summary| format!(", with {summary}"));
    let span = blame::commonest(violations).map(|violation| violation.span).unwrap_or_default();
    span.error(format!(
        "no large input was found that satisfies this, so a case stayed smaller{}",
        reached.unwrap_or_default()
    ))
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
    let profile = Profile::modest(rng, sizes);
    let (drawn, work) = attempt(description, plan, rng, profile, ceilings);
    (drawn.ok().map(|drawn| drawn.data), work)
}

struct Drawn {
    data: Data,
    /// A clause for whose sake values were changed after other rules had been checked.
    repaired: Option<Span>,
}

fn attempt(
    description: &Description,
    plan: &Plan,
    rng: &mut Rng,
    profile: Profile,
    ceilings: &[Option<i64>],
) -> (Result<Drawn, Violation>, u64) {
    let mut env = Env::new(description, WORK_PER_VALUE);
    let mut sampler = Sampler::new(description, plan, rng, profile, ceilings);
    let walked = walk::walk(&mut env, &mut sampler);
    let work = env.work();
    (walked.map(|()| Drawn { data: env.into_data(), repaired: sampler.repaired }), work)
}

/// Prints a case, and reads it back where the walk alone does not prove it valid.
fn printed(description: &Arc<Description>, Drawn { data, repaired }: Drawn) -> Result<Input, Violation> {
    let input = Input::new(description, data);
    let Some(span) = repaired.or(description.ambiguous) else { return Ok(input) };
    match read::parse(description, input.text(), Layout::Strict) {
        Ok(data) => Ok(Input::as_written(description, data, input.into_text())),
        Err(error) => Err(Violation::new(span, format!("the input was invalid at {error}"))),
    }
}
