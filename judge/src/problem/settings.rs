//! The parts of a problem that both judge.toml and flags can set.

use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;

use gavel_generator::Spec;

use super::{Mode, Problem, Protocol, Tolerance};
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::program::Recipe;
use crate::run::Limits;

/// The limit on judge.toml, descriptions and statements.
pub(super) const LARGEST_DOCUMENT: ByteSize = ByteSize::mib(1);

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub reference: Option<Recipe>,
    /// A description, or the path of one.
    pub spec: Option<String>,
    pub generator: Option<Recipe>,
    pub validator: Option<Recipe>,
    pub checker: Option<Recipe>,
    pub interactor: Option<Recipe>,
    pub protocol: Option<Protocol>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub raw: bool,
}

impl Settings {
    /// Changes what is set, and leaves the rest. Paths start from `folder`.
    pub(super) fn apply(&self, problem: &mut Problem, folder: &Path, spec_origin: &str) -> Result<()> {
        fn set<T: Clone>(part: &mut Option<T>, value: &Option<T>) {
            *part = value.clone().or(part.take());
        }
        if self.compare.is_some() || self.tolerance.is_some() {
            // Asking for a comparison is asking for it to be used.
            problem.comparison_is_fixed = true;
            if problem.checker.take().is_some() {
                problem.origin += ", without its checker";
            }
        }
        if let Some(spec) = &self.spec {
            problem.spec = Some(text_or_file(spec, folder, spec_origin)?);
        }
        set(&mut problem.reference, &self.reference);
        set(&mut problem.generator, &self.generator);
        set(&mut problem.checker, &self.checker);
        set(&mut problem.interactor, &self.interactor);
        set(&mut problem.files.input, &self.input_file);
        set(&mut problem.files.output, &self.output_file);
        if let Some(validator) = &self.validator {
            problem.validators = vec![validator.clone()];
        }
        problem.protocol = self.protocol.unwrap_or(problem.protocol);
        problem.comparison.mode = self.compare.unwrap_or(problem.comparison.mode);
        set(
            &mut problem.comparison.tolerance,
            &self.tolerance.map(|bound| Tolerance { absolute: bound, relative: bound }),
        );
        problem.raw |= self.raw;
        if problem.files.input.is_some() && problem.files.input == problem.files.output {
            refuse!("the input file and the output file need different names");
        }
        if problem.interactor.is_some() && (problem.files.input.is_some() || problem.files.output.is_some()) {
            refuse!("an interactive problem talks on stdin and stdout, so it can have no input file or output file");
        }
        Ok(())
    }
}

/// Every description has a colon or a quote, so anything else is meant as a path.
fn text_or_file(spec: &str, folder: &Path, origin: &str) -> Result<Arc<Spec>> {
    let path = folder.join(spec);
    if path.is_file() || !spec.contains([':', '"', ' ']) || spec.ends_with(".spec") {
        read_spec(&path)
    } else {
        Spec::parse(origin, spec).map(Arc::new).or_refuse()
    }
}

pub(super) fn read_spec(path: &Path) -> Result<Arc<Spec>> {
    Spec::parse(&shown(path), &files::read_text(path, LARGEST_DOCUMENT)?).map(Arc::new).or_refuse()
}

/// Limits of which any may be left to a lower authority.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SomeLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
}

impl SomeLimits {
    pub(super) fn over(&self, below: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(below.time),
            memory: self.memory.unwrap_or(below.memory),
            output: self.output.unwrap_or(below.output),
        }
    }
}

pub(crate) fn parse_tolerance(typed: &str) -> std::result::Result<f64, String> {
    let bound = typed.trim().parse().ok().filter(|bound: &f64| bound.is_finite() && *bound >= 0.0);
    bound.ok_or_else(|| format!("`{typed}` is not a tolerance; write a number that is not negative, like 1e-6"))
}

/// Accepts a name that cannot lead out of the folder in which it is used.
pub(crate) fn check_file_name(name: &str) -> std::result::Result<String, String> {
    let mut parts = Path::new(name).components();
    match (parts.next(), parts.next()) {
        (Some(Component::Normal(only)), None) if only == name && !name.contains('\0') => Ok(name.to_owned()),
        _ => Err(format!("`{name}` must be a plain name, with no folder in it")),
    }
}
