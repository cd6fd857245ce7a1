//! Kattis problem packages, legacy and 2025-09, read in place. What cannot be honoured is refused by name.

mod data;
mod domjudge;
mod metadata;
mod scoring;
mod settings;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::data::Data;
use self::metadata::Metadata;
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::build::{Assembly, Languages, ProgramSpec, Role};
use crate::checktestdata::Script;
use crate::model::{
    Case, CaseOptions, CaseSource, Example, Examples, ExpectedVerdict, OriginKind, Owner, Problem, Protocol, RuleScope,
    ValidatorTest, VerifyRules,
};
use crate::problem::store::LARGEST_DOCUMENT;

const FORMAT: &str = "Kattis package";

/// Other tools have a problem.yaml too, but no data/ beside it.
pub(super) fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").symlink_metadata().is_ok() && folder.join("data").is_dir()
}

impl Problem {
    /// A package that the judge has just written, read as any other is.
    pub(crate) fn read_back(name: &str, folder: &Path, languages: &Languages) -> Result<Self> {
        load(name, folder, languages)
    }
}

pub(super) fn load(name: &str, folder: &Path, languages: &Languages) -> Result<Problem> {
    let root = files::absolute(folder)?;
    let mut warnings = Vec::new();
    let mut metadata = Metadata::read(&root.join("problem.yaml"), &mut warnings)?;
    if let Some(path) = ["static_validator", "static_validators"].iter().map(|own| root.join(own)).find(|p| p.exists())
    {
        return Err(Error::in_file(&path, "static validators are not supported"));
    }
    if metadata.limits.general.time.is_none() {
        metadata.limits.general.time = domjudge::time_limit(&root)?;
    }
    let generators = root.join("generators/generators.yaml");
    if generators.is_file() {
        warnings.push(format!(
            "{} is not run, so only the cases that lie in data/ are used; `bt generate` writes the rest",
            shown(&generators)
        ));
    }
    let checker = output_validator(&root, &metadata, languages, &mut warnings)?;
    metadata.is_custom = checker.is_some();
    let Data { root: tree, validator_tests, mut options } = Data::read(&root.join("data"), &metadata, &mut warnings)?;
    let groups = if metadata.is_scored { scoring::groups(&tree, &metadata, &mut options)? } else { None };
    let with_options = |case: &Case| Case { options: options.get(&case.name).cloned().map(Arc::new), ..case.clone() };
    let cases: Arc<[Case]> = tree.cases().into_iter().map(with_options).collect();
    // The last case tends to be of the group with the fewest constraints.
    let for_fresh_inputs = cases.last().and_then(|last| options.get(&last.name)).cloned().unwrap_or_default();

    let included = Some(root.join("include")).filter(|folder| folder.is_dir());
    let template = Assembly { included, ..assembly(&root, Role::Submission, &metadata) };
    let other_warnings = warnings.len();
    let examples = submissions::read(&root.join("submissions"), &metadata, &template, languages, &mut warnings)?;
    let scorer = scorer(&root, &tree, &metadata, &mut warnings)?;
    let (validators, validator_scripts) = input_validators(&root, &metadata, languages, &mut warnings)?;
    // As strict as problemtools is.
    let scope = if metadata.is_legacy { RuleScope::WholeVerdict } else { RuleScope::EveryCase };
    let verify_rules = VerifyRules::of_package(scope, warnings.len() - other_warnings);
    let place = format!("{}/", shown(&root));
    let shortened =
        |warning: String| warning.strip_prefix(&place).map(|rest| format!("{name}/{rest}")).unwrap_or(warning);
    Ok(Problem {
        name: name.to_owned(),
        origin: OriginKind::Package { format: FORMAT, version: metadata.version }.into(),
        owner: Owner::Format(FORMAT),
        cases: Some(root.join("data")),
        folder: Some(root),
        case_source: CaseSource::Listed { cases, places: "data/sample/ and data/secret/" },
        groups: groups.map(Arc::new),
        raw: true,
        warnings: warnings.into_iter().map(shortened).collect(),
        reference: reference(&examples, languages),
        validators,
        validator_scripts,
        scorer,
        passes: metadata.passes,
        checker: checker.clone().filter(|_| !metadata.is_interactive),
        interactor: checker.filter(|_| metadata.is_interactive),
        protocol: Protocol::Kattis,
        // --protocol may be there for a checker that takes the place of the package's own.
        validator_protocol: Some(Protocol::Kattis),
        comparison: for_fresh_inputs.comparison.unwrap_or_default(),
        limits: metadata.limits,
        options: Arc::new(CaseOptions { max_score: None, ..for_fresh_inputs }),
        examples: Examples::Listed {
            examples: examples.into_iter().map(|(example, _)| example).collect(),
            template: Box::new(template),
        },
        validator_tests: validator_tests
            .into_iter()
            .map(|test| ValidatorTest { case: with_options(&test.case), ..test })
            .collect(),
        verify_rules,
        ..Problem::default()
    })
}

fn assembly(path: &Path, role: Role, metadata: &Metadata) -> Assembly {
    Assembly { constants: metadata.constants.clone(), ..Assembly::new(path, role) }
}

fn output_validator(
    root: &Path,
    metadata: &Metadata,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Option<ProgramSpec>> {
    let (single, several) = (root.join("output_validator"), root.join("output_validators"));
    let mut found = contents(&several, warnings)?;
    if !contents(&single, warnings)?.is_empty() {
        found.push(single);
    }
    let is_program = |path: &PathBuf| assembly(path, Role::Checker, metadata).check(languages).is_ok();
    if found.iter().any(is_program) {
        let others = found.extract_if(.., |path| !is_program(path));
        warnings.extend(
            others.map(|path| format!("{} is no program that the judge knows, so it is left out", shown(&path))),
        );
    }
    match found.as_slice() {
        [] if metadata.is_custom => refuse!("{} needs an output validator, and has none", shown(root)),
        [] => Ok(None),
        [first, ..] if metadata.is_legacy && !metadata.is_custom => {
            warnings.push(format!("{} is left out: problem.yaml does not say `validation: custom`", shown(first)));
            Ok(None)
        }
        [only] => Ok(Some(assembly(only, Role::Checker, metadata).named(inside(root, only)))),
        _ => Err(Error::in_file(&several, "several output validators are not supported")),
    }
}

/// The program in graders/, if some group has `grading: custom`.
fn scorer(
    root: &Path,
    tree: &data::Group,
    metadata: &Metadata,
    warnings: &mut Vec<String>,
) -> Result<Option<ProgramSpec>> {
    if !metadata.is_scored || !tree.has_custom_grading() {
        return Ok(None);
    }
    match &contents(&root.join("graders"), warnings)?[..] {
        [only] => Ok(Some(assembly(only, Role::Scorer, metadata).named(inside(root, only)))),
        found => {
            refuse!("{} has `grading: custom`, which needs one program in graders/, not {}", shown(root), found.len())
        }
    }
}

/// The programs, and the Checktestdata scripts.
fn input_validators(
    root: &Path,
    metadata: &Metadata,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<(Vec<ProgramSpec>, Vec<Arc<Script>>)> {
    let (mut validators, mut scripts) = (Vec::new(), Vec::new());
    for folder in ["input_validators", "input_format_validators"] {
        for path in contents(&root.join(folder), warnings)? {
            let validator = assembly(&path, Role::Validator, metadata);
            let obstacle = match files::extension(&path).as_str() {
                "ctd" => {
                    let text = metadata.constants.fill(files::read_text(&path, LARGEST_DOCUMENT)?.as_bytes());
                    scripts.push(Arc::new(Script::parse(inside(root, &path), &path, &String::from_utf8_lossy(&text))?));
                    continue;
                }
                "viva" => Err(format!("{} needs VIVA, which is not supported", shown(&path))),
                _ => validator.check(languages).map_err(|error| error.to_string()),
            };
            match obstacle {
                Ok(()) => validators.push(validator.named(inside(root, &path))),
                Err(obstacle) => warnings.push(format!("{obstacle}, so it is left out")),
            }
        }
    }
    Ok((validators, scripts))
}

/// The model solution, else an accepted one in the language that is likely the fastest.
fn reference(examples: &[(Example, bool)], languages: &Languages) -> Option<ProgramSpec> {
    let rank = |(example, is_model): &&(Example, bool)| {
        let language = example.spec.path().and_then(|path| languages.of(path)).map(|(name, _)| name);
        let speed = ["c", "cpp", "rust", "java"].iter().position(|fast| Some(*fast) == language);
        (!is_model, speed.unwrap_or(usize::MAX))
    };
    let is_right = |(example, _): &&(Example, bool)| {
        example.rules.iter().any(|rule| rule.cases.is_none() && rule.permitted == [ExpectedVerdict::Accepted])
    };
    examples.iter().filter(is_right).min_by_key(rank).map(|(example, _)| example.spec.clone())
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
    files::slashed(path.strip_prefix(root).unwrap_or(path))
}
