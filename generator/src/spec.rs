//! The public face of a description.

use std::fmt;
use std::sync::Arc;

use crate::editions::{Rules, v1};
use crate::model::Description;
use crate::read::{self, Layout};
use crate::syntax::SourceText;
use crate::{GenerateError, Input, InputError, Options, Probe, SpecError, coverage, shrink};

/// A description of a problem's input. Cloning is cheap.
///
/// It displays as text that parses to the same description: `{}` on one line, and `{:#}` with a line
/// for each statement. Comments, and the settings of [`Spec::narrowed`], are left out.
#[derive(Clone)]
pub struct Spec {
    description: Arc<Description>,
    v1: Arc<v1::Plan>,
}

impl fmt::Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.description.syntax.fmt(formatter)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Spec").field(&self.description.source.text).field(&self.description.settings).finish()
    }
}

impl Spec {
    /// Parses a description. Errors call it `origin`: a file name, or `--spec`.
    pub fn parse(origin: &str, text: &str) -> Result<Spec, SpecError> {
        Spec::new(SourceText { origin: origin.to_owned(), text: text.to_owned() }, Vec::new())
    }

    fn new(source: SourceText, settings: Vec<String>) -> Result<Spec, SpecError> {
        let description = Description::new(source, settings)?;
        Ok(Spec { v1: Arc::new(v1::Plan::new(&description)), description: Arc::new(description) })
    }

    /// The description with one field narrowed, as by `K=1..10` or `K=5`.
    /// What it generates is still valid under the original.
    pub fn narrowed(&self, setting: &str) -> Result<Spec, SpecError> {
        let Description { source, settings, .. } = &*self.description;
        let settings = [settings.as_slice(), &[setting.to_owned()]].concat();
        Spec::new(source.clone(), settings)
    }

    /// Case `index` of `seed`: a pure function of the description and the arguments.
    pub fn generate(&self, options: &Options, seed: u64, index: u64) -> Result<Input, GenerateError> {
        match options.edition.0 {
            Rules::V1 => v1::case(&self.description, &self.v1, options, seed, index),
        }
    }

    /// Accepts only a valid input in canonical layout.
    pub fn validate(&self, text: &str) -> Result<Input, InputError> {
        read::parse(&self.description, text, Layout::Strict).map(|data| Input::new(&self.description, data))
    }

    /// Accepts a valid input however it is spaced, and lays it out canonically.
    pub fn read(&self, text: &str) -> Result<Input, InputError> {
        self.validate(text).or_else(|_| {
            read::parse(&self.description, text, Layout::Lenient).map(|data| Input::new(&self.description, data))
        })
    }

    /// The simplest input found that still fails, given one that does.
    ///
    /// `probe` sees only valid inputs, each simpler than the best so far and each once, and at
    /// most a few thousand of them. An input that is not valid here comes back as it is.
    pub fn shrink(&self, input: &Input, probe: &mut dyn FnMut(&Input) -> Probe) -> Input {
        shrink::described(&self.description, &self.v1, input, probe)
    }

    /// The bounds that none of `inputs` reaches, such as `K = 1000`.
    pub fn unreached_bounds(&self, inputs: &mut dyn Iterator<Item = Input>) -> Vec<String> {
        coverage::unreached(&self.description, inputs)
    }
}
