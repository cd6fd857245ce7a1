//! `judge test` in a repository: each source on its own cases, several at a time.

use std::ops::ControlFlow;

use super::Session;
use crate::base::error::{Error, Result, refuse};
use crate::base::parallel::{Busy, in_order};
use crate::base::text::count;
use crate::build::ProgramSpec;
use crate::build::context::Context;
use crate::check::Passes;
use crate::model::RunResult;
use crate::model::event::{Event, EventSink, Warning};
use crate::operations::suite::{self, CaseFilter, TestOptions};
use crate::problem::formats::{Catalog, Repository};
use crate::report::{Recorder, Run, SessionEvent};
use crate::sandbox::Limits;

/// What came of one source.
#[derive(Default)]
struct Judged {
    /// There is none if it has no cases.
    run: Option<Run>,
    warnings: Vec<String>,
}

impl Session<'_> {
    pub(super) fn test_repository(
        &mut self,
        (catalog, context): (&Catalog, &Context),
        Repository { sources, ignored, unused_cases }: Repository,
        options: &TestOptions,
    ) -> Result<()> {
        let recorder = &mut self.recorder;
        let work = count(sources.len(), "source");
        let sources = recorder.share_of_shard(sources, |spec| &spec.name);
        let options = &TestOptions { filter: CaseFilter { shard: None, ..options.filter.clone() }, ..options.clone() };
        recorder.tell(SessionEvent::Repository { sources: sources.len(), work: &work });
        (recorder.report.is_of_repository, recorder.report.without_cases) = (true, ignored);
        if !unused_cases.is_empty() {
            recorder.warn(Warning::UnusedCases(unused_cases));
        }
        let each = &context.with_jobs((context.jobs / sources.len().max(1)).max(1));
        let passes = Passes::open(options.fresh);
        in_order(
            context.jobs,
            sources.iter().take_while(|_| !context.cancel.is_cancelled()),
            || Busy(&each.idle),
            |_, spec| Ok((spec, judge((catalog, each), spec, (options, passes.as_ref())))),
            |(spec, Judged { run, warnings })| {
                warnings.iter().for_each(|warning| recorder.warning(warning));
                recorder.tell(SessionEvent::Judged(run.as_ref()));
                match run {
                    Some(run) => recorder.report.runs.push(run),
                    None if context.cancel.is_cancelled() => {}
                    None => recorder.report.without_cases.push(spec.name.clone()),
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        context.cancel.check()?;
        if recorder.report.runs.is_empty() && recorder.report.shard.is_none() {
            options.filter.check_matched(0)?;
            refuse!("no source has cases. Put NAME.in and NAME.ans beside each, or in a folder that is named after it");
        }
        Ok(())
    }
}

/// Whatever is wrong with its problem costs only its own row.
fn judge((catalog, context): (&Catalog, &Context), spec: &ProgramSpec, how: (&TestOptions, Option<&Passes>)) -> Judged {
    let mut warnings = Vec::new();
    let mut observer = |event: SessionEvent<'_>| {
        if let SessionEvent::Warning(text) = event {
            warnings.push(text.to_owned());
        }
    };
    let mut recorder = Recorder::new(&mut observer);
    let mut name = spec.name.clone();
    let mut work = || -> Result<Option<Error>> {
        let problem = catalog.problem_for_own(spec.path())?;
        name.clone_from(&problem.name);
        if problem.lack.is_none()
            && how.0.filter.matching(problem.stored_inputs()?).iter().all(|case| problem.lacks_answer(case))
        {
            return Ok(None);
        }
        let own = vec![problem.as_submission(spec.clone())];
        let plan = suite::plan(vec![(problem, own)], &how.0.filter, &mut recorder)?.pop();
        Ok(plan
            .map(|plan| suite::test(context, plan, how, &mut recorder))
            .transpose()?
            .and_then(|result| result.incomplete))
    };
    let error = work().unwrap_or_else(Some).filter(|error| !error.is_interruption());
    if let Some(error) = error.filter(|_| recorder.report.runs.is_empty()) {
        let mut run =
            RunResult { file: spec.path().map(Into::into), ..RunResult::new(&name, &spec.name, Limits::DEFAULT) };
        run.fail_with(error);
        [Event::RunStarted(&run), Event::RunFinished(&run)].into_iter().for_each(|event| recorder.emit(event));
    }
    let run = recorder.report.runs.pop();
    Judged { run, warnings }
}
