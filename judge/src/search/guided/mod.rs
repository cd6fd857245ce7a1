//! A search that spends its time where the runs so far suggest. What it tries depends on the clock, so it is for
//! timed searches alone. docs/stress.md describes the techniques.

mod backlog;
mod findings;
mod lines;
mod schedule;
mod state;
mod worker;

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use gavel_generator::BoundsReached;

use self::backlog::Backlog;
use self::findings::Findings;
use self::schedule::Schedule;
use self::state::State;
use self::worker::Worker;
use super::fresh::PROGRESS_EVERY;
use super::stream::Stock;
use super::{Counterexample, InputSource, Search, SearchStats, Slowest, Tester, oracles};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::check::CaseRunner;
use crate::model::CaseData;
use crate::model::event::{Activity, EventSink};

/// A shorter search does not wait for the builds of its oracles.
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
        let (started, stock) = (context.clock.now(), Stock::new(self, source, seed));
        let state = Mutex::new(State {
            stats,
            stock: &stock,
            builds: self.builds,
            schedule: Schedule::new(goal, context.jobs),
            findings: Findings::new(started, time),
            coverage: Default::default(),
            backlogs: Default::default(),
            has_started: false,
            error: None,
            time_limit: self.tools.limits_for(self.submission).time,
            postponed: Vec::new(),
        });
        let bounds = context.with_child(|child| {
            Ok(coordinate(&self.with_tools(&self.tools.within(child)), &stock, &state, (started, time), events))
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
        let clock = &self.tools.context.clock;
        let mut waiting = Vec::new();
        for &oracle in oracles::ALL {
            let backlog = state.backlogs.remove(oracle.name).filter(Backlog::is_untouched);
            waiting.extend(backlog.filter(|_| self.under(oracle).is_some()).map(|backlog| (oracle, backlog)));
        }
        let (mut tester, started) = (Tester::new(self), clock.now());
        while !waiting.is_empty() && state.findings.is_empty() && clock.since(started) < LAST_CHECKS {
            for (oracle, backlog) in &mut waiting {
                let found =
                    backlog.take(oracle.long_every).map_or(Ok(None), |passed| tester.recheck(oracle, &passed))?;
                found.into_iter().for_each(|found| state.add_finding(found, clock.now()));
            }
            waiting.retain(|(_, backlog)| !backlog.is_empty());
        }
        Ok(())
    }

    fn conclude(&self, state: State<'_>, bounds: Option<BoundsReached>, goal: Goal) -> Result<Vec<Counterexample>> {
        let State { stats, stock, findings, coverage: [coverage, _], error, .. } = state;
        if !findings.is_empty() {
            return Ok(findings.into_list());
        }
        error.map_or(Ok(()), Err)?;
        if let Some(fresh) = stock.corpus().slowest().filter(|_| goal == Goal::Slowest) {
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
fn coordinate(
    search: &Search<'_>,
    stock: &Arc<Stock<'_>>,
    state: &Mutex<State<'_>>,
    (started, time): (Instant, Duration),
    events: &mut dyn EventSink,
) -> Option<BoundsReached> {
    let (context, throttle) = (search.tools.context, &search.throttle());
    // Any other reference may be a right solution, whose answers to large inputs are worth a wait past the end.
    if search.tools.problem.has_brute_force() {
        lock(throttle).wait_at_most(time / 2);
    }
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for (thread, sender) in (0..).zip(std::iter::repeat_n(sender, context.jobs)) {
            scope.spawn(move || {
                let mut worker = Worker::new(search, Arc::clone(stock), throttle, thread);
                let next_job = || lock(state).next_job(context.clock.now());
                while let Some(job) = next_job() {
                    let report = worker.run(&job, state);
                    lock(state).finish(&job, report, context.clock.now());
                }
                sender.send(worker.bounds)
            });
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
