//! Trying a rule on the samples and on a few small inputs, before it is held against a program.

use std::time::{Duration, Instant};

use gavel_generator::{Input, Scale, Spec};

use crate::base::blob::Blob;
use crate::build::Program;
use crate::check::OutputChecker;
use crate::model::{CaseData, Problem, Verdict};
use crate::search::{Search, Tester, search_options};

/// For one run, and for all.
const PATIENCE: Duration = Duration::from_secs(1);
const TIME: Duration = Duration::from_secs(2);
const SEED: u64 = 1;

pub(super) struct Trial<'a> {
    problem: &'a Problem,
    tester: Tester<'a>,
    checker: OutputChecker<'a>,
    deadline: Option<Instant>,
}

impl<'a> Trial<'a> {
    /// Of the submission itself.
    pub(super) fn new(search: &Search<'a>) -> Self {
        Self::of(search, search.submission, search.warm.submission.clone())
    }

    pub(super) fn of(search: &Search<'a>, program: &'a Program, server: Option<Program>) -> Self {
        let (tester, checker) = (Tester::new(&search.against(program, server)), OutputChecker::new(search.tools));
        Self { problem: search.tools.problem, tester, checker, deadline: None }
    }

    /// What the program prints. There is nothing if it fails, and once the trial's time is up.
    pub(super) fn output(&mut self, input: impl Into<Blob>) -> Option<Blob> {
        let clock = &self.tester.search.tools.context.clock;
        self.deadline.is_none_or(|deadline| clock.now() < deadline).then_some(())?;
        let data = self.tester.with_quick_answer(input.into(), PATIENCE).ok();
        // The first run also pays for starting the program.
        self.deadline.get_or_insert(clock.now() + TIME);
        data?.answer
    }

    /// Whether one of the two has to be wrong.
    pub(super) fn differ(&mut self, answer: &Blob, output: &Blob) -> bool {
        let judgement = self.checker.check(&CaseData::fresh(Blob::default(), Some(answer.clone())), output);
        judgement.is_ok_and(|judgement| judgement.verdict == Verdict::WrongAnswer)
    }

    /// Each input with its answer.
    pub(super) fn samples(&self) -> Vec<(Blob, Blob)> {
        let samples = self.problem.samples().unwrap_or_default();
        let loaded = samples.iter().filter_map(|case| self.problem.load_case(case).ok());
        loaded.filter_map(|(data, _)| Some((data.input, data.answer?))).collect()
    }

    /// The same each time. They have all that the samples have in common.
    pub(super) fn small_inputs(&self, count: usize) -> Vec<Input> {
        let Some(description) = surest_description(self.problem) else { return Vec::new() };
        let indices = (0..).filter(|&index| Scale::of(index) == Scale::Small).take(count);
        indices.filter_map(|index| description.generate(&search_options(), SEED, index).ok()).collect()
    }
}

pub(super) fn surest_description(problem: &Problem) -> Option<&Spec> {
    problem.guessed.as_ref().and_then(|guessed| guessed.guess.cautious()).or(problem.description.as_ref())
}

pub(super) fn text(blob: &Blob) -> String {
    String::from_utf8_lossy(&blob.to_vec().unwrap_or_default()).into_owned()
}

/// How often a rule has held, and how often it has not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub kept: u32,
    pub broken: u32,
}

impl Tally {
    pub(super) fn add(&mut self, is_broken: bool) {
        *(if is_broken { &mut self.broken } else { &mut self.kept }) += 1;
    }

    /// Whether it has held so many times at least, and four times as often as not.
    pub(super) fn is_usual(self, least: u32) -> bool {
        self.kept >= least.max(self.broken * 4)
    }
}
