//! The parts of a problem that both judge.toml and flags can set.

use std::path::{Component, Path};

use gavel_generator::Spec;

use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::build::ProgramSpec;
use crate::model::{Mode, Problem, Protocol, Tolerance};
use crate::problem::store::LARGEST_DOCUMENT;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub reference: Option<ProgramSpec>,
    /// A description, or the path of one.
    pub description: Option<String>,
    pub generator: Option<ProgramSpec>,
    pub validator: Option<ProgramSpec>,
    pub checker: Option<ProgramSpec>,
    pub interactor: Option<ProgramSpec>,
    pub protocol: Option<Protocol>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub ignore_case: bool,
    pub exact_integers: bool,
    pub raw: bool,
}

impl Settings {
    /// Changes what is set, and leaves the rest. Paths start from `folder`.
    pub(super) fn apply(&self, problem: &mut Problem, folder: &Path, description_origin: &str) -> Result<()> {
        fn set<T: Clone>(part: &mut Option<T>, value: &Option<T>) {
            *part = value.clone().or(part.take());
        }
        if self.compare.is_some() || self.tolerance.is_some() || self.ignore_case {
            // Asking for a comparison is asking for it to be used.
            problem.comparison_is_fixed = true;
            problem.mode_is_fixed |= self.compare.is_some();
            problem.origin.checker_dropped |= problem.checker.take().is_some();
        }
        if let Some(description) = &self.description {
            problem.description = Some(text_or_file(description, folder, description_origin)?);
        }
        set(&mut problem.reference, &self.reference);
        set(&mut problem.generator, &self.generator);
        set(&mut problem.checker, &self.checker);
        set(&mut problem.interactor, &self.interactor);
        set(&mut problem.files.input, &self.input_file);
        set(&mut problem.files.output, &self.output_file);
        if let Some(validator) = &self.validator {
            (problem.validators, problem.validator_scripts) = (vec![validator.clone()], Vec::new());
        }
        problem.protocol = self.protocol.unwrap_or(problem.protocol);
        problem.comparison.mode = self.compare.unwrap_or(problem.comparison.mode);
        set(
            &mut problem.comparison.tolerance,
            &self.tolerance.map(|bound| Tolerance { absolute: bound, relative: bound }),
        );
        problem.comparison.exact_integers |= self.exact_integers;
        problem.comparison.ignore_case |= self.ignore_case;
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

pub(super) fn text_or_file(typed: &str, folder: &Path, origin: &str) -> Result<Spec> {
    let path = folder.join(typed);
    if path.is_file() || gavel_generator::text::looks_like_path(typed) {
        read_description(&path)
    } else {
        Spec::parse(origin, typed).or_refuse()
    }
}

pub(super) fn read_description(path: &Path) -> Result<Spec> {
    Spec::parse(&shown(path), &files::read_text(path, LARGEST_DOCUMENT)?).or_refuse()
}

pub fn parse_tolerance(typed: &str) -> std::result::Result<f64, String> {
    let bound = typed.trim().parse().ok().filter(|bound: &f64| bound.is_finite() && *bound >= 0.0);
    bound.ok_or_else(|| format!("`{typed}` is not a tolerance; write a number that is not negative, like 1e-6"))
}

/// Accepts a name that cannot lead out of the folder in which it is used.
pub fn check_file_name(name: &str) -> std::result::Result<String, String> {
    let mut parts = Path::new(name).components();
    match (parts.next(), parts.next()) {
        (Some(Component::Normal(only)), None) if only == name && !name.contains('\0') => Ok(name.to_owned()),
        _ => Err(format!("`{name}` must be a plain name, with no folder in it")),
    }
}
