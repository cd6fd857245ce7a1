//! problem.yaml: the version, the type of problem, its limits and its constants.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::yaml::{self, OtherKeys, Scalar, Words};
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::base::units::{ByteSize, parse_duration};
use crate::build::Constants;
use crate::model::{LimitTable, PartialLimits, TimeMargins};

const KEYS: &str = "problem_format_version type validation validator_flags limits constants grading scoring \
    allow_file_writing name uuid version author credits source source_url license rights_owner embargo_until keywords \
    languages";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output \
    validation_time validation_memory validation_output validation_passes code compilation_time compilation_memory";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    validator_flags: Words,
    limits: Option<Limits>,
    constants: Option<BTreeMap<String, Constant>>,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    allow_file_writing: bool,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_time: Option<f64>,
    validation_memory: Option<f64>,
    validation_passes: Option<u32>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a constant: a value, or a map of its variants")]
enum Constant {
    Plain(Scalar),
    Variants(BTreeMap<String, Scalar>),
}

#[derive(Deserialize)]
struct Grading {
    objective: Option<String>,
}

/// What problem.yaml says about judging, whichever its version.
pub(super) struct Metadata {
    pub version: String,
    pub is_legacy: bool,
    pub is_interactive: bool,
    pub is_scored: bool,
    /// The most runs for one case, in a multi-pass problem.
    pub passes: Option<u32>,
    /// Whether the lowest score is the best.
    pub minimises: bool,
    /// Whether it says that there is an output validator.
    pub is_custom: bool,
    pub validator_flags: Vec<String>,
    pub limits: LimitTable,
    pub constants: Constants,
}

impl Metadata {
    pub(super) fn read(path: &Path, warnings: &mut Vec<String>) -> Result<Self> {
        let mut document: Document = yaml::read(path, &Constants::default())?;
        let limits = document.limits.take().unwrap_or_default();
        let unknown = document.other.unknown(KEYS).chain(limits.other.unknown(LIMIT_KEYS));
        warnings.extend(unknown.map(|sentence| format!("{}: {sentence}", shown(path))));
        Self::of(document, &limits).map_err(|cause| Error::in_file(path, cause))
    }

    fn of(document: Document, limits: &Limits) -> std::result::Result<Self, String> {
        let (kind, validation) = (document.kind, document.validation);
        let version = document.problem_format_version.unwrap_or_else(|| "legacy".into());
        let is_legacy = match version.as_str() {
            "legacy" | "legacy-icpc" => true,
            "2025-09" | "2025-09-draft" | "2023-07-draft" | "2023-07" => false,
            _ => return Err(format!("version `{version}` is not supported; legacy, 2023-07-draft and 2025-09 are")),
        };
        let supported = ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
        if let Some(word) = kind.0.iter().chain(&validation.0).find(|word| !supported.contains(&word.as_str())) {
            return Err(format!(
                "`{word}` problems are not supported; pass-fail, scoring, interactive and multi-pass ones are"
            ));
        }
        if document.allow_file_writing {
            return Err("`allow_file_writing` is not supported".into());
        }
        let is_interactive = kind.has("interactive") || validation.has("interactive");
        let passes =
            (kind.has("multi-pass") || validation.has("multi-pass")).then(|| limits.validation_passes.unwrap_or(2));
        if passes == Some(0) {
            return Err("`validation_passes` must be at least 1".into());
        }
        Ok(Self {
            passes,
            version,
            is_legacy,
            is_interactive,
            is_scored: kind.has("scoring"),
            minimises: document.grading.and_then(|grading| grading.objective).is_some_and(|goal| goal == "min"),
            is_custom: is_interactive || passes.is_some() || validation.has("custom"),
            validator_flags: document.validator_flags.0,
            limits: limits.table(is_legacy)?,
            constants: constants(document.constants.unwrap_or_default()),
        })
    }
}

impl Limits {
    /// What is left out gets the value that the specification calls typical.
    fn table(&self, is_legacy: bool) -> std::result::Result<LimitTable, String> {
        let mib = |count: Option<f64>, typical| count.unwrap_or(typical).to_string().parse::<ByteSize>().map(Some);
        let general = PartialLimits {
            time: self.time_limit.map(seconds).transpose()?,
            memory: mib(self.memory, 2048.0)?,
            output: mib(self.output, 8.0)?,
        };
        let checker = PartialLimits {
            time: Some(seconds(self.validation_time.unwrap_or(60.0))?),
            memory: mib(self.validation_memory, 2048.0)?,
            output: None,
        };
        let multipliers = self.time_multipliers.unwrap_or_default();
        let usual =
            if is_legacy { TimeMargins { below: 5.0, above: 2.0, is_advice: true } } else { TimeMargins::default() };
        let factor = |given: Option<f64>, usual| match given.unwrap_or(usual) {
            factor @ 1.0..=1000.0 => Ok(factor),
            factor => Err(format!("a time multiplier must be from 1 to 1000, not {factor}")),
        };
        let margins = TimeMargins {
            below: factor(multipliers.ac_to_time_limit.or(self.time_multiplier), usual.below)?,
            above: factor(multipliers.time_limit_to_tle.or(self.time_safety_margin), usual.above)?,
            ..usual
        };
        let time_step = Some(seconds(self.time_resolution.unwrap_or(1.0))?);
        Ok(LimitTable { general, checker, margins, time_step, ..LimitTable::default() })
    }
}

fn seconds(count: f64) -> std::result::Result<Duration, String> {
    parse_duration(&count.to_string())
}

fn constants(written: BTreeMap<String, Constant>) -> Constants {
    let mut values = BTreeMap::new();
    for (name, constant) in written {
        let variants = match constant {
            Constant::Plain(value) => BTreeMap::from([("value".to_owned(), value)]),
            Constant::Variants(variants) => variants,
        };
        values.extend(variants.get("value").map(|value| (name.clone(), value.to_string())));
        values.extend(variants.iter().map(|(variant, value)| (format!("{name}.{variant}"), value.to_string())));
    }
    Constants::new(values)
}
