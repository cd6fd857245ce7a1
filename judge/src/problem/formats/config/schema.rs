//! The shape of judge.toml.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use toml::{Spanned, Table, Value};

use crate::model::{Mode, Protocol};

#[derive(Deserialize)]
pub(super) struct Header {
    pub version: Option<Spanned<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Document {
    #[serde(rename = "version")]
    _version: Option<i64>,
    pub default_problem: Option<Spanned<String>>,
    pub template: Option<Spanned<Value>>,
    pub precompile: Option<Spanned<Value>>,
    pub fix: Option<Spanned<bool>>,
    pub problems: BTreeMap<String, ProblemTable>,
    pub languages: BTreeMap<Spanned<String>, Table>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ProblemTable {
    pub folder: Option<PathBuf>,
    pub spec: Option<String>,
    pub reference: Option<Spanned<ProgramEntry>>,
    pub generator: Option<Spanned<ProgramEntry>>,
    pub validator: Option<Spanned<ProgramEntry>>,
    pub checker: Option<Spanned<ProgramEntry>>,
    pub interactor: Option<Spanned<ProgramEntry>>,
    pub explain: Option<Spanned<ProgramEntry>>,
    pub picture: Option<Spanned<ProgramEntry>>,
    pub mistakes: Option<Spanned<ProgramEntry>>,
    pub protocol: Option<Protocol>,
    pub compare: Option<Mode>,
    pub tolerance: Option<Spanned<Value>>,
    pub limits: BTreeMap<Spanned<String>, Value>,
    pub input_file: Option<Spanned<String>>,
    pub output_file: Option<Spanned<String>>,
    pub ignore_case: bool,
    pub exact_integers: bool,
    pub raw: bool,
    pub generate: Vec<Spanned<BatchTable>>,
    pub grader: Option<Spanned<Lines>>,
    pub subtasks: Vec<Spanned<SubtaskTable>>,
    pub full_points: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct SubtaskTable {
    pub group: String,
    pub points: f64,
    pub spec: Option<String>,
    #[serde(default)]
    pub set: Vec<String>,
    #[serde(default)]
    pub require: Vec<String>,
    #[serde(default)]
    pub validator_args: Vec<String>,
    #[serde(default)]
    pub include: Vec<String>,
    #[serde(default)]
    pub score: ScoreRule,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ScoreRule {
    #[default]
    All,
    Sum,
    Min,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text in quotes, or a list of them")]
pub(super) enum Lines {
    Text(String),
    List(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BatchTable {
    pub group: String,
    pub edition: Option<u32>,
    pub seed: Option<u64>,
    pub count: Option<usize>,
    pub generator: Option<Spanned<ProgramEntry>>,
    pub args: Option<Lines>,
    pub style: Option<String>,
    #[serde(default)]
    pub set: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProgramTable {
    pub file: Option<String>,
    pub command: Option<String>,
    pub cargo: Option<String>,
    pub args: Vec<String>,
    pub serve: Option<Vec<String>>,
    pub export: Option<PathBuf>,
}

/// A table, or a string as on the command line. (`untagged` would lose the errors inside a table.)
pub(super) struct ProgramEntry(pub ProgramTable);

impl<'de> Deserialize<'de> for ProgramEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = ProgramTable;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a path, \"cmd:a command\", or a table with `file`, `command` or `cargo`")
            }

            fn visit_str<E>(self, typed: &str) -> Result<ProgramTable, E> {
                Ok(ProgramTable { file: Some(typed.to_owned()), ..ProgramTable::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ProgramTable, A::Error> {
                ProgramTable::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either).map(Self)
    }
}
