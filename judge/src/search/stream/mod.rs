//! The one stream of inputs. Stress, fix, `verify --mutate` and diagnosis differ only in how they weigh its techniques.

mod answers;
mod constants;
mod corpus;
mod probes;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use gavel_generator::{Constants, Input, Mutation, Options, Scale, Spec, TinyInputs};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) use self::answers::{Class, Classifier};
pub(crate) use self::corpus::{Corpus, LONGEST_PARENT, Parent};
pub(crate) use self::probes::{Mix, Probe, ProbeMaker};
use super::techniques::{SMALL, Technique};
use super::{FreshInput, InputMaker, InputSource, OtherBuilds, Search};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::build::Program;

/// What all threads make inputs from.
pub(crate) struct Stock<'a> {
    source: &'a InputSource,
    /// With none, there are only the seed's cases.
    pub description: Option<(&'a Spec, &'a Options)>,
    /// The inputs that the reference may be asked about, if not all.
    pub trusted: Option<&'a Spec>,
    pub seed: u64,
    builds: Option<&'a OtherBuilds<'a>>,
    constants: Constants,
    /// There are none once the last has been taken.
    tiny: Mutex<Option<TinyInputs>>,
    corpus: Mutex<Corpus>,
    /// How many each technique has had.
    turns: Mutex<HashMap<&'static str, u64>>,
}

/// One thread's way to make inputs.
pub(crate) struct Draw<'a> {
    pub stock: Arc<Stock<'a>>,
    pub rng: ChaCha8Rng,
    maker: InputMaker<'a>,
    /// The one that is at work.
    technique: &'static Technique,
}

pub(crate) enum Made {
    Input(FreshInput),
    /// A validator refused it.
    Invalid,
    Nothing,
}

/// Mutations, each after its weight.
type Changes<'a> = Vec<(u32, Mutation<'a>)>;

impl<'a> Stock<'a> {
    pub(super) fn new(search: &Search<'a>, source: &'a InputSource, seed: u64) -> Arc<Self> {
        Self::among(search, &[search.submission], source, seed)
    }

    /// With the constants of all `programs`.
    pub(super) fn among(search: &Search<'a>, programs: &[&Program], source: &'a InputSource, seed: u64) -> Arc<Self> {
        // A named style is a wish for such inputs only.
        let description = match source {
            InputSource::Description(description, options) if options.style.is_none() => Some((description, options)),
            InputSource::Description(..) | InputSource::Generator(..) => None,
        };
        let sources = programs.iter().copied().chain(search.reference).map(|program| program.source_text());
        Arc::new(Self {
            source,
            description,
            trusted: search.trusted,
            seed,
            builds: search.builds,
            constants: constants::constants(sources),
            tiny: Mutex::new(description.map(|(description, _)| description.tiny_inputs())),
            corpus: Mutex::new(Corpus::new(seed, description.is_some())),
            turns: Mutex::default(),
        })
    }

    pub(crate) fn corpus(&self) -> MutexGuard<'_, Corpus> {
        lock(&self.corpus)
    }

    pub(crate) fn can_trace(&self) -> bool {
        self.builds.is_some_and(|builds| builds.traced().iter().any(Option::is_some))
    }

    /// While another thread is taking one, it is not waited for.
    pub(crate) fn has_tiny(&self) -> bool {
        !self.tiny.try_lock().is_ok_and(|tiny| tiny.is_none())
    }

    pub(crate) fn next_tiny(&self) -> Option<Input> {
        let mut tiny = lock(&self.tiny);
        let next = tiny.as_mut()?.next();
        tiny.take_if(|_| next.is_none());
        next
    }
}

impl<'a> Draw<'a> {
    pub(super) fn new(stock: Arc<Stock<'a>>, search: &Search<'a>, thread: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(stock.seed);
        rng.set_stream(thread + 1);
        Self { maker: InputMaker::new(stock.source, search.tools), stock, rng, technique: &SMALL }
    }

    pub(super) fn by(&mut self, technique: &'static Technique) -> Result<Made> {
        self.technique = technique;
        (technique.make)(self)
    }

    /// One try, by one of the techniques that are open.
    pub(super) fn by_one_of(&mut self, mix: &Mix) -> Result<Made> {
        let Self { stock, rng, .. } = self;
        let chosen = mix.choose_weighted(rng, |(weight, technique)| weight * u32::from((technique.is_open)(stock)));
        chosen.map_or(Ok(Made::Nothing), |&(_, technique)| self.by(technique))
    }

    /// The seed's case of this index.
    pub(super) fn numbered(&mut self, index: u64) -> Result<Made> {
        Ok(self.maker.make(self.stock.seed, index)?.map_or(Made::Invalid, Made::Input))
    }

    /// How often the technique at work has asked this before, on any thread.
    pub(crate) fn turn(&self) -> u64 {
        let mut turns = lock(&self.stock.turns);
        let turn = turns.entry(self.technique.name).or_default();
        std::mem::replace(turn, *turn + 1)
    }

    /// The seed's next case of this scale.
    pub(crate) fn case(&mut self, scale: Scale) -> Result<Made> {
        let fits = |index: &u64| self.stock.description.is_none() || Scale::of(*index) == scale;
        let index = std::iter::repeat_with(|| self.turn()).find(fits).unwrap_or_default();
        self.numbered(index)
    }

    pub(crate) fn validated(&mut self, input: Option<Input>) -> Result<Made> {
        let Some(input) = input else { return Ok(Made::Nothing) };
        Ok(self.maker.if_valid(input)?.map_or(Made::Invalid, Made::Input))
    }

    /// Takes an input from the corpus, and makes one of the changes that `changes` offers for it.
    pub(crate) fn change(
        &mut self,
        parent: fn(&mut Corpus) -> Option<Parent>,
        changes: for<'p> fn(&'p Parent, &'p Constants) -> Changes<'p>,
    ) -> Result<Made> {
        let stock = Arc::clone(&self.stock);
        let parent = parent(&mut stock.corpus());
        let mutant = parent.and_then(|parent| self.mutant(&parent.input, &changes(&parent, &stock.constants)));
        self.validated(mutant)
    }

    pub(crate) fn mutant(&mut self, input: &Input, changes: &[(u32, Mutation<'_>)]) -> Option<Input> {
        let (_, mutation) = changes.choose_weighted(&mut self.rng, |(weight, _)| *weight).ok()?;
        self.stock.description?.0.mutate(input, *mutation, self.rng.random())
    }
}
