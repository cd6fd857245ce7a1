//! Is a problem sound, and how strong are its tests?

mod inputs;
mod mutate;
mod outputs;
mod readiness;
mod remembered;
mod rules;
mod strength;
mod submissions;
mod subtasks;
mod validators;

use std::collections::HashSet;
use std::time::Duration;

pub(crate) use self::rules::SubmissionResult;
pub(crate) use self::submissions::reference_beside;
use crate::base::error::{Result, refuse};
use crate::build::Program;
use crate::build::context::Context;
use crate::check::{Memo, ProblemTools, build_reference};
use crate::model::event::{Activity, Event, EventSink, Work};
use crate::model::{Check, CheckResult, Finding, Owner, Problem, Skipped};
use crate::operations::suite::{Suite, start_problem, warn_about_host, warn_if_answers_are_empty};

#[derive(Clone, Copy, Debug, Default)]
pub struct VerifyOptions {
    /// For each known mistake that no case rejects, find an input that does and save it.
    pub strengthen: bool,
    /// Edit the right solutions, and look for wrong edits that every case lets through.
    pub mutate: bool,
    /// How long the mutants of each solution may take, if not the usual time.
    pub time: Option<Duration>,
    /// Fail a problem that is not ready for a contest.
    pub strict: bool,
    /// Run everything, even what has not changed since the last time.
    pub fresh: bool,
}

impl VerifyOptions {
    /// Refuses a problem for which these options cannot work.
    pub fn check(self, problem: &Problem) -> Result<()> {
        if let (true, Owner::Format(format)) = (self.strengthen, problem.owner) {
            refuse!(
                "{} is a {format}, which the judge never changes; `judge stress --save` finds cases to add",
                problem.name
            );
        }
        if self.mutate && problem.passes.is_some() {
            refuse!("{} is a multi-pass problem, which --mutate does not support", problem.name);
        }
        Ok(())
    }
}

/// One problem while it is being checked.
struct Verifier<'a> {
    tools: &'a ProblemTools<'a>,
    suite: &'a Suite,
    reference: Option<&'a Program>,
    /// In a scored problem, the cases that can be failed with no loss of points.
    pointless: HashSet<String>,
    options: VerifyOptions,
    memo: &'a Memo,
    events: &'a mut dyn EventSink,
    checks: Vec<Check>,
}

impl Verifier<'_> {
    /// Whether a checker judges a whole output. In the first of several passes, any output may do.
    fn has_plain_checker(&self) -> bool {
        self.tools.problem.checker.is_some() && self.has_plain_outputs()
    }

    fn has_plain_outputs(&self) -> bool {
        self.tools.problem.interactor.is_none() && self.tools.problem.passes.is_none()
    }

    fn report(&mut self, finding: Finding) {
        let check = Check { problem: self.tools.problem.name.clone(), finding, is_strict: self.options.strict };
        self.events.emit(Event::Checked(&check));
        self.checks.push(check);
    }
}

pub(crate) fn verify(
    context: &Context,
    mut problem: Problem,
    options: VerifyOptions,
    events: &mut dyn EventSink,
) -> Result<Vec<Check>> {
    options.check(&problem)?;
    let suite = Suite::whole(problem.find_some_inputs(events)?);
    problem.require_answers(&suite.cases)?;
    warn_if_answers_are_empty(&problem, &suite.cases, events);
    let memo = &Memo::open(context, &problem, options.fresh);
    start_problem(context, &mut problem, Work::Judging { cases: suite.cases.len(), shard: None }, memo, events)?;
    warn_about_host(context, &problem, events);
    events.activity(Activity::Building);
    let tools = ProblemTools::build(context, &problem)?;
    let reference =
        if problem.verify_rules.reference_is_an_example { None } else { build_reference(context, &problem)? };
    let examples = problem.examples(context.builder.languages())?;
    if reference.is_none() && examples.is_empty() && !problem.can_validate() {
        refuse!(
            "there is nothing to verify {} with: it has no reference, no submissions/, no input.spec and no validator",
            problem.name
        );
    }
    let counted = problem.groups.as_ref().map(|root| HashSet::<&str>::from_iter(root.cases_that_count()));
    let names = suite.cases.iter().map(|case| case.name.clone());
    let mut verifier = Verifier {
        pointless: names.filter(|name| counted.as_ref().is_some_and(|counted| !counted.contains(&**name))).collect(),
        tools: &tools,
        suite: &suite,
        reference: reference.as_ref(),
        options,
        memo,
        events,
        checks: Vec::new(),
    };
    verifier.check_inputs()?;
    verifier.check_subtasks()?;
    verifier.check_answers()?;
    verifier.check_checker()?;
    verifier.check_validators()?;
    verifier.check_readiness(&examples)?;
    let wrong = verifier.check_submissions(examples.clone())?;
    verifier.check_strength(wrong)?;
    if options.strict && problem.verify_rules.left_out > 0 {
        verifier.report(Finding::Skipped(Skipped::Programs));
    }
    if verifier.checks.iter().any(|check| check.result() == CheckResult::Failed) {
        memo.forget_timings();
    }
    if let remembered @ 1.. = memo.save() {
        verifier.events.emit(Event::Remembered(remembered));
    }
    if options.mutate {
        verifier.check_mutants(&examples)?;
    }
    Ok(verifier.checks)
}
