//! The public face of a description.

use std::fmt;
use std::sync::Arc;

use crate::lang::{self, Description};
use crate::read::{self, Layout};
use crate::{GenerateError, Input, InputError, Options, Probe, SpecError, coverage, generate, shrink};

/// A description of a problem's input. Cloning is cheap.
#[derive(Clone)]
pub struct Spec(Arc<Description>);

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Spec").field(&self.0.source.text).field(&self.0.settings).finish()
    }
}

impl Spec {
    /// Parses a description. Errors call it `origin`: a file name, or `--spec`.
    pub fn parse(origin: &str, text: &str) -> Result<Spec, SpecError> {
        lang::parse(origin, text, Vec::new()).map(|parsed| Spec(Arc::new(parsed)))
    }

    /// The description with one field narrowed, as by `K=1..10` or `K=5`.
    /// What it generates is still valid under the original.
    pub fn narrowed(&self, setting: &str) -> Result<Spec, SpecError> {
        let Description { source, settings, .. } = &*self.0;
        let settings = [settings.as_slice(), &[setting.to_owned()]].concat();
        lang::parse(&source.origin, &source.text, settings).map(|parsed| Spec(Arc::new(parsed)))
    }

    /// Case `index` of `seed`: a pure function of the description and the arguments.
    pub fn generate(&self, options: &Options, seed: u64, index: u64) -> Result<Input, GenerateError> {
        generate::case(&self.0, options, seed, index)
    }

    /// Accepts only a valid input in canonical layout.
    pub fn validate(&self, text: &str) -> Result<Input, InputError> {
        read::parse(&self.0, text, Layout::Strict).map(|data| Input::print(&self.0, &data))
    }

    /// Accepts a valid input however it is spaced, and lays it out canonically.
    pub fn read(&self, text: &str) -> Result<Input, InputError> {
        self.validate(text)
            .or_else(|_| read::parse(&self.0, text, Layout::Lenient).map(|data| Input::print(&self.0, &data)))
    }

    /// The simplest input found that still fails, given one that does.
    ///
    /// `probe` sees only valid inputs, each simpler than the best so far and each once, and at
    /// most a few thousand of them. An input that is not valid here comes back as it is.
    pub fn shrink(&self, input: &Input, probe: &mut dyn FnMut(&Input) -> Probe) -> Input {
        shrink::described(&self.0, input, probe)
    }

    /// The bounds that none of `inputs` reaches, such as `K = 1000`.
    pub fn unreached_bounds(&self, inputs: &mut dyn Iterator<Item = Input>) -> Vec<String> {
        coverage::unreached(&self.0, inputs)
    }
}
