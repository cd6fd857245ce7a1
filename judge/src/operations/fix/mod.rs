//! Looking for the edit that mends a failure, and for the lines that it is likeliest to be on.

mod attack;
mod mender;
mod pairs;
mod pool;
mod remedy;
mod round;
mod stored;
mod survivors;
mod suspects;
#[cfg(test)]
mod tests;
mod trial;
mod write;

use std::path::PathBuf;
use std::time::Duration;

use gavel_generator::Spec;

use self::mender::Mender;
use self::pool::Pool;
use self::stored::StoredCase;
pub(crate) use self::write::write;
use crate::base::error::{Error, Result};
use crate::build::context::Context;
use crate::build::{Build, ProgramSpec};
use crate::check::{ProblemTools, build_reference};
use crate::explain::edit::Syntax;
use crate::explain::mutants::Subject;
use crate::model::event::{Activity, Event, EventSink};
use crate::model::{Fix, PartialFix, Problem, QuotedLine, Uneditable};
use crate::operations::stress::{self, FailureReport, StressOptions};
use crate::search::{InputSource, OtherBuilds, Search, WarmPrograms};

/// How hard to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A few seconds, for one edit.
    Brief,
    /// A minute, for one edit or two.
    Thorough,
}

#[derive(Clone, Copy, Debug)]
pub struct FixOptions {
    /// With none, it depends on the effort and the language.
    pub time: Option<Duration>,
    pub effort: Effort,
}

impl FixOptions {
    fn is_thorough(self) -> bool {
        self.effort == Effort::Thorough
    }

    fn time_for(self, syntax: &Syntax) -> Duration {
        self.time.unwrap_or(if self.is_thorough() { Duration::from_secs(60) } else { syntax.pace.search })
    }
}

/// Why mutants do not tell which lines are the likeliest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    /// A part of this line was not understood, and so has no mutants.
    Unparsed(usize),
    /// Nor has the code in this file.
    OtherFile(PathBuf),
    /// The program behaves differently when it is built as its mutants are.
    Unfaithful,
}

/// What the search came to.
#[derive(Debug, Default)]
pub(crate) struct FixResult {
    /// Why there was no search, if there was none.
    pub uneditable: Option<Uneditable>,
    pub fix: Option<Fix>,
    /// Only where there is no `fix`.
    pub partial: Option<PartialFix>,
    /// The likeliest first.
    pub suspects: Vec<QuotedLine>,
    /// How many of the first of those the evidence sets apart from the other lines.
    pub singled_out: usize,
    /// With this, there is no partial edit, and no suspect but the line of the `fix`.
    pub unranked: Option<Unranked>,
    /// How many edits were run.
    pub tried: usize,
    pub took: Duration,
    /// Whether an edit was held back because too few inputs could be run on it.
    pub is_hardly_tried: bool,
    /// Whether only stored cases were there to try them on.
    pub is_stored_only: bool,
    /// The copy of the source as it was, if the fix has been written to it.
    pub backup: Option<PathBuf>,
    /// An interruption or an error, which takes nothing from the counterexample.
    pub stopped_by: Option<Error>,
}

/// `problem` and `search` are those with which `stress` came upon `failure`.
pub(crate) fn fix(
    context: &Context,
    (problem, spec): (&Problem, ProgramSpec),
    (failure, search): (&FailureReport, &StressOptions),
    options: FixOptions,
    events: &mut dyn EventSink,
) -> FixResult {
    let (started, mut result) = (context.clock.now(), FixResult::default());
    // Inputs that a guess may wrongly allow are not held against an edit, if the counterexample needs none.
    let cautious = stress::cautious_problem(problem, &failure.counterexample);
    let problem = cautious.as_ref().unwrap_or(problem);
    let ending =
        look(context, (problem, &problem.as_submission(spec)), (failure, search), options, &mut result, events);
    FixResult { took: context.clock.since(started), stopped_by: ending.err(), ..result }
}

fn look(
    context: &Context,
    (problem, spec): (&Problem, &ProgramSpec),
    (failure, stress_options): (&FailureReport, &StressOptions),
    options: FixOptions,
    result: &mut FixResult,
    events: &mut dyn EventSink,
) -> Result<()> {
    let (_, suite) = stress::stored_cases(problem, &stress_options.start, &mut |_: Event<'_>| {})?;
    let stored = StoredCase::all(problem, &suite.cases)?;
    let secrets = problem.secrets(&stored.iter().map(|stored| stored.case.clone()).collect::<Vec<_>>());
    let tools = ProblemTools::build(context, problem)?;
    let Build::Ready(program) = context.builder.submission(spec, &context.variant, &secrets, &problem.files)? else {
        result.uneditable = Some(Uneditable::Unstable);
        return Ok(());
    };
    let subject = match Subject::of(&tools, (spec, &secrets), &program)? {
        Ok(_) if !problem.can_judge_answers() && suite.cases.is_empty() && failure.cause.is_none() => {
            Err(Uneditable::NoAnswers)
        }
        subject => subject,
    };
    let Ok(subject) = subject.inspect_err(|why| result.uneditable = Some(why.clone())) else { return Ok(()) };
    events.activity(Activity::Editing { tried: 0 });

    let reference = build_reference(context, problem)?;
    let trusted: Option<Spec> = stress::trusted_inputs(problem, stress_options)?;
    let warm = match stress_options.cold {
        true => WarmPrograms::default(),
        false => WarmPrograms::of(&program, reference.as_ref(), |program| context.builder.reused(program))?,
    };
    let search = Search::new(&tools, &program, reference.as_ref(), warm).trusting(trusted.as_ref());
    let builds = OtherBuilds::new(context, problem, (spec, &secrets, &program), None, !stress_options.cold);
    let twin = failure.cause.as_ref().and_then(|cause| builds.edited(cause.twin.as_ref()?, context.variant.profile));
    let search = match (&failure.cause, &twin) {
        (None, _) => Some(search),
        (Some(_), Some(twin)) => Some(search.against(twin, builds.server(twin))),
        (Some(_), None) => search.with_builds(&builds).under(failure.counterexample.oracle),
    };
    let Some(search) = search else {
        result.uneditable = Some(Uneditable::Unstable);
        return Ok(());
    };
    let plan = stress_options.start.plan().filter(|_| !search.is_on_its_own());
    let source = plan.map_or(Ok(None), |plan| InputSource::of(&tools, &plan.generating, &plan.set))?;
    result.is_stored_only = source.is_none();

    let inputs = pool::Inputs { search: &search, source: source.as_ref(), stored: &stored };
    let deadline = || context.clock.now() + options.time_for(subject.tree.syntax);
    result.fix = remedy::tried(&inputs, &subject, failure, deadline(), events)?;
    if result.fix.is_some() || failure.cause.as_ref().is_some_and(|cause| !cause.is_answer_right) {
        result.suspects.extend(failure.place.clone());
        return Ok(());
    }
    let (pool, counts) = Pool::with_counts(&inputs, &subject, failure)?;
    Mender { inputs: &inputs, failure, options, deadline: deadline(), result, events }.mend(&subject, pool, counts)
}
