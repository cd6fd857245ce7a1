//! Where fresh inputs come from: a description, or the user's own generator.

use gavel_generator::{Input, Options, Spec};

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::units::ByteSize;
use crate::build::{Program, ProgramSpec, Role, text_of};
use crate::check::{ProblemTools, Validators};
use crate::model::{HelperFailure, HelperFault, Objection, Occasion};
use crate::sandbox::{Limits, Runner};
use crate::store::Reading;

/// How a search draws from a description: tiny inputs first, and larger ones later.
pub fn search_options() -> Options {
    let mut options = Options::default();
    options.growing = true;
    options
}

pub(crate) enum InputSource {
    Description(Spec, Options),
    /// With the arguments that go after the seed.
    Generator(Box<Program>, Vec<String>),
}

impl InputSource {
    /// The problem's generator if it has one, else its description, narrowed by `set`.
    pub(crate) fn of(tools: &ProblemTools<'_>, options: &Options, set: &[String]) -> Result<Option<Self>> {
        if let Some(spec) = &tools.problem.generator {
            if options.style.is_some() || !set.is_empty() {
                refuse!("a style or a setting shapes a description, but inputs come from {}", spec.name);
            }
            let mut spec = spec.clone();
            let after_seed = spec.args.split_off(seed_position(&spec));
            let program = tools.context.builder.helper(&spec, Role::Generator)?;
            return Ok(Some(Self::Generator(Box::new(program), after_seed)));
        }
        let Some(description) = tools.problem.description.clone() else { return Ok(None) };
        let narrowed =
            set.iter().try_fold(description, |description, setting| description.narrowed(setting)).or_refuse()?;
        Ok(Some(Self::Description(narrowed, options.clone())))
    }
}

/// Where the seed goes among a generator's arguments: last, but testlib would take it for the value
/// of a flag that has none, so there it goes before such flags.
fn seed_position(spec: &ProgramSpec) -> usize {
    let is_bare_flag = |word: &&String| {
        word.starts_with('-')
            && word.trim_start_matches('-').starts_with(char::is_alphabetic)
            && !word.contains('=')
            && !word.contains("seed")
    };
    let bare = spec.args.iter().rev().take_while(is_bare_flag).count();
    let is_testlib = || spec.path().is_some_and(|path| text_of(path).contains("testlib.h"));
    spec.args.len() - if bare > 0 && is_testlib() { bare } else { 0 }
}

/// A valid input.
pub(crate) struct FreshInput {
    pub input: Blob,
    /// Its sizes, in the description's names where there is one.
    pub summary: String,
    /// The warning, if it was to be larger than it is.
    pub shortfall: Option<String>,
}

impl FreshInput {
    pub(crate) fn described(input: &Input) -> Self {
        let (summary, plain) = (input.summary(), Self::plain(input.text().into()));
        let shortfall = input.shortfall().map(str::to_owned);
        if summary.is_empty() { Self { shortfall, ..plain } } else { Self { summary, shortfall, ..plain } }
    }

    pub(crate) fn plain(input: Blob) -> Self {
        Self { summary: ByteSize::new(input.len()).to_string(), input, shortfall: None }
    }
}

/// One thread's way to make inputs.
pub(crate) struct InputMaker<'a> {
    source: &'a InputSource,
    tools: &'a ProblemTools<'a>,
    generator: Option<Runner>,
    validators: Validators<'a>,
}

impl<'a> InputMaker<'a> {
    pub(crate) fn new(source: &'a InputSource, tools: &'a ProblemTools<'a>) -> Self {
        Self { source, tools, generator: None, validators: Validators::new(tools) }
    }

    /// Case `index` of `seed`; nothing if the description allows it and a validator does not.
    pub(crate) fn make(&mut self, seed: u64, index: u64) -> Result<Option<FreshInput>> {
        match self.source {
            InputSource::Description(description, options) => {
                let fresh = FreshInput::described(&description.generate(options, seed, index).or_refuse()?);
                Ok(self.validators.objection(&fresh.input)?.is_none().then_some(fresh))
            }
            InputSource::Generator(program, after_seed) => {
                self.run_generator(program, after_seed, seed.wrapping_add(index)).map(Some)
            }
        }
    }

    fn run_generator(&mut self, program: &Program, after_seed: &[String], seed: u64) -> Result<FreshInput> {
        let failure =
            |fault| HelperFailure { seed: Some(seed), ..HelperFailure::new(Role::Generator, program.name(), fault) };
        let runner = self.generator.get_or_insert_with(|| self.tools.context.runner(program, Limits::HELPER));
        let outcome =
            runner.run([seed.to_string()].iter().chain(after_seed).map(Into::into).collect(), &Blob::default())?;
        if !outcome.succeeded() {
            return Err(failure(HelperFault::Ended(outcome.failure())).into());
        }
        if outcome.output.is_empty() {
            return Err(failure(HelperFault::PrintedNothing).into());
        }
        let invalid = |objection| {
            failure(HelperFault::PrintedInvalidInput(objection)).on(Occasion::Input(outcome.output.clone()))
        };
        let fresh = match self.tools.problem.read_input(&outcome.output)? {
            Reading::Valid(input) => FreshInput::described(&input),
            Reading::Undescribed => FreshInput::plain(outcome.output.clone()),
            Reading::Invalid(error) => return Err(invalid(Objection::Description(error))),
        };
        self.validators.objection(&fresh.input)?.map_or(Ok(fresh), |objection| Err(invalid(objection)))
    }
}
