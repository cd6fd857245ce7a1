//! Kattis problem packages, legacy and 2025-09, read in place. What cannot be honoured is refused by name.

mod data;
mod metadata;
mod scoring;
mod settings;
mod submissions;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::data::Data;
pub(crate) use self::data::Exhibit;
use self::metadata::Metadata;
pub(crate) use self::scoring::{Mark, Marks, ROUNDING, Scoring};
use super::{Case, Example, Fate, Problem, Protocol, Terms};
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::program::{Assembly, Kind, Languages, Recipe, Role};

/// What a package has beyond any other problem.
#[derive(Debug)]
pub(crate) struct Package {
    pub cases: Vec<Case>,
    pub(super) terms: BTreeMap<String, Arc<Terms>>,
    pub(super) examples: Vec<Example>,
    pub exhibits: Vec<Exhibit>,
    pub scoring: Option<Scoring>,
    /// A time limit that has to be derived is a multiple of this.
    pub resolution: Duration,
    /// What was left out, and why.
    pub warnings: Vec<String>,
    /// The folder of files that join every submission.
    included: Option<PathBuf>,
}

/// Other tools have a problem.yaml too, but no data/ beside it.
pub(super) fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").symlink_metadata().is_ok() && folder.join("data").is_dir()
}

/// The package that `path` is, or lies in.
pub(crate) fn enclosing(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    real.ancestors().find(|folder| is_package(folder)).map(Path::to_owned)
}

pub(super) fn load(name: &str, folder: &Path, languages: &Languages) -> Result<Problem> {
    let root = files::absolute(folder)?;
    let mut warnings = Vec::new();
    let mut metadata = Metadata::read(&root.join("problem.yaml"), &mut warnings)?;
    if let Some(path) = ["static_validator", "static_validators"].iter().map(|own| root.join(own)).find(|p| p.exists())
    {
        refuse!("{}: static validators are not supported", shown(&path));
    }
    let referee = output_validator(&root, &metadata, &mut warnings)?;
    metadata.is_custom = referee.is_some();
    let Data { root: groups, exhibits, mut terms } = Data::read(&root.join("data"), &metadata, &mut warnings)?;
    let scoring = if metadata.is_scored { Scoring::of(&groups, &metadata, &mut terms)? } else { None };
    let cases: Vec<Case> = groups.cases().into_iter().cloned().collect();
    // The last case tends to be of the group with the fewest constraints.
    let fresh = cases.last().and_then(|last| terms.get(&last.name)).cloned().unwrap_or_default();

    let included = Some(root.join("include")).filter(|folder| folder.is_dir());
    let template = Assembly { included: included.clone(), ..assembly(&root, Role::Submission, &metadata) };
    let examples = submissions::read(&root.join("submissions"), &metadata, &template, languages, &mut warnings)?;
    let validators = input_validators(&root, &metadata, languages, &mut warnings)?;
    let reference = reference(&examples, languages).map(|recipe| Recipe { args: fresh.args.clone(), ..recipe });
    let place = format!("{}/", shown(&root));
    let shortened =
        |warning: String| warning.strip_prefix(&place).map(|rest| format!("{name}/{rest}")).unwrap_or(warning);
    let package = Package {
        cases,
        terms: terms.into_iter().map(|(name, terms)| (name, Arc::new(terms))).collect(),
        examples: examples.into_iter().map(|(example, _)| example).collect(),
        exhibits,
        scoring,
        resolution: metadata.resolution,
        warnings: warnings.into_iter().map(shortened).collect(),
        included,
    };
    Ok(Problem {
        name: name.to_owned(),
        origin: format!("Kattis package, {}", metadata.version),
        cases: Some(root.join("data")),
        folder: Some(root),
        reference,
        validators,
        checker: referee.clone().filter(|_| !metadata.is_interactive),
        interactor: referee.filter(|_| metadata.is_interactive),
        protocol: Protocol::Kattis,
        comparison: fresh.comparison.unwrap_or_default(),
        limits: metadata.limits,
        raw: true,
        terms: Arc::new(Terms { worth: None, ..fresh }),
        package: Some(Arc::new(package)),
        ..Problem::default()
    })
}

impl Problem {
    /// A package's own submissions that are `path`, or lie under it.
    pub(crate) fn submissions_at(&self, path: &Path) -> Vec<Recipe> {
        let (Some(package), Ok(real)) = (&self.package, path.canonicalize()) else { return Vec::new() };
        let lies_there = |own: &Path| own.starts_with(&real) || own.canonicalize().is_ok_and(|own| own == real);
        let recipes = package.examples.iter().map(|example| &example.recipe);
        recipes.filter(|recipe| recipe.path().is_some_and(lies_there)).cloned().collect()
    }

    /// A submission as a package has it built: with its included files, if it has any.
    pub(crate) fn adopt(&self, recipe: Recipe) -> Recipe {
        let (Some(package), Kind::File(path)) = (&self.package, &recipe.kind) else { return recipe };
        let own = self
            .submissions_at(path)
            .pop()
            .filter(|own| path.is_file() || own.path() == path.canonicalize().ok().as_deref());
        let kind = match (own, &package.included) {
            (Some(own), _) => own.kind,
            (None, None) if !path.is_dir() => return recipe,
            (None, included) => Kind::Assembled(Box::new(Assembly {
                included: included.clone(),
                ..Assembly::new(path, Role::Submission)
            })),
        };
        Recipe { kind, ..recipe }
    }
}

fn assembly(path: &Path, role: Role, metadata: &Metadata) -> Assembly {
    Assembly { constants: metadata.constants.clone(), ..Assembly::new(path, role) }
}

fn output_validator(root: &Path, metadata: &Metadata, warnings: &mut Vec<String>) -> Result<Option<Recipe>> {
    let (single, several) = (root.join("output_validator"), root.join("output_validators"));
    let mut found = contents(&several, warnings)?;
    if !contents(&single, warnings)?.is_empty() {
        found.push(single);
    }
    match found.as_slice() {
        [] if metadata.is_custom => refuse!("{} needs an output validator, and has none", shown(root)),
        [] => Ok(None),
        [first, ..] if metadata.is_legacy && !metadata.is_custom => {
            warnings.push(format!("{} is left out: problem.yaml does not say `validation: custom`", shown(first)));
            Ok(None)
        }
        [only] => Ok(Some(assembly(only, Role::OutputValidator, metadata).named(inside(root, only)))),
        _ => refuse!("{}: several output validators are not supported", shown(&several)),
    }
}

fn input_validators(
    root: &Path,
    metadata: &Metadata,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<Recipe>> {
    let mut validators = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for path in contents(&root.join(folder), warnings)? {
            let validator = assembly(&path, Role::InputValidator, metadata);
            let obstacle = match files::extension(&path).as_str() {
                "ctd" => Err(format!("{} needs Checktestdata, which is not supported", shown(&path))),
                "viva" => Err(format!("{} needs VIVA, which is not supported", shown(&path))),
                _ => validator.check(languages).map_err(|error| error.to_string()),
            };
            match obstacle {
                Ok(()) => validators.push(validator.named(inside(root, &path))),
                Err(obstacle) => warnings.push(format!("{obstacle}, so it is left out")),
            }
        }
    }
    Ok(validators)
}

/// The model solution, else an accepted one in the language that is likely the fastest.
fn reference(examples: &[(Example, bool)], languages: &Languages) -> Option<Recipe> {
    let rank = |(example, is_model): &&(Example, bool)| {
        let language = example.recipe.path().and_then(|path| languages.of(path)).map(|(name, _)| name);
        let speed = ["c", "cpp", "rust", "java"].iter().position(|fast| Some(*fast) == language);
        (!is_model, speed.unwrap_or(usize::MAX))
    };
    let is_right = |(example, _): &&(Example, bool)| {
        example.rules.iter().any(|rule| rule.cases.is_none() && rule.permitted == [Fate::Accepted])
    };
    examples.iter().filter(is_right).min_by_key(rank).map(|(example, _)| example.recipe.clone())
}

/// What a folder holds, if it exists, less the names that the format says to ignore.
fn contents(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    if folder.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder).cannot("read", folder)? {
        paths.push(entry.cannot("read", folder)?.path());
    }
    paths.sort();
    paths.retain(|path| !files::is_hidden(path) && !path.ends_with("__pycache__"));
    let is_valid =
        |name: &str| !name.starts_with('-') && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-+".contains(c));
    let (valid, ignored): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_valid(&name_of(path)));
    warnings.extend(ignored.iter().map(|path| format!("{} is left out: the format allows no such name", shown(path))));
    Ok(valid)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn inside(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).display().to_string()
}
