//! The submissions/ folder: what each version asks of each subfolder, and what submissions.yaml adds.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::metadata::Metadata;
use super::yaml::{self, Scalar, Words};
use super::{contents, name_of};
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::base::glob::Glob;
use crate::build::{Assembly, Constants, Languages};
use crate::model::{Example, ExpectedScore, ExpectedVerdict, Rule, TimeBound};

/// What submissions.yaml says under one pattern.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    model_solution: bool,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    permitted: Option<Vec<ExpectedVerdict>>,
    required: Option<Vec<ExpectedVerdict>>,
    score: Option<Words>,
    message: Option<String>,
    use_for_time_limit: Option<Scalar>,
    /// The same, for the cases that match each pattern.
    #[serde(flatten)]
    by_cases: BTreeMap<String, Entry>,
}

/// An entry, with its patterns and rules made ready.
struct Clause {
    pattern: String,
    glob: Glob,
    rules: Vec<Rule>,
    entry: Entry,
}

/// The submissions that can be judged, and whether each is a model solution. `template` has all but their paths.
pub(super) fn read(
    folder: &Path,
    metadata: &Metadata,
    template: &Assembly,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<(Example, bool)>> {
    let file = folder.join("submissions.yaml");
    let entries: BTreeMap<String, Option<Entry>> = yaml::read(&file, &Constants::default())?;
    let clauses = entries.into_iter().map(|(pattern, entry)| Clause::new(pattern, entry.unwrap_or_default(), metadata));
    let clauses: Vec<Clause> =
        clauses.collect::<std::result::Result<_, _>>().map_err(|cause| Error::in_file(&file, cause))?;

    let mut examples = Vec::new();
    for verdict in contents(folder, warnings)?.into_iter().filter(|path| *path != file) {
        if !verdict.is_dir() {
            warnings.push(format!("{} is in no folder that names a verdict, so it is left out", shown(&verdict)));
            continue;
        }
        let label = name_of(&verdict);
        // A clause with the folder's very name has taken its rule in.
        let usual = usual_rule(&label, metadata).filter(|_| clauses.iter().all(|clause| clause.pattern != label));
        for path in contents(&verdict, warnings)? {
            let name = format!("{label}/{}", name_of(&path));
            let own = || clauses.iter().filter(|clause| clause.glob.covers(&name));
            let rules: Vec<Rule> = usual.iter().chain(own().flat_map(|clause| &clause.rules)).cloned().collect();
            let assembly = Assembly {
                language: own().filter_map(|clause| clause.entry.language.clone()).next_back(),
                entry: own().filter_map(|clause| clause.entry.entrypoint.clone()).next_back(),
                path: path.clone(),
                ..template.clone()
            };
            if rules.is_empty() {
                warnings.push(format!("{} is left out: `{label}` is no standard folder", shown(&path)));
            } else if let Err(obstacle) = assembly.check(languages) {
                warnings.push(format!("{obstacle}, so it is left out"));
            } else {
                let is_model = own().any(|clause| clause.entry.model_solution);
                examples.push((Example { spec: assembly.named(name), rules }, is_model));
            }
        }
    }
    Ok(examples)
}

/// What a folder asks for by its name alone.
fn usual_rule(folder: &str, metadata: &Metadata) -> Option<Rule> {
    use ExpectedVerdict::{Accepted, RuntimeError, TimeLimit, WrongAnswer};
    let rule = match (folder, metadata.is_legacy) {
        ("partially_accepted", _) if metadata.is_scored => Rule {
            score: Some(ExpectedScore::Partial),
            ..Rule::new(&ExpectedVerdict::ANY, &ExpectedVerdict::ANY, None)
        },
        ("time_limit_exceeded", true) => {
            Rule::new(&[Accepted, WrongAnswer, TimeLimit], &[TimeLimit], Some(TimeBound::Upper))
        }
        ("run_time_error", true) => Rule::new(&ExpectedVerdict::ANY, &[RuntimeError], None),
        ("wrong_answer" | "run_time_error", false) => {
            Rule { bound: Some(TimeBound::Lower), ..Rule::of_folder(folder)? }
        }
        ("rejected", false) => Rule::new(&ExpectedVerdict::ANY, &[WrongAnswer, TimeLimit, RuntimeError], None),
        ("brute_force", false) => Rule::new(&[Accepted, TimeLimit, RuntimeError], &[TimeLimit, RuntimeError], None),
        _ => Rule::of_folder(folder)?,
    };
    Some(rule)
}

impl Clause {
    fn new(pattern: String, entry: Entry, metadata: &Metadata) -> std::result::Result<Self, String> {
        let anything = Rule::new(&ExpectedVerdict::ANY, &ExpectedVerdict::ANY, None);
        let mut rules = vec![entry.rule(usual_rule(&pattern, metadata).unwrap_or(anything.clone()), metadata)?];
        for (cases, inner) in &entry.by_cases {
            if let Some(key) = inner.by_cases.keys().next() {
                return Err(format!("unknown key `{key}` under `{cases}`"));
            }
            rules.push(inner.rule(Rule { cases: Some(glob(cases)?), ..anything.clone() }, metadata)?);
        }
        Ok(Self { glob: glob(&pattern)?, pattern, rules, entry })
    }
}

impl Entry {
    /// `rule`, with what this entry changes.
    fn rule(&self, mut rule: Rule, metadata: &Metadata) -> std::result::Result<Rule, String> {
        rule.permitted = self.permitted.clone().unwrap_or(rule.permitted);
        rule.required = self.required.clone().unwrap_or(rule.required);
        rule.message = self.message.clone().filter(|message| !message.is_empty());
        if let Some(score) = &self.score {
            if !metadata.is_scored {
                return Err("`score` is only for problems of type scoring".into());
            }
            rule.score = Some(score.range().map(|(low, high)| ExpectedScore::Within(low..=high))?);
        }
        let usage = self.use_for_time_limit.as_ref().map_or_else(|| "true".into(), Scalar::to_string);
        match usage.as_str() {
            "lower" => rule.permitted.retain(|verdict| *verdict != ExpectedVerdict::TimeLimit),
            "upper" => rule.required = vec![ExpectedVerdict::TimeLimit],
            "true" | "false" => {}
            _ => return Err(format!("`use_for_time_limit` is true, false, lower or upper, not `{usage}`")),
        }
        rule.bound = match usage.as_str() {
            "false" => None,
            _ if rule.required == [ExpectedVerdict::TimeLimit] => Some(TimeBound::Upper),
            _ => (!rule.permitted.contains(&ExpectedVerdict::TimeLimit)).then_some(TimeBound::Lower),
        };
        Ok(rule)
    }
}

/// No name in a package has a space, so those in a pattern are only there for readability.
fn glob(pattern: &str) -> std::result::Result<Glob, String> {
    Glob::by_parts(pattern.replace(' ', "").trim_end_matches('/')).map_err(|cause| cause.to_string())
}
