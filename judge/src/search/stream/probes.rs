//! Probes: inputs with their answers, for those who run many programs on the same ones.

use std::collections::HashSet;
use std::time::Duration;

use gavel_generator::Input;

use super::{Draw, Made, Stock};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::CaseData;
use crate::search::techniques::Technique;
use crate::search::{InputSource, Search, Tester};

/// How long the reference is waited for on a probe.
const PATIENCE: Duration = Duration::from_millis(250);

/// Techniques, each after its weight.
pub(crate) type Mix = [(u32, &'static Technique)];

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

/// Makes valid inputs, each once, and asks the reference about them.
pub(crate) struct ProbeMaker<'a> {
    draw: Draw<'a>,
    tester: Tester<'a>,
    seen: HashSet<u64>,
    /// A larger input is not made into a probe.
    pub largest: u64,
}

impl<'a> ProbeMaker<'a> {
    pub(crate) fn new(search: &Search<'a>, source: &'a InputSource, seed: u64) -> Self {
        let draw = Draw::new(Stock::new(search, source, seed), search, 0);
        Self { draw, tester: Tester::new(search), seen: HashSet::new(), largest: 2048 }
    }

    /// The values of an input, if the description reads it.
    pub(crate) fn typed(&self, input: &Blob) -> Option<Input> {
        let InputSource::Description(description, _) = self.draw.stock.source else { return None };
        let bytes = Some(input).filter(|input| input.len() <= self.largest)?.to_vec().ok()?;
        description.read(str::from_utf8(&bytes).ok()?).ok()
    }

    /// From now on, the technique `near` starts from these inputs.
    pub(crate) fn mark<'p>(&self, probes: impl IntoIterator<Item = &'p Probe>) {
        let inputs = probes.into_iter().filter_map(|probe| self.typed(&probe.data.input)).collect();
        self.draw.stock.corpus().mark(inputs);
    }

    /// One try, by one of the techniques that are open.
    pub(crate) fn next(&mut self, mix: &Mix) -> Result<Option<Probe>> {
        match self.draw.by_one_of(mix)? {
            Made::Input(fresh) if fresh.input.len() <= self.largest && self.seen.insert(fresh.digest) => {
                self.answer(fresh.input)
            }
            Made::Input(_) | Made::Invalid | Made::Nothing => Ok(None),
        }
    }

    /// This input, whether or not it has been made before.
    pub(crate) fn of_input(&mut self, input: Input) -> Result<Option<Probe>> {
        self.draw.maker.if_valid(input)?.map_or(Ok(None), |fresh| self.answer(fresh.input))
    }

    /// A given input, if the reference answers it soon.
    pub(crate) fn answer(&mut self, input: Blob) -> Result<Option<Probe>> {
        let clock = &self.tester.search.tools.context.clock;
        let (asked, patience) = (clock.now(), PATIENCE + Duration::from_micros(input.len()));
        let data = self.tester.with_quick_answer(input, patience)?;
        Ok(data.answer.is_some().then(|| Probe { data, time: clock.since(asked) }))
    }
}
