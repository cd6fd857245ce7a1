//! One thread of a guided search: it makes a job's input, and runs it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gavel_generator::BoundsReached;

use super::state::{Job, State, Task};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::sandbox::Limits;
use crate::search::attempt::Attempt;
use crate::search::stream::{Draw, Made, Stock};
use crate::search::techniques::{COVERAGE, Technique};
use crate::search::throttle::ReferenceThrottle;
use crate::search::warm::WarmRunner;
use crate::search::{Counterexample, FreshInput, Search, Tester};

const TRACING_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) enum Report {
    /// None could be made, or it has been tried before.
    NoInput,
    /// A validator refused it.
    Invalid,
    /// With a trace of each program, which is empty if there is none.
    Tried(&'static Technique, Box<Attempt>, [Vec<u8>; 2]),
    Rechecked(Option<Box<Counterexample>>),
}

pub(super) struct Worker<'a> {
    draw: Draw<'a>,
    throttle: &'a Mutex<ReferenceThrottle<'a>>,
    tester: Tester<'a>,
    tracers: [Option<WarmRunner>; 2],
    /// Those of the compared inputs.
    pub bounds: Option<BoundsReached>,
    lacks_bounds: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        search: &Search<'a>,
        stock: Arc<Stock<'a>>,
        throttle: &'a Mutex<ReferenceThrottle<'a>>,
        thread: u64,
    ) -> Self {
        Self {
            bounds: stock.description.map(|(description, _)| description.bounds()),
            draw: Draw::new(stock, search, thread),
            throttle,
            tester: Tester::new(search),
            tracers: [None, None],
            lacks_bounds: true,
        }
    }

    pub(super) fn run(&mut self, job: &Job, state: &Mutex<State<'_>>) -> Result<Report> {
        match job.task {
            Task::Retry(technique, ref fresh) => self.try_input(job, technique, fresh.clone()),
            Task::Recheck(oracle, ref passed) => {
                Ok(Report::Rechecked(self.tester.recheck(oracle, passed)?.map(Box::new)))
            }
            Task::Make(technique) => match self.draw.by(technique)? {
                Made::Nothing => Ok(Report::NoInput),
                Made::Invalid => Ok(Report::Invalid),
                // The seed's cases all count, and an input that has run has not always been traced.
                Made::Input(fresh)
                    if fresh.index.is_none() && *technique != COVERAGE && lock(state).stats.has_seen(fresh.digest) =>
                {
                    Ok(Report::NoInput)
                }
                Made::Input(fresh) => self.try_input(job, technique, fresh),
            },
        }
    }

    fn try_input(&mut self, job: &Job, technique: &'static Technique, fresh: FreshInput) -> Result<Report> {
        self.tester.runner.set_time(job.time_limit);
        let mut attempt = self.tester.attempt(Some(self.throttle), fresh)?;
        attempt.failure.as_mut().map(|found| self.tester.search.locate(found)).transpose()?;
        if let (Some(bounds), Some(input), Ok(_)) = (&mut self.bounds, &attempt.fresh.typed, &attempt.answer)
            && self.lacks_bounds
        {
            bounds.add(input);
            self.lacks_bounds = !bounds.is_complete();
        }
        let is_traced = *technique == COVERAGE && attempt.answer.is_ok() && attempt.failure.is_none();
        let traces = if is_traced { self.traces(&attempt.fresh)? } else { Default::default() };
        Ok(Report::Tried(technique, Box::new(attempt), traces))
    }

    fn traces(&mut self, fresh: &FreshInput) -> Result<[Vec<u8>; 2]> {
        let Search { tools, builds, .. } = self.tester.search;
        let mut traces: [Vec<u8>; 2] = Default::default();
        let programs = builds.map(|builds| builds.traced()).unwrap_or_default();
        for ((program, tracer), trace) in programs.into_iter().zip(&mut self.tracers).zip(&mut traces) {
            if program.is_some() {
                let tracer = tracer
                    .get_or_insert_with(|| WarmRunner::new(tools.context, program, Limits::HELPER, self.tester.core));
                *trace =
                    tracer.ask(&fresh.input, TRACING_TIMEOUT)?.map(|_| tracer.trace().to_vec()).unwrap_or_default();
            }
        }
        Ok(traces)
    }
}
