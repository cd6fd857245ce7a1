//! The settings of a group or a case: testdata.yaml, test_group.yaml and NAME.yaml.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::metadata::Metadata;
use super::yaml::{self, OtherKeys, Scalar, Words};
use crate::base::error::{Error, Result};
use crate::model::{CaseOptions, Comparison, Mode, Tolerance, ValidatorArgs};
use crate::problem::formats::parse_tolerance;

const KEYS: &str = "args input_validator_args input_validator_flags output_validator_args output_validator_flags \
    on_reject grading grader_flags accept_score reject_score range max_score score_aggregation require_pass scoring \
    full_feedback hint description input_visualizer_args output_visualizer_args answer_validator_args \
    answer_validator_flags";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Addressed>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Addressed>,

    pub grading: Option<Grading>,
    pub on_reject: Option<OnReject>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<Scalar>,
    pub reject_score: Option<Scalar>,
    pub range: Option<Words>,

    pub max_score: Option<Scalar>,
    pub score_aggregation: Option<Aggregation>,
    pub require_pass: Words,
    scoring: Option<DraftScoring>,

    #[serde(flatten)]
    other: OtherKeys,
}

/// How the draft of 2025-09 said `max_score` and `score_aggregation`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct DraftScoring {
    /// Of each case.
    score: Option<f64>,
    aggregation: Option<Aggregation>,
}

/// Arguments for one validator, for all, or for each by its name.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected arguments, or a map from validators' names to arguments")]
enum Addressed {
    All(Words),
    One { name: String, flags: Words },
    Each(BTreeMap<String, Words>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Grading {
    Default,
    Custom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Aggregation {
    PassFail,
    Sum,
    Min,
}

impl Settings {
    /// Reads `path` if it exists. What it leaves out is inherited, but for the 2025-09 keys on scoring.
    pub(super) fn below(&self, path: &Path, metadata: &Metadata) -> Result<Self> {
        let own: Self = yaml::read(path, &metadata.constants)?;
        // A key that is not understood might change a verdict.
        if let Some(sentence) = own.other.unknown(KEYS).next() {
            return Err(Error::in_file(path, sentence));
        }
        let draft = own.scoring.unwrap_or_default();
        if draft.score.is_some() && draft.aggregation != Some(Aggregation::Min) {
            return Err(Error::in_file(
                path,
                "`scoring.score` is supported only with `aggregation: min`; use `max_score`",
            ));
        }
        let above = self.clone();
        Ok(Self {
            args: own.args.or(above.args),
            input_validator_args: own.input_validator_args.or(above.input_validator_args),
            output_validator_args: own.output_validator_args.or(above.output_validator_args),
            grading: own.grading.or(above.grading),
            on_reject: own.on_reject.or(above.on_reject),
            grader_flags: own.grader_flags.or(above.grader_flags),
            accept_score: own.accept_score.or(above.accept_score),
            reject_score: own.reject_score.or(above.reject_score),
            range: own.range.or(above.range),
            max_score: own.max_score.or(draft.score.map(Scalar::Real)),
            score_aggregation: own.score_aggregation.or(draft.aggregation),
            ..own
        })
    }

    pub(super) fn options(&self, metadata: &Metadata) -> std::result::Result<CaseOptions, String> {
        // There is only one output validator, so whatever is addressed to any is its own.
        let ValidatorArgs { for_all, by_name } = spread(self.output_validator_args.clone());
        let own = for_all.into_iter().chain(by_name.into_values().flatten());
        let checker_args: Vec<String> = metadata.validator_flags.iter().cloned().chain(own).collect();
        Ok(CaseOptions {
            args: self.args.clone().unwrap_or_default().0,
            validator_args: spread(self.input_validator_args.clone()),
            comparison: (!metadata.is_custom).then(|| default_validator(&checker_args)).transpose()?,
            checker_args,
            ..CaseOptions::default()
        })
    }
}

fn spread(addressed: Option<Addressed>) -> ValidatorArgs {
    let (for_all, by_name) = match addressed {
        None => Default::default(),
        Some(Addressed::All(words)) => (words.0, BTreeMap::new()),
        Some(Addressed::One { name, flags }) => (Vec::new(), BTreeMap::from([(name, flags.0)])),
        Some(Addressed::Each(each)) => (Vec::new(), each.into_iter().map(|(name, words)| (name, words.0)).collect()),
    };
    ValidatorArgs { for_all, by_name }
}

/// The comparison that the default output validator makes with these flags.
fn default_validator(flags: &[String]) -> std::result::Result<Comparison, String> {
    let mut comparison = Comparison { ignore_case: true, ..Comparison::default() };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        match flag {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.mode = Mode::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let bound = parse_tolerance(flags.next().ok_or_else(|| format!("`{flag}` needs a number after it"))?)?;
                let tolerance = comparison.tolerance.get_or_insert(Tolerance { absolute: 0.0, relative: 0.0 });
                if flag != "float_relative_tolerance" {
                    tolerance.absolute = bound;
                }
                if flag != "float_absolute_tolerance" {
                    tolerance.relative = bound;
                }
            }
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(comparison)
}
