//! Where fresh inputs come from: a description, or the user's own generator.

use std::sync::Arc;

use gavel_generator::{Options, Spec};

use crate::base::blob::Blob;
use crate::base::error::{Context, Error, Result};
use crate::base::text::{head, lossless, quoting};
use crate::base::units::ByteSize;
use crate::check::{Jury, Validators};
use crate::problem::Problem;
use crate::program::{Program, Workshop};
use crate::run::{Limits, Runner};

#[derive(Clone)]
pub(super) enum Source {
    Described(Arc<Spec>, Options),
    Program(Box<Program>),
}

impl Source {
    /// The problem's generator if it has one, else its description, narrowed by `set`.
    pub(super) fn of(
        problem: &Problem,
        workshop: &Workshop,
        options: &Options,
        set: &[String],
    ) -> Result<Option<Self>> {
        if let Some(recipe) = &problem.generator {
            if options.style.is_some() || !set.is_empty() {
                return Err(Error::Setup(format!(
                    "a style or a setting shapes a description, but inputs come from {}",
                    recipe.name
                )));
            }
            return Ok(Some(Self::Program(Box::new(workshop.helper(recipe, "generator")?))));
        }
        let Some(spec) = &problem.spec else { return Ok(None) };
        let spec =
            set.iter().try_fold(Arc::clone(spec), |spec, setting| spec.narrowed(setting).map(Arc::new)).or_refuse()?;
        Ok(Some(Self::Described(spec, options.clone())))
    }
}

/// A valid input.
#[derive(Clone)]
pub(super) struct Fresh {
    pub input: Blob,
    /// Its sizes, in the description's names where there is one.
    pub summary: String,
}

impl Fresh {
    pub(super) fn new(input: Blob, summary: String) -> Self {
        let summary = if summary.is_empty() { ByteSize::new(input.len()).to_string() } else { summary };
        Self { input, summary }
    }
}

/// One thread's way to draw inputs.
pub(super) struct Drawer<'a> {
    source: &'a Source,
    problem: &'a Problem,
    runner: Option<Runner>,
    validators: Validators,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(source: &'a Source, jury: &Jury<'a>) -> Self {
        Self { source, problem: jury.problem, runner: None, validators: jury.validators() }
    }

    /// Case `index` of `seed`; nothing if a validator knows better than the description.
    pub(super) fn draw(&mut self, seed: u64, index: u64) -> Result<Option<Fresh>> {
        match self.source {
            Source::Described(spec, options) => {
                let input = spec.generate(options, seed, index).or_refuse()?;
                let fresh = Fresh::new(input.text().into(), input.summary());
                Ok(self.validators.objection(&fresh.input)?.is_none().then_some(fresh))
            }
            Source::Program(program) => self.ask(program, seed.wrapping_add(index)).map(Some),
        }
    }

    fn ask(&mut self, generator: &Program, seed: u64) -> Result<Fresh> {
        let who = format!("the generator {}, given the seed {seed},", generator.name());
        let runner = self.runner.get_or_insert_with(|| generator.runner(Limits::HELPER));
        let outcome = runner.run(vec![seed.to_string().into()], &Blob::default())?;
        if !outcome.succeeded() {
            return Err(Error::Jury(outcome.complaint(&who)));
        }
        if outcome.output.is_empty() {
            return Err(Error::Jury(format!("{who} printed nothing; it has to print one input on stdout")));
        }
        let invalid = |cause: String| {
            Error::Jury(with_input(&format!("{who} printed an invalid input: {cause}"), &outcome.output))
        };
        let fresh = match &self.problem.spec {
            Some(spec) => {
                let printed = outcome.output.to_vec().or_fault("read an input")?;
                let input =
                    spec.read(&String::from_utf8_lossy(&printed)).map_err(|cause| invalid(cause.to_string()))?;
                Fresh::new(input.text().into(), input.summary())
            }
            None => Fresh::new(outcome.output.clone(), String::new()),
        };
        self.validators.objection(&fresh.input)?.map_or(Ok(fresh), |objection| Err(invalid(objection)))
    }
}

/// A complaint, followed by the beginning of the input that it is about.
pub(super) fn with_input(complaint: &str, input: &Blob) -> String {
    let start = lossless(&input.slice(0, 64 * 1024).unwrap_or_default());
    format!("{complaint}\n{}", quoting("on this input", &head(&start, 15)))
}
