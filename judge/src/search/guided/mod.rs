//! A search that spends its time where the runs so far suggest. What it tries depends on the clock, so it is for
//! timed searches alone. docs/stress.md describes the techniques.

mod answers;
mod constants;
mod corpus;
mod findings;
mod lines;
mod schedule;
mod state;
mod trace;
mod worker;

use std::cell::LazyCell;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use gavel_generator::BoundsReached;

use self::corpus::Corpus;
use self::findings::Findings;
use self::schedule::{FOR_FAILURES, FOR_SLOWEST, Schedule};
use self::state::{State, Supplies, Task};
use self::worker::{Report, Shared, Worker};
use super::fresh::PROGRESS_EVERY;
use super::{Counterexample, InputSource, Search, SearchStats, Slowest, Tester};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::check::CaseRunner;
use crate::event::{Activity, EventSink};
use crate::model::{CaseData, Technique};

/// A shorter search does not wait for the checked build.
const WORTH_A_BUILD: Duration = Duration::from_secs(5);
const LAST_CHECKS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Failures,
    Slowest,
}

impl Search<'_> {
    /// The distinct failures, the most important first. Fills `stats` as it goes.
    pub(crate) fn guided(
        &self,
        source: &InputSource,
        (seed, time, goal): (u64, Duration, Goal),
        stats: &mut SearchStats,
        events: &mut dyn EventSink,
    ) -> Result<Vec<Counterexample>> {
        let context = self.tools.context;
        // A named style is a wish for such inputs only.
        let description = match source {
            InputSource::Description(description, options) if options.style.is_none() => Some((description, options)),
            InputSource::Description(..) | InputSource::Generator(..) => None,
        };
        let started = context.clock.now();
        let state = Mutex::new(State {
            stats,
            schedule: match goal {
                Goal::Failures => Schedule::new(&FOR_FAILURES, context.jobs.div_ceil(2)),
                Goal::Slowest => Schedule::new(&FOR_SLOWEST, context.jobs),
            },
            corpus: Corpus::new(seed),
            findings: Findings::new(started, time),
            coverage: Default::default(),
            supplies: Supplies {
                has_description: description.is_some(),
                has_trusted: self.trusted.is_some(),
                has_tiny: goal == Goal::Failures,
                has_traces: false,
                has_checked: false,
            },
            counters: Default::default(),
            error: None,
            time_limit: self.tools.limits_for(self.submission).time,
            postponed: Vec::new(),
        });
        let bounds = context.with_child(|child| {
            let tools = self.tools.within(child);
            let search = &self.with_tools(&tools);
            let shared = Shared {
                search,
                source,
                description,
                seed,
                constants: constants::constants(
                    [self.submission].into_iter().chain(self.reference).map(|own| own.source_text()),
                ),
                tiny: description.map(|(description, _)| Mutex::new(description.tiny_inputs())),
                throttle: search.throttle(),
            };
            Ok(coordinate(&shared, &state, started, events))
        })?;
        self.builds.inspect(|builds| builds.stop_preparing());
        let mut state = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if goal == Goal::Failures && time >= WORTH_A_BUILD && state.error.is_none() && state.findings.is_empty() {
            self.check_the_rest(&mut state)?;
        }
        self.conclude(state, bounds, goal)
    }

    /// A checked build of C++ can take as long as the search, and a pass is not reported without it.
    fn check_the_rest(&self, state: &mut State<'_>) -> Result<()> {
        let Some(checked) = self.checked() else { return Ok(()) };
        let (clock, mut tester) = (&self.tools.context.clock, Tester::new(&checked));
        let started = clock.now();
        while let Some(fresh) = state.corpus.take_unchecked_novel().filter(|_| clock.since(started) < LAST_CHECKS) {
            if let Some(found) = worker::check(&mut tester, &fresh)? {
                state.findings.add(Counterexample { technique: Some(Technique::Checked), ..found }, clock.now());
                break;
            }
        }
        Ok(())
    }

    fn conclude(&self, state: State<'_>, bounds: Option<BoundsReached>, goal: Goal) -> Result<Vec<Counterexample>> {
        let State { stats, corpus, findings, coverage: [coverage, _], error, .. } = state;
        if !findings.is_empty() {
            return Ok(findings.into_list());
        }
        error.map_or(Ok(()), Err)?;
        if let Some(fresh) = corpus.slowest().filter(|_| goal == Goal::Slowest) {
            // Now it has the machine to itself.
            let data = CaseData::fresh(fresh.input.clone(), None);
            let judgement = CaseRunner::new(self.tools, self.submission).judge_once(&data)?;
            if judgement.verdict.is_failure() {
                return Ok(vec![Counterexample {
                    index: fresh.index,
                    ..Counterexample::new(data, judgement, fresh.summary.clone())
                }]);
            }
            let pattern = fresh.typed.as_ref().map_or(fresh.summary.clone(), |input| input.pattern());
            stats.slowest = Some(Slowest { input: data.input, pattern, usage: judgement.usage });
            return Ok(Vec::new());
        }
        stats.unreached_bounds = bounds.map(|bounds| bounds.missed()).unwrap_or_default();
        let traced = self.builds.and_then(|builds| builds.traced()[0]);
        let lines = traced.and_then(|traced| lines::unreached(self.tools.context, traced, &coverage));
        stats.unreached_lines = self.submission.files.first().cloned().zip(lines.filter(|lines| !lines.is_empty()));
        Ok(Vec::new())
    }
}

/// Starts the workers, and waits for them. Returns the bounds that compared inputs reached.
fn coordinate<'a>(
    shared: &'a Shared<'a>,
    state: &Mutex<State<'_>>,
    started: Instant,
    events: &mut dyn EventSink,
) -> Option<BoundsReached> {
    let context = shared.search.tools.context;
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, context.jobs) {
            scope.spawn(move || sender.send(work(shared, state)));
        }
        let mut reached: Option<BoundsReached> = None;
        loop {
            match results.recv_timeout(PROGRESS_EVERY / 4) {
                Ok(bounds) => bounds.into_iter().for_each(|bounds| match &mut reached {
                    Some(reached) => reached.merge(&bounds),
                    None => reached = Some(bounds),
                }),
                Err(mpsc::RecvTimeoutError::Disconnected) => return reached,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            let (state, now) = (lock(state), context.clock.now());
            // Where nothing has failed, the last runs are waited for: one of them may be a time-out.
            if state.error.is_some() || (!state.findings.is_empty() && now >= state.findings.deadline) {
                context.cancel.cancel();
            }
            let passed = state.stats.tried;
            drop(state);
            events.activity(Activity::Searching { passed, elapsed: now - started });
        }
    })
}

fn work<'a>(shared: &'a Shared<'a>, state: &Mutex<State<'_>>) -> Option<BoundsReached> {
    let (search, mut worker) = (shared.search, Worker::new(shared));
    let checked = LazyCell::new(|| search.checked());
    let mut checked_tester = None;
    let clock = &search.tools.context.clock;
    loop {
        let mut own = lock(state);
        own.supplies.has_traces = search.builds.is_some_and(|builds| builds.traced().iter().any(Option::is_some));
        own.supplies.has_checked = search.builds.is_some_and(|builds| builds.is_checked_ready());
        let Some(job) = own.next_job(clock.now()) else { return worker.bounds };
        drop(own);
        let report = if let Task::Check(fresh) = &job.task
            && let Some(checked) = &*checked
        {
            worker::check(checked_tester.get_or_insert_with(|| Tester::new(checked)), fresh)
                .map(|found| Report::Checked(found.map(Box::new)))
        } else {
            worker.run(&job, state)
        };
        lock(state).finish(&job, report, clock.now());
    }
}
