//! One thread of a guided search: it makes a job's input, and runs it.

use std::sync::Mutex;
use std::time::Duration;

use gavel_generator::{BoundsReached, Constants, Input, Mutation, Options, Spec, TinyInputs};

use super::corpus::Parent;
use super::state::{Job, State, Task};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::model::Technique;
use crate::sandbox::Limits;
use crate::search::attempt::Attempt;
use crate::search::throttle::ReferenceThrottle;
use crate::search::warm::WarmRunner;
use crate::search::{Counterexample, FreshInput, InputMaker, InputSource, Search, Tester};

const TRACING_TIMEOUT: Duration = Duration::from_millis(500);

/// What the threads share and do not lock all of.
pub(super) struct Shared<'a> {
    pub search: &'a Search<'a>,
    pub source: &'a InputSource,
    /// What inputs are mutated under, and how they are drawn.
    pub description: Option<(&'a Spec, &'a Options)>,
    pub seed: u64,
    pub constants: Constants,
    pub tiny: Option<Mutex<TinyInputs>>,
    pub throttle: Mutex<ReferenceThrottle<'a>>,
}

pub(super) enum Report {
    /// No mutant could be made, or it has been tried before.
    NoInput,
    NoMoreTiny,
    /// A validator refused it.
    Invalid,
    /// With a trace of each program, which is empty if there is none.
    Tried(Box<Attempt>, [Vec<u8>; 2]),
    Checked(Option<Box<Counterexample>>),
}

pub(super) struct Worker<'a> {
    shared: &'a Shared<'a>,
    maker: InputMaker<'a>,
    tester: Tester<'a>,
    tracers: [Option<WarmRunner>; 2],
    /// Those of the compared inputs.
    pub bounds: Option<BoundsReached>,
    lacks_bounds: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        Self {
            shared,
            maker: InputMaker::new(shared.source, shared.search.tools),
            tester: Tester::new(shared.search),
            tracers: [None, None],
            bounds: shared.description.map(|(description, _)| description.bounds()),
            lacks_bounds: true,
        }
    }

    pub(super) fn run(&mut self, job: &Job, state: &Mutex<State<'_>>) -> Result<Report> {
        let input = match &job.task {
            Task::Case(index) if job.technique == Technique::Trusted => self.trusted_case(*index),
            Task::Case(index) => {
                let fresh = self.maker.make(self.shared.seed, *index)?;
                return fresh.map_or(Ok(Report::Invalid), |fresh| self.try_input(job, fresh));
            }
            Task::NextTiny => match self.shared.tiny.as_ref().and_then(|tiny| lock(tiny).next()) {
                None => return Ok(Report::NoMoreTiny),
                input => input,
            },
            Task::Mutate { parent, number } => self.mutant(job.technique, parent, *number),
            Task::Retry(_, fresh) => return self.try_input(job, fresh.clone()),
            Task::Check(_) | Task::Nothing => None,
        };
        let Some(input) = input else { return Ok(Report::NoInput) };
        match self.maker.if_valid(input)? {
            None => Ok(Report::Invalid),
            // An input that has run has not always been traced.
            Some(fresh) if job.technique != Technique::Coverage && lock(state).stats.has_seen(fresh.digest) => {
                Ok(Report::NoInput)
            }
            Some(fresh) => self.try_input(job, fresh),
        }
    }

    fn trusted_case(&self, index: u64) -> Option<Input> {
        let ((description, options), trusted) = self.shared.description.zip(self.shared.search.trusted)?;
        description.validate(trusted.generate(options, self.shared.seed, index).ok()?.text()).ok()
    }

    fn mutant(&self, technique: Technique, Parent { input, answer, pairs }: &Parent, number: u64) -> Option<Input> {
        let ((description, _), constants) = (self.shared.description?, &self.shared.constants);
        let mutation = match (technique, number % 12) {
            (Technique::Constants, _) => Mutation::Constants(constants),
            (Technique::Answers, 0 | 1 | 6) => answer.map_or(Mutation::Random, Mutation::Number),
            (Technique::Derived, _) => Mutation::Derived,
            (Technique::Enlarged, turn) if turn % 2 == 0 => Mutation::Copies,
            (Technique::Enlarged, _) => Mutation::Enlarged(constants),
            (Technique::Climbing, 0) => Mutation::Funnel,
            (Technique::Climbing, 5 | 11) => Mutation::Constants(constants),
            (Technique::Climbing, 8) => Mutation::Random,
            (Technique::Climbing, _) => Mutation::Sweeping,
            (Technique::Coverage, turn) if turn % 2 == 0 && !pairs.is_empty() => Mutation::Comparisons(pairs),
            (Technique::Coverage, 5) => Mutation::Constants(constants),
            (Technique::Coverage, 9) => Mutation::Derived,
            _ => Mutation::Random,
        };
        description.mutate(input, mutation, self.shared.seed.rotate_left(32) ^ (technique as u64) << 56 ^ number)
    }

    fn try_input(&mut self, job: &Job, fresh: FreshInput) -> Result<Report> {
        let search = self.shared.search;
        self.tester.runner.set_time(job.time_limit);
        let mut attempt = self.tester.attempt(Some(&self.shared.throttle), fresh)?;
        attempt.failure.as_mut().map(|found| search.locate(found)).transpose()?;
        if let (Some(bounds), Some(input), Ok(_)) = (&mut self.bounds, &attempt.fresh.typed, &attempt.answer)
            && self.lacks_bounds
        {
            bounds.add(input);
            self.lacks_bounds = !bounds.is_complete();
        }
        let is_traced = job.technique == Technique::Coverage && attempt.answer.is_ok() && attempt.failure.is_none();
        let traces = if is_traced { self.traces(&attempt.fresh)? } else { Default::default() };
        Ok(Report::Tried(Box::new(attempt), traces))
    }

    fn traces(&mut self, fresh: &FreshInput) -> Result<[Vec<u8>; 2]> {
        let Search { tools, builds, .. } = self.shared.search;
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

/// Runs an input that has passed again. `tester` is one of the checked build.
pub(super) fn check(tester: &mut Tester<'_>, fresh: &FreshInput) -> Result<Option<Counterexample>> {
    // The answer is not looked at, but its presence says that the input is valid.
    let mut data = tester.without_answer(fresh.input.clone());
    data.answer = Some(Default::default());
    let judgement = tester.judge(&mut data)?;
    data.answer = None;
    let has_failed = !judgement.verdict.is_accepted();
    Ok(has_failed.then(|| Counterexample::new(data, judgement, fresh.summary.clone())))
}
