//! Where fresh inputs come from: a description, or the user's own generator.

use std::sync::Arc;

use gavel_generator::{Input, Options, Spec};

use super::LONGEST_READABLE;
use super::extent::Extent;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::text::shell_word;
use crate::base::units::ByteSize;
use crate::build::{Program, ProgramSpec, Role, text_of};
use crate::check::{ProblemTools, Validators};
use crate::model::{HelperFailure, HelperFault, Objection, Occasion, Problem};
use crate::problem::store::Reading;
use crate::sandbox::{Limits, Runner};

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

    /// Whether some of its cases are known to be of full size.
    pub(crate) fn has_sizes(&self) -> bool {
        matches!(self, Self::Description(..))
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
#[derive(Clone)]
pub(crate) struct FreshInput {
    pub input: Blob,
    /// Its values, if there is a description.
    pub typed: Option<Arc<Input>>,
    /// Its sizes, in the description's names where there is one.
    pub summary: String,
    /// The warning, if it was to be larger than it is.
    pub shortfall: Option<String>,
    /// Which of the seed's cases it is, if any.
    pub index: Option<u64>,
    pub(super) extent: Extent,
    pub digest: u64,
}

impl FreshInput {
    pub(crate) fn described(input: Input) -> Self {
        let plain = Self::plain(input.text().into());
        Self {
            summary: Some(input.summary()).filter(|summary| !summary.is_empty()).unwrap_or(plain.summary),
            shortfall: input.shortfall().map(str::to_owned),
            extent: Extent::of(&input),
            typed: Some(Arc::new(input)),
            ..plain
        }
    }

    pub(crate) fn plain(input: Blob) -> Self {
        Self {
            typed: None,
            summary: ByteSize::new(input.len()).to_string(),
            shortfall: None,
            index: None,
            extent: Extent::of_text(&input),
            digest: input.short_digest(),
            input,
        }
    }

    /// What it holds, if it is too long to read.
    pub(crate) fn pattern_of(problem: &Problem, input: &Blob) -> Result<Option<String>> {
        let fresh = (input.len() > LONGEST_READABLE).then(|| Self::given(problem, input)).transpose()?;
        Ok(fresh.and_then(|fresh| Some(fresh.typed?.pattern())))
    }

    /// How large it is, in each respect.
    pub(crate) fn magnitudes(&self) -> &[u64] {
        &self.extent.0
    }

    /// An input that is not made here, and may not even be valid.
    pub(crate) fn given(problem: &Problem, input: &Blob) -> Result<Self> {
        Ok(match problem.read_input(input)? {
            Reading::Valid(input) => Self::described(input),
            Reading::Invalid(_) | Reading::Undescribed => Self::plain(input.clone()),
        })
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
        let fresh = match self.source {
            InputSource::Description(description, options) => {
                self.if_valid(description.generate(options, seed, index).or_refuse()?)?
            }
            InputSource::Generator(program, after_seed) => {
                let seed = seed.wrapping_add(index);
                let args: Vec<String> = [seed.to_string()].into_iter().chain(after_seed.iter().cloned()).collect();
                let failure = |fault| HelperFailure {
                    seed: Some(seed),
                    ..HelperFailure::new(Role::Generator, program.name(), fault)
                };
                match self.run_generator(program, &args, &failure)? {
                    Ok(fresh) => Some(fresh),
                    // A generator knows nothing of a subtask's bounds.
                    Err(_) if self.tools.problem.chosen_subtask.is_some() => None,
                    Err(invalid) => return Err(invalid),
                }
            }
        };
        Ok(fresh.map(|fresh| FreshInput { index: Some(index), ..fresh }))
    }

    pub(crate) fn if_valid(&mut self, input: Input) -> Result<Option<FreshInput>> {
        let fresh = FreshInput::described(input);
        Ok(self.validators.objection(&fresh.input)?.is_none().then_some(fresh))
    }

    /// What the source, which is a generator, prints for just these arguments.
    pub(crate) fn call(&mut self, args: &[String]) -> Result<FreshInput> {
        let InputSource::Generator(program, _) = self.source else { refuse!("a description takes no arguments") };
        let call = args.iter().fold(program.name().to_owned(), |call, word| format!("{call} {}", shell_word(word)));
        self.run_generator(program, args, &|fault| HelperFailure::new(Role::Generator, &call, fault))?
    }

    /// The inner error is for an input that is not valid.
    fn run_generator(
        &mut self,
        program: &Program,
        args: &[String],
        failure: &dyn Fn(HelperFault) -> HelperFailure,
    ) -> Result<Result<FreshInput>> {
        let runner = self.generator.get_or_insert_with(|| self.tools.context.runner(program, Limits::HELPER));
        let outcome = runner.run(args.iter().map(Into::into).collect(), &Blob::default())?;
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
            Reading::Valid(input) => FreshInput::described(input),
            Reading::Undescribed => FreshInput::plain(outcome.output.clone()),
            Reading::Invalid(error) => return Ok(Err(invalid(Objection::Description(error)))),
        };
        Ok(self.validators.objection(&fresh.input)?.map_or(Ok(fresh), |objection| Err(invalid(objection))))
    }
}
