//! The inputs of a survey: random ones, ones near those that fail, and ones on both sides of a proposed condition.

use std::sync::Arc;

use gavel_generator::{
    Condition, Constants, Input, Measured, Measures, Mutation, Options, Rows, Scale, Spec, TinyInputs,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::survey::Run;
use crate::base::error::Result;
use crate::search::{Counterexample, FreshInput, InputMaker, InputSource, Search, search_options};

/// The same each time, so that the same condition is found.
const SEED: u64 = 1;
/// How many of each kind a round has: random, near a failing one, and meant to meet the condition.
const ROUND: [usize; 3] = [70, 90, 30];
const LARGER: usize = 60;
/// In bytes. Inputs are no longer than this, or than a few times the counterexample.
const LONGEST: u64 = 2048;
/// So many changes are made to a failing input to break a condition, before another is taken.
const MOST_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Random,
    /// Random, but not small.
    Larger,
    /// Random, but for meeting a condition.
    Inside,
    /// Not random: it descends from an input that fails, or is one of the tiniest.
    Picked,
}

/// How a round comes by an input.
#[derive(Clone, Copy)]
enum Way {
    Random,
    Near,
    Inside,
}

pub(super) struct Drawer<'a> {
    search: &'a Search<'a>,
    maker: InputMaker<'a>,
    /// What inputs are changed by, and drawn from if no generator does that.
    description: Option<Spec>,
    options: Option<&'a Options>,
    /// Set where inputs are files of tests, and one test is enough to fail. Then each input has just one.
    pub tests: Option<Rows>,
    pub measures: Option<Arc<Measures>>,
    pub example: FreshInput,
    /// There is no question about the counterexample, and there is to be none about another input.
    is_sure: bool,
    /// There are none once the last has been taken.
    tiny: Option<TinyInputs>,
    rng: ChaCha8Rng,
    next_case: u64,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(search: &'a Search<'a>, source: &'a InputSource, found: &Counterexample) -> Result<Self> {
        let (problem, input) = (search.tools.problem, &found.data.input);
        let (mut description, options) = match source {
            InputSource::Description(description, options) => (Some(description.clone()), Some(options)),
            InputSource::Generator(..) => (problem.description.clone(), None),
        };
        let example = FreshInput::given(problem, input)?;
        let rows = description.as_ref().and_then(Spec::last_rows).filter(|_| problem.tests().is_some());
        let is_alone = |rows: &Rows| example.typed.as_ref().is_none_or(|typed| rows.count(typed) == 1);
        let tests = rows.filter(|rows| !rows.name().is_empty() && is_alone(rows));
        if let Some(one) =
            tests.as_ref().and_then(|rows| description.as_ref()?.narrowed(&format!("{}=1", rows.name())).ok())
        {
            description = Some(one);
        }
        let measures = description
            .as_ref()
            .zip(example.typed.as_ref())
            .and_then(|(own, typed)| own.measures(typed, tests.is_some()))
            .map(Arc::new);
        let (maker, is_sure) = (InputMaker::new(source, search.tools), search.question_about(input).is_none());
        let (rng, tiny) = (ChaCha8Rng::seed_from_u64(SEED), description.as_ref().map(Spec::tiny_inputs));
        Ok(Self { search, maker, description, options, tests, measures, example, is_sure, tiny, rng, next_case: 0 })
    }

    pub(super) fn propose(&self, runs: &[Run]) -> Option<Condition> {
        let side = |fails| {
            Vec::from_iter(
                runs.iter().filter(|run| run.fails == fails && !run.is_repeat).filter_map(|run| run.measured.as_ref()),
            )
        };
        self.measures.as_ref()?.condition(&side(true), &side(false))
    }

    /// The kinds take turns, since time may run out at any point.
    pub(super) fn round<'d>(
        &'d mut self,
        runs: &[Run],
        proposed: Option<&'d Condition>,
        round: usize,
    ) -> impl Iterator<Item = Result<(Origin, FreshInput)>> + use<'d, 'a> {
        let failing: Vec<_> =
            runs.iter().filter(|run| run.fails && !run.is_repeat).filter_map(|run| run.fresh.typed.clone()).collect();
        let mut inside =
            proposed.zip(self.description.as_ref()).and_then(|(own, all)| all.requiring("", &own.text()).ok());
        let [random, near, meeting] = ROUND;
        let turns = (0..random.max(near)).flat_map(move |turn| {
            let kinds = [(Way::Random, random), (Way::Near, near), (Way::Inside, meeting)];
            kinds.into_iter().filter(move |(_, count)| turn < *count).map(move |(way, _)| (way, turn))
        });
        turns.filter_map(move |(way, turn)| {
            let (origin, made) = match way {
                Way::Random => (Origin::Random, self.random(false)),
                Way::Inside => {
                    let (index, options) =
                        (self.next_index(false), self.options.cloned().unwrap_or_else(search_options));
                    let drawn = inside.as_ref()?.generate(&options, SEED + 1 + round as u64, index).ok();
                    // One that cannot be met takes long each time.
                    inside.take_if(|_| drawn.is_none());
                    (Origin::Inside, self.valid(drawn))
                }
                Way::Near if turn % 3 == 2 && self.tiny.is_some() => {
                    let next = self.tiny.as_mut()?.next();
                    self.tiny.take_if(|_| next.is_none());
                    (Origin::Picked, self.valid(next))
                }
                Way::Near => {
                    let parent = failing.choose(&mut self.rng)?;
                    let changed = self.near(parent, proposed.filter(|_| turn % 6 > 0));
                    (Origin::Picked, self.valid(changed))
                }
            };
            Some(made.transpose()?.map(|fresh| (origin, fresh)))
        })
    }

    pub(super) fn larger(&mut self) -> impl Iterator<Item = Result<(Origin, FreshInput)>> + use<'_, 'a> {
        (0..LARGER).filter_map(|_| Some(self.random(true).transpose()?.map(|fresh| (Origin::Larger, fresh))))
    }

    fn longest(&self) -> u64 {
        LONGEST.max(4 * self.example.input.len())
    }

    /// A large counterexample needs large inputs beside it.
    fn next_index(&mut self, skips_small: bool) -> u64 {
        let wants_large = self.example.input.len() > LONGEST && self.rng.random();
        let fits = |index: &u64| match Scale::of(*index) {
            Scale::Small => !wants_large && (!skips_small || self.options.is_none()),
            Scale::Medium => wants_large || (index + 1).trailing_zeros() < 7,
            Scale::Full => wants_large,
        };
        let index = (self.next_case..).find(fits).unwrap_or_default();
        self.next_case = index + 1;
        index
    }

    fn random(&mut self, skips_small: bool) -> Result<Option<FreshInput>> {
        let index = self.next_index(skips_small);
        match self.description.as_ref().zip(self.options) {
            Some((description, options)) => self.valid(description.generate(options, SEED, index).ok()),
            None => Ok(self.maker.make(SEED, index)?.and_then(|fresh| match (&self.tests, &fresh.typed) {
                (Some(tests), Some(typed)) => tests.only(typed, 0..1).map(FreshInput::described),
                _ => Some(fresh),
            })),
        }
    }

    /// A few changes to `parent`. With a condition, they go on until they break just one of its clauses, if they can.
    fn near(&mut self, parent: &Input, to_break: Option<&Condition>) -> Option<Input> {
        let mut changed = self.mutant(parent)?;
        for step in 1..4 * MOST_STEPS {
            let broken = to_break.and_then(|own| Some(own.broken_by(&self.measured(&changed)?)));
            if broken.map_or_else(|| self.rng.random(), |broken| broken == 1) || parent.text().len() as u64 > LONGEST {
                break;
            }
            let from = if broken > Some(1) || step % MOST_STEPS == 0 { parent } else { &changed };
            changed = self.mutant(from).unwrap_or(changed);
        }
        Some(changed)
    }

    pub(super) fn mutant(&mut self, input: &Input) -> Option<Input> {
        let none = Constants::default();
        let changes =
            [(10, Mutation::Random), (3, Mutation::Derived), (2, Mutation::Sweeping), (2, Mutation::Constants(&none))];
        let (_, mutation) = changes.choose_weighted(&mut self.rng, |(weight, _)| *weight).ok()?;
        self.description.as_ref()?.mutate(input, *mutation, self.rng.random())
    }

    pub(super) fn read(&self, text: &str) -> Option<Input> {
        self.description.as_ref()?.read(text).ok()
    }

    fn measured(&self, input: &Input) -> Option<Measured> {
        self.measures.as_ref()?.of(input)
    }

    pub(super) fn valid(&mut self, input: Option<Input>) -> Result<Option<FreshInput>> {
        let Some(input) = input.filter(|own| own.text().len() as u64 <= self.longest()) else { return Ok(None) };
        Ok(self.maker.if_valid(input)?.filter(|fresh| self.search.may_show(&fresh.input, self.is_sure)))
    }
}
