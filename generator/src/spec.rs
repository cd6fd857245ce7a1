//! The public face of a description.

use std::fmt;
use std::sync::Arc;

use crate::model::{Description, Loops, Narrowing, Trigger};
use crate::read::{self, Layout};
use crate::syntax::SourceText;
use crate::{
    BoundsReached, GenerateError, Input, InputError, Measures, Mutation, Options, Probe, Rows, SpecError, Stub,
    StubError, Symmetry, TinyInputs, draw, mutate, python, shrink, symmetry,
};

/// A description of a problem's input. Cloning is cheap.
///
/// It displays as text that parses to the same description: `{}` on one line, and `{:#}` with a line
/// for each statement. Comments, and the settings of [`Spec::narrowed`], are left out.
#[derive(Clone)]
pub struct Spec {
    description: Arc<Description>,
    plan: Arc<draw::Plan>,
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

    fn new(source: SourceText, settings: Vec<Narrowing>) -> Result<Spec, SpecError> {
        let read = |loops| Description::new(source.clone(), settings.clone(), loops).map(Arc::new);
        // Shortening a loop can show that no input exists, which is for generating to say.
        let description = read(Loops::Shortened).or_else(|_| read(Loops::AsWritten))?;
        Ok(Spec { plan: Arc::new(draw::Plan::new(&description)), description })
    }

    /// The settings that it has been narrowed by, as they were typed.
    pub fn settings(&self) -> impl Iterator<Item = &str> {
        self.description.settings.iter().map(|(Narrowing::Exactly(typed) | Narrowing::UpTo(typed))| typed.as_str())
    }

    /// The description with one field narrowed, as by `K=1..10` or `K=5`.
    /// What it generates is still valid under the original.
    pub fn narrowed(&self, setting: &str) -> Result<Spec, SpecError> {
        self.with(Narrowing::Exactly(setting.to_owned()))
    }

    /// [`Spec::narrowed`], but a single number is the greatest magnitude: `N=20`, `A=1e3` or `len(S)=8`.
    pub fn up_to(&self, setting: &str) -> Result<Spec, SpecError> {
        self.with(Narrowing::UpTo(setting.to_owned()))
    }

    /// The description with one more condition at its end, such as `sum(A) <= 100`. Errors call it `origin`.
    pub fn requiring(&self, origin: &str, condition: &str) -> Result<Spec, SpecError> {
        let Description { source, settings, .. } = &*self.description;
        let text = format!("{}\nrequire {condition}", source.text.trim_end());
        Spec::new(SourceText { origin: origin.to_owned(), text }, settings.clone())
    }

    fn with(&self, narrowing: Narrowing) -> Result<Spec, SpecError> {
        let Description { source, settings, .. } = &*self.description;
        Spec::new(source.clone(), [settings.as_slice(), &[narrowing]].concat())
    }

    /// Case `index` of `seed`: a pure function of the description and the arguments.
    pub fn generate(&self, options: &Options, seed: u64, index: u64) -> Result<Input, GenerateError> {
        draw::case(&self.description, &self.plan, options, seed, index)
    }

    /// The `discard` clause that rules out an input to which the reference gives this answer, if one does.
    pub fn discards_answer(&self, answer: &str) -> Option<&str> {
        self.discard(|trigger| trigger.is_in(answer))
    }

    /// The `discard` clause that rules out an input on which an assertion of the reference fails, if there is one.
    pub fn discards_failed_assertion(&self) -> Option<&str> {
        self.discard(|trigger| matches!(trigger, Trigger::AssertionFails))
    }

    /// Whether it takes a run of the reference to know that an input is valid.
    pub fn has_discards(&self) -> bool {
        !self.description.discards.is_empty()
    }

    fn discard(&self, applies: impl Fn(&Trigger) -> bool) -> Option<&str> {
        let found = self.description.discards.iter().find(|discard| applies(&discard.trigger))?;
        Some(self.description.source.quote(found.span))
    }

    /// Accepts only a valid input in canonical layout.
    pub fn validate(&self, text: &str) -> Result<Input, InputError> {
        read::parse(&self.description, text, Layout::Strict)
            .map(|data| Input::as_written(&self.description, data, text.to_owned()))
    }

    /// A Python program that accepts what [`Spec::validate`] does: it reads stdin, and exits with 42 or 43. With the
    /// arguments `--bounds NAME`, it holds the input to that one of the `others` instead.
    pub fn python_validator(&self, others: &[(&str, &Spec)]) -> String {
        let named = [("", self)].into_iter().chain(others.iter().copied());
        python::program(&named.map(|(name, spec)| (name, &*spec.description)).collect::<Vec<_>>())
    }

    /// A Python program that reads such inputs, and has one function left to write. If the description `has_tests`,
    /// that is called for each of its [last rows](Spec::last_rows).
    pub fn python_stub(&self, stub: Stub, has_tests: bool) -> Result<String, StubError> {
        python::stub::program(&self.description, stub, symmetry::last_repeat(&self.description).filter(|_| has_tests))
    }

    /// Whether a text has the values that an input has, whatever their bounds.
    pub fn has_layout(&self, text: &str) -> bool {
        read::tests(&self.description, None, text).is_whole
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
        shrink::described(&self.description, &self.plan, input, probe)
    }

    /// The bounds that none of `inputs` reaches, such as `K = 1000`.
    pub fn unreached_bounds(&self, inputs: &mut dyn Iterator<Item = Input>) -> Vec<String> {
        let mut reached = self.bounds();
        inputs.for_each(|input| reached.add(&input));
        reached.missed()
    }

    /// The same, for inputs that come one by one.
    pub fn bounds(&self) -> BoundsReached {
        BoundsReached::new(&self.description)
    }

    /// The tiny inputs, the plainest first, over a few letters and the values around zero. The order may
    /// change from release to release.
    ///
    /// ```
    /// let spec = gavel_generator::Spec::parse("--spec", "X: -1e9..1e9")?;
    /// let first: Vec<_> = spec.tiny_inputs().take(4).map(|input| input.into_text()).collect();
    /// assert_eq!(first, ["0\n", "1\n", "-1\n", "2\n"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tiny_inputs(&self) -> TinyInputs {
        TinyInputs::new(&self.description)
    }

    /// Another valid input that is made from `input`, if this kind of change leads to one. What a seed gives may
    /// change from release to release.
    pub fn mutate(&self, input: &Input, mutation: Mutation, seed: u64) -> Option<Input> {
        mutate::mutated(&self.description, input, mutation, seed)
    }

    /// The changes to an input that may leave its answer as it is. Only the problem can tell which of them do.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        symmetry::symmetries(&self.description)
    }

    /// What a [condition](crate::Condition) on inputs like `example` can speak of. If it `is_one_test`, each input has
    /// just one of the [last rows](Spec::last_rows).
    pub fn measures(&self, example: &Input, is_one_test: bool) -> Option<Measures> {
        Measures::new(&self.description, example, self.last_rows().filter(|_| is_one_test))
    }

    /// The rows that every input ends with, if there are such, and they can be taken apart.
    pub fn last_rows(&self) -> Option<Rows> {
        Rows::last_in(&self.description)
    }
}
