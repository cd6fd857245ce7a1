//! Every program on every case: run in parallel, and collected in order.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::{Submission, Suite};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::base::parallel::{in_order, lock};
use crate::check::{CaseRunner, ProblemTools};
use crate::event::{Event, EventSink};
use crate::model::{Case, CaseResult, Evidence, Note, Problem, RunResult, Verdict};
use crate::store::proposals;

/// Evidence is kept for so many of a run's failures.
const WITH_EVIDENCE: usize = 10;

struct JudgedCase {
    result: CaseResult,
    /// For a failure that may turn out to be the run's first.
    output: Option<Blob>,
}

/// One run for each submission. After a cancellation, the events tell what was finished.
pub(crate) fn judge_all(
    tools: &ProblemTools<'_>,
    submissions: &[Submission],
    suite: &Suite,
    events: &mut dyn EventSink,
) -> Result<Vec<RunResult>> {
    let ProblemTools { context, problem, .. } = *tools;
    let built =
        || submissions.iter().enumerate().filter_map(|(number, submission)| Some((number, submission.program()?)));
    events.emit(Event::RunsPlanned { runs: submissions.len(), cases: built().count() * suite.cases.len() });
    let failures: Vec<Mutex<BTreeSet<usize>>> = submissions.iter().map(|_| Mutex::default()).collect();
    let pairs =
        built().flat_map(|(number, program)| (0..suite.cases.len()).map(move |position| (number, program, position)));
    let mut collector = RunCollector { problem, submissions, suite, events, finished: Vec::new(), open: None };
    in_order(
        context.jobs.min(submissions.len() * suite.cases.len()),
        pairs.take_while(|_| !context.cancel.is_cancelled()),
        || None,
        |current: &mut Option<(usize, CaseRunner<'_>)>, (number, program, position)| {
            let submission = &submissions[number];
            let earlier_failures = || lock(&failures[number]).range(..position).take(WITH_EVIDENCE).count();
            if submission.fail_fast && earlier_failures() > 0 {
                return Ok(None);
            }
            current.take_if(|(own, _)| *own != number);
            let (_, runner) = current
                .get_or_insert_with(|| (number, CaseRunner::with_limits(tools, program, submission.limits(problem))));
            let judged = judge_one(problem, runner, submission, &suite.cases[position], earlier_failures);
            if !judged.as_ref().is_ok_and(|judged| judged.result.verdict.is_accepted()) {
                lock(&failures[number]).insert(position);
            }
            Ok(Some((number, judged)))
        },
        |judged| {
            judged.into_iter().for_each(|(number, judged)| collector.record(number, judged));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let runs = collector.finish();
    context.cancel.check().map(|()| runs)
}

fn judge_one(
    problem: &Problem,
    runner: &mut CaseRunner<'_>,
    submission: &Submission,
    case: &Case,
    earlier_failures: impl Fn() -> usize,
) -> Result<JudgedCase> {
    let (data, mut judgement) = runner.judge_stored(case)?;
    if submission.proposes
        && let Err(error) = proposals::update(problem, case, &judgement)
    {
        judgement.notes.push(Note::NotProposed(error));
    }
    let mut result = CaseResult::new(&case.name, &judgement);
    if judgement.verdict.is_accepted() || earlier_failures() == WITH_EVIDENCE {
        return Ok(JudgedCase { result, output: None });
    }
    result.evidence =
        Some(Box::new(Evidence { input_file: Some(case.input.clone()), ..Evidence::new(&data.input, &judgement) }));
    Ok(JudgedCase { result, output: (earlier_failures() == 0).then_some(judgement.output) })
}

/// Gathers the ordered results into runs, and tells of each as it opens and closes.
struct RunCollector<'a> {
    problem: &'a Problem,
    submissions: &'a [Submission],
    suite: &'a Suite,
    events: &'a mut dyn EventSink,
    finished: Vec<RunResult>,
    open: Option<OpenRun>,
}

struct OpenRun {
    run: RunResult,
    failures: usize,
    /// What has ended it early.
    error: Option<Error>,
}

impl RunCollector<'_> {
    fn record(&mut self, number: usize, judged: Result<JudgedCase>) {
        self.close_runs_before(number);
        let mut open = self.take_open_run();
        let is_over = open.error.is_some() || (open.failures > 0 && self.submissions[number].fail_fast);
        match judged {
            _ if is_over => {}
            Ok(JudgedCase { mut result, output }) => {
                // A worker that ran ahead could not yet know how many failures came before its own.
                result.evidence.take_if(|_| open.failures >= WITH_EVIDENCE);
                self.events
                    .emit(Event::CaseJudged { case: &result, output: output.as_ref().filter(|_| open.failures == 0) });
                open.failures += usize::from(!result.verdict.is_accepted());
                open.run.cases.push(result);
            }
            Err(error) => open.error = Some(error).filter(|error| !error.is_interruption()),
        }
        self.open = Some(open);
    }

    fn finish(mut self) -> Vec<RunResult> {
        self.close_runs_before(self.submissions.len());
        self.events.emit(Event::RunsFinished);
        self.finished
    }

    /// The first run that is not finished, which is started if it has not been.
    fn take_open_run(&mut self) -> OpenRun {
        self.open.take().unwrap_or_else(|| {
            let run = self.submissions[self.finished.len()].start_run(self.problem, self.suite);
            self.events.emit(Event::RunStarted(&run));
            OpenRun { run, failures: 0, error: None }
        })
    }

    fn close_runs_before(&mut self, number: usize) {
        while self.finished.len() < number {
            let OpenRun { mut run, error, .. } = self.take_open_run();
            if self.submissions[self.finished.len()].program().is_some() {
                conclude(&mut run, self.problem);
            }
            error.into_iter().for_each(|error| run.fail_with(error));
            self.events.emit(Event::RunFinished(&run));
            self.finished.push(run);
        }
    }
}

/// Gives a run the verdict and the score that its cases add up to.
fn conclude(run: &mut RunResult, problem: &Problem) {
    let was_judged = !run.cases.is_empty() || run.total == 0;
    run.verdict = was_judged.then(|| Verdict::of_run(run.cases.iter().map(|case| case.verdict)));
    if run.verdict != Some(Verdict::JuryError) {
        match problem.score(&run.cases) {
            Ok(scores) => run.score = scores.and_then(|mut scores| scores.remove("")),
            Err(error) => run.fail_with(Error::jury(error)),
        }
    }
}
