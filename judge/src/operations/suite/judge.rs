//! Every program on every case: run in parallel, and collected in order.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::skipping::Shortcuts;
use super::{Submission, Suite};
use crate::base::error::{Error, Result};
use crate::base::parallel::{in_order_with, lock};
use crate::check::{CaseRunner, FirstWrong, ProblemTools};
use crate::model::event::{Event, EventSink};
use crate::model::{Case, CaseResult, Evidence, Note, Problem, RunResult, Streams, Unsure, Verdict};
use crate::problem::store::proposals;

/// Evidence is kept for so many of a run's failures, for each that is smaller than all before it, and for samples.
const WITH_EVIDENCE: usize = 10;

/// In bytes.
const KEPT_OF_OUTPUT: usize = 200;

#[derive(Clone)]
struct JudgedCase {
    result: CaseResult,
    input_bytes: u64,
    /// The output is kept for a failure that may turn out to be the smallest so far, or be proposed as the answer.
    streams: Streams,
}

/// What the workers know of one submission's run. They may be ahead of the collector, or lack an earlier case.
#[derive(Default)]
struct Progress {
    /// Each with the size of its input.
    failures: BTreeMap<usize, u64>,
    /// The failures that get no points.
    rejections: BTreeSet<usize>,
    /// The results that later cases can share.
    originals: HashMap<usize, JudgedCase>,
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
    submissions.iter().for_each(|submission| submission.warn_of_assumptions(events));
    let progress: Vec<Mutex<Progress>> = submissions.iter().map(|_| Mutex::default()).collect();
    let shortcuts = &Shortcuts::of(problem, suite);
    let is_shared: BTreeSet<usize> =
        shortcuts.original.iter().zip(0..).filter(|(first, own)| *first != own).map(|(first, _)| *first).collect();
    let pairs =
        built().flat_map(|(number, program)| (0..suite.cases.len()).map(move |position| (number, program, position)));
    let mut collector = RunCollector { tools, submissions, suite, shortcuts, events, finished: Vec::new(), open: None };
    in_order_with(
        &context.idle,
        context.jobs.min(submissions.len() * suite.cases.len()),
        pairs.take_while(|_| !context.cancel.is_cancelled()),
        || None,
        |current: &mut Option<(usize, CaseRunner<'_>)>, (number, program, position)| {
            let (submission, progress, case) = (&submissions[number], &progress[number], &suite.cases[position]);
            let is_stopped = lock(progress).rejections.range(shortcuts.stoppers(position, submission)).next().is_some();
            if is_stopped || (submission.fail_fast && lock(progress).failures.range(..position).next().is_some()) {
                return Ok(None);
            }
            current.take_if(|(own, _)| *own != number);
            let (_, runner) = current
                .get_or_insert_with(|| (number, CaseRunner::with_limits(tools, program, submission.limits(problem))));
            let shared = lock(progress).originals.get(&shortcuts.original[position]).cloned();
            let judged = match (shared, submission.known.get(&case.name)) {
                (Some(first), _) => {
                    let result = CaseResult { name: case.name.clone(), is_public: case.is_public(), ..first.result };
                    Ok(JudgedCase { result, ..first })
                }
                (None, Some(known)) => {
                    Ok(JudgedCase { result: known.clone(), input_bytes: u64::MAX, streams: Streams::default() })
                }
                (None, None) => judge_one(runner, (problem, submission), case, progress, position),
            };
            let (mut progress, known) = (lock(progress), judged.as_ref().ok());
            let has_failed = known.is_none_or(|known| known.result.verdict.is_failure());
            progress.failures.extend(has_failed.then_some((position, known.map_or(0, |known| known.input_bytes))));
            progress
                .rejections
                .extend(known.is_none_or(|known| is_rejected(problem, &known.result)).then_some(position));
            progress
                .originals
                .extend(known.filter(|_| is_shared.contains(&position)).map(|known| (position, known.clone())));
            Ok(Some((number, position, judged)))
        },
        |judged| {
            judged.into_iter().for_each(|(number, position, judged)| collector.record(number, position, judged));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let runs = collector.finish();
    context.cancel.check().map(|()| runs)
}

fn judge_one(
    runner: &mut CaseRunner<'_>,
    (problem, submission): (&Problem, &Submission),
    case: &Case,
    progress: &Mutex<Progress>,
    position: usize,
) -> Result<JudgedCase> {
    let (data, judgement) = runner.judge_stored(case)?;
    let input_bytes = data.input.len();
    let (evidence, keeps_output) = if judgement.verdict.is_accepted() {
        let stderr = Some(judgement.stderr.clone()).filter(|stderr| !stderr.is_empty());
        (stderr.is_some().then(|| Evidence { stderr, ..Evidence::default() }), false)
    } else {
        let progress = lock(progress);
        let earlier = || progress.failures.range(..position);
        let is_smallest = earlier().all(|(_, size)| *size > input_bytes);
        let is_kept = is_smallest || case.is_public() || earlier().nth(WITH_EVIDENCE - 1).is_none();
        let evidence = || Evidence { input_file: Some(case.input.clone()), ..Evidence::new(&data.input, &judgement) };
        (is_kept.then(evidence), is_smallest || submission.proposes)
    };
    let mut result = CaseResult { evidence: evidence.map(Box::new), ..CaseResult::on(case, &judgement) };
    if judgement.verdict == Verdict::WrongAnswer && submission.has_rivals {
        let beginning = judgement.output.slice(0, KEPT_OF_OUTPUT).unwrap_or_default();
        result.wrong_output = Some((judgement.output.digest_of_words(), beginning.into()));
    }
    if result.evidence.is_some()
        && submission.expected.is_none()
        && let Some(FirstWrong { test, alone }) = runner.first_wrong(problem, &data, &judgement)?
    {
        let passes_alone = alone.is_some_and(|(_, alone)| alone.verdict.is_accepted());
        result.notes.splice(..0, passes_alone.then_some(Note::PassesAlone));
        result.test = Some(Box::new(test));
    }
    let streams = Streams {
        output: keeps_output.then_some(judgement.output),
        stderr: (judgement.is_stderr_cut && result.evidence.is_some()).then_some(judgement.whole_stderr),
    };
    Ok(JudgedCase { result, input_bytes, streams })
}

/// Gathers the ordered results into runs, and tells of each as it opens and closes.
struct RunCollector<'a> {
    tools: &'a ProblemTools<'a>,
    submissions: &'a [Submission],
    suite: &'a Suite,
    shortcuts: &'a Shortcuts,
    events: &'a mut dyn EventSink,
    finished: Vec<RunResult>,
    open: Option<OpenRun>,
}

struct OpenRun {
    run: RunResult,
    failures: usize,
    unsure: usize,
    /// The size of the smallest input that has failed.
    smallest: Option<u64>,
    /// The position of the latest case that got no points.
    rejected: Option<usize>,
    /// What has ended it early.
    error: Option<Error>,
}

impl RunCollector<'_> {
    fn record(&mut self, number: usize, position: usize, judged: Result<JudgedCase>) {
        self.close_runs_before(number);
        let mut open = self.take_open_run();
        let is_over = open.error.is_some() || (open.failures > 0 && self.submissions[number].fail_fast);
        let is_stopped = open
            .rejected
            .is_some_and(|rejected| self.shortcuts.stoppers(position, &self.submissions[number]).contains(&rejected));
        match judged {
            _ if is_over || is_stopped => {}
            Ok(JudgedCase { mut result, input_bytes, mut streams }) => {
                // Here, and not in the worker, so that only a case that is reported gets a proposal.
                if self.submissions[number].proposes {
                    let differing = streams.output.as_ref().filter(|_| result.verdict == Verdict::WrongAnswer);
                    let updated = proposals::update(self.tools.problem, &self.suite.cases[position], differing);
                    result.notes.extend(updated.err().map(Note::NotProposed));
                }
                open.rejected = is_rejected(self.tools.problem, &result).then_some(position).or(open.rejected);
                if result.verdict == Verdict::Unsure {
                    result.evidence.take_if(|_| open.unsure >= WITH_EVIDENCE && !result.is_public);
                    streams.output.take_if(|_| open.unsure > 0);
                    open.unsure += 1;
                } else if result.verdict.is_failure() {
                    // A worker that ran ahead could not yet know which failures came before its own.
                    if open.smallest.is_none_or(|smallest| input_bytes < smallest) {
                        open.smallest = Some(input_bytes);
                    } else {
                        streams.output = None;
                        result.evidence.take_if(|_| open.failures >= WITH_EVIDENCE && !result.is_public);
                        result.test.take_if(|_| result.evidence.is_none());
                    }
                    open.failures += 1;
                }
                self.events.emit(Event::CaseJudged { case: &result, streams: &streams });
                open.run.cases.push(result);
            }
            Err(error) => open.error = Some(error).filter(|error| !error.is_interruption()),
        }
        self.open = Some(open);
    }

    fn finish(mut self) -> Vec<RunResult> {
        self.close_runs_before(self.submissions.len());
        let dispute = super::dispute::among(&self.finished, self.tools.problem, self.suite);
        dispute.iter().for_each(|split| self.events.emit(Event::Disputed(split)));
        self.events.emit(Event::RunsFinished);
        self.finished
    }

    /// The first run that is not finished, which is started if it has not been.
    fn take_open_run(&mut self) -> OpenRun {
        self.open.take().unwrap_or_else(|| {
            let run = self.submissions[self.finished.len()].start_run(self.tools, self.suite);
            self.events.emit(Event::RunStarted(&run));
            OpenRun { run, failures: 0, unsure: 0, smallest: None, rejected: None, error: None }
        })
    }

    fn close_runs_before(&mut self, number: usize) {
        while self.finished.len() < number {
            let OpenRun { mut run, error, .. } = self.take_open_run();
            conclude(&mut run, self.tools);
            error.into_iter().for_each(|error| run.fail_with(error));
            if self.tools.context.cancel.is_cancelled() && run.cases.len() < run.total {
                run.doubt(Unsure::Interrupted);
            }
            self.suite.gap.iter().for_each(|gap| run.doubt(gap.clone()));
            self.events.emit(Event::RunFinished(&run));
            self.finished.push(run);
        }
    }
}

/// Whether a case surely gets no points.
fn is_rejected(problem: &Problem, case: &CaseResult) -> bool {
    case.verdict.is_failure() && !problem.accepts(case)
}

/// Gives a run the verdict and the score that its cases add up to.
fn conclude(run: &mut RunResult, tools: &ProblemTools<'_>) {
    if run.verdict == Some(Verdict::CompileError) {
        run.scores = tools.problem.groups.as_deref().map(|root| root.no_scores(Verdict::CompileError));
    }
    if run.obstacle.is_some() {
        return;
    }
    let was_judged = !run.cases.is_empty() || run.total == 0;
    run.verdict = was_judged.then(|| Verdict::of_run(run.cases.iter().map(|case| case.verdict)));
    if run.cases.iter().all(|case| !matches!(case.verdict, Verdict::JuryError | Verdict::Unsure)) {
        match tools.score(&run.cases) {
            Ok(scores) => run.scores = scores,
            Err(error) => run.fail_with(Error::jury(error)),
        }
    }
}
