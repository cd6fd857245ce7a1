//! Probes: the inputs that mutants are run on, each with its answer.

use std::collections::HashSet;
use std::time::Duration;

use gavel_generator::{Input, Mutation, TinyInputs};

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::CaseData;
use crate::search::{FreshInput, InputMaker, InputSource, Search, Tester};

/// How long the reference is waited for on a probe.
const PATIENCE: Duration = Duration::from_millis(250);
/// A seed's cases grow, and these first ones are mostly small.
const SMALL_CASES: u64 = 48;

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub data: CaseData,
    /// About how long a right program takes on it.
    pub time: Duration,
}

impl Probe {
    /// An input on which no program has been timed yet.
    pub(crate) fn untimed(data: CaseData) -> Self {
        Self { time: Duration::from_micros(data.input.len() / 2), data }
    }
}

/// Makes valid inputs of several kinds, each once, and asks the reference about them.
pub(crate) struct ProbeMaker<'a> {
    search: &'a Search<'a>,
    source: &'a InputSource,
    maker: InputMaker<'a>,
    tester: Tester<'a>,
    tiny: Option<TinyInputs>,
    random: fastrand::Rng,
    seen: HashSet<blake3::Hash>,
    /// A larger input is not made into a probe.
    pub largest: u64,
}

impl<'a> ProbeMaker<'a> {
    pub(crate) fn new(search: &'a Search<'a>, source: &'a InputSource, seed: u64) -> Self {
        let tiny = match source {
            InputSource::Description(description, _) => Some(description.tiny_inputs()),
            InputSource::Generator(..) => None,
        };
        let (maker, tester) = (InputMaker::new(source, search.tools), Tester::new(search));
        let random = fastrand::Rng::with_seed(seed);
        Self { search, source, maker, tester, tiny, random, seen: HashSet::new(), largest: 2048 }
    }

    /// The values of an input, if the description reads it, so that inputs can be made [near](Self::near) it.
    pub(crate) fn typed(&self, input: &Blob) -> Option<Input> {
        let InputSource::Description(description, _) = self.source else { return None };
        let bytes = Some(input).filter(|input| input.len() <= self.largest)?.to_vec().ok()?;
        description.read(str::from_utf8(&bytes).ok()?).ok()
    }

    /// The next of the tiniest inputs.
    pub(crate) fn tiny(&mut self) -> Result<Option<Probe>> {
        let input = self.tiny.as_mut().and_then(Iterator::next);
        self.described(input)
    }

    /// A small random input.
    pub(crate) fn random(&mut self) -> Result<Option<Probe>> {
        let index = self.random.u64(..SMALL_CASES);
        self.of_index(index)
    }

    /// The case with this index of a random seed.
    pub(crate) fn of_index(&mut self, index: u64) -> Result<Option<Probe>> {
        let fresh = self.maker.make(self.random.u64(..1 << 40), index)?;
        self.answered(fresh)
    }

    /// An input that differs a little from one of these.
    pub(crate) fn near(&mut self, inputs: &[Input]) -> Result<Option<Probe>> {
        let (InputSource::Description(description, _), Some(input)) = (self.source, self.random.choice(inputs)) else {
            return self.random();
        };
        let mutation = if self.random.u8(..5) == 0 { Mutation::Derived } else { Mutation::Random };
        let mut changed = description.mutate(input, mutation, self.random.u64(..));
        while let Some(once) = changed.as_ref().filter(|_| self.random.bool()) {
            let Some(twice) = description.mutate(once, Mutation::Random, self.random.u64(..)) else { break };
            changed = Some(twice);
        }
        self.described(changed)
    }

    /// This input, whether or not it has been made before.
    pub(crate) fn of_input(&mut self, input: Input) -> Result<Option<Probe>> {
        self.maker.if_valid(input)?.map_or(Ok(None), |fresh| self.answer(fresh.input))
    }

    fn described(&mut self, input: Option<Input>) -> Result<Option<Probe>> {
        let fresh = input.map_or(Ok(None), |input| self.maker.if_valid(input))?;
        self.answered(fresh)
    }

    fn answered(&mut self, fresh: Option<FreshInput>) -> Result<Option<Probe>> {
        let Some(FreshInput { input, .. }) = fresh.filter(|fresh| fresh.input.len() <= self.largest) else {
            return Ok(None);
        };
        if self.seen.insert(input.digest()?) { self.answer(input) } else { Ok(None) }
    }

    /// A given input, if the reference answers it soon.
    pub(crate) fn answer(&mut self, input: Blob) -> Result<Option<Probe>> {
        let clock = &self.search.tools.context.clock;
        let (asked, patience) = (clock.now(), PATIENCE + Duration::from_micros(input.len()));
        let data = self.tester.with_quick_answer(input, patience)?;
        Ok(data.answer.is_some().then(|| Probe { data, time: clock.since(asked) }))
    }
}
