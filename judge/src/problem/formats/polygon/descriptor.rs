//! The parts of problem.xml that bear on judging.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::text::{clip, one_line};
use crate::base::units::ByteSize;

const LARGEST: ByteSize = ByteSize::mib(16);

/// An element whose children are all of one kind.
#[derive(Deserialize)]
#[serde(bound = "T: Deserialize<'de>")]
pub(super) struct List<T> {
    #[serde(rename = "$value", default)]
    pub items: Vec<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Descriptor {
    #[serde(rename = "@revision")]
    pub revision: Option<String>,
    pub names: List<Name>,
    pub statements: List<Statement>,
    pub judging: Judging,
    pub files: Files,
    pub assets: Assets,
}

#[derive(Deserialize)]
pub(super) struct Name {
    #[serde(rename = "@language")]
    pub language: String,
    #[serde(rename = "@value")]
    pub value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Statement {
    #[serde(rename = "@language")]
    pub language: String,
    #[serde(rename = "@path")]
    pub path: String,
    #[serde(rename = "@type")]
    pub kind: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Judging {
    #[serde(rename = "@input-file")]
    pub input_file: String,
    #[serde(rename = "@output-file")]
    pub output_file: String,
    #[serde(rename = "@run-count")]
    pub run_count: Option<u32>,
    #[serde(rename = "@treat-points-from-checker-as-percent")]
    pub points_are_percent: bool,
    pub testset: Vec<Testset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Testset {
    #[serde(rename = "@name")]
    pub name: String,
    /// In milliseconds.
    pub time_limit: Option<u64>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub test_count: Option<usize>,
    pub input_path_pattern: String,
    pub output_path_pattern: String,
    pub answer_path_pattern: String,
    pub tests: List<Test>,
    pub groups: List<Group>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Test {
    #[serde(rename = "@sample")]
    pub is_sample: bool,
    #[serde(rename = "@group")]
    pub group: Option<String>,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    /// In a test of the validator or the checker, what that must say.
    #[serde(rename = "@verdict")]
    pub verdict: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Group {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    #[serde(rename = "@points-policy")]
    pub policy: Option<String>,
    pub dependencies: List<Dependency>,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    #[serde(rename = "@group")]
    pub group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Files {
    pub resources: List<Resource>,
}

#[derive(Deserialize)]
pub(super) struct Resource {
    #[serde(rename = "@path")]
    pub path: String,
    /// Only a file that is built into other programs has these.
    pub assets: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Assets {
    pub checker: Option<Asset>,
    pub interactor: Option<Asset>,
    pub validator: Option<Asset>,
    pub validators: List<Asset>,
    pub solutions: List<Asset>,
}

/// A checker, an interactor, a validator or a solution.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Asset {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@type")]
    pub convention: Option<String>,
    #[serde(rename = "@tag")]
    pub tag: String,
    pub source: Source,
    pub testset: Testset,
    pub extra_tags: List<ExtraTag>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Source {
    #[serde(rename = "@path")]
    pub path: String,
    /// Such as `cpp.g++17` or `python.2`.
    #[serde(rename = "@type")]
    pub compiler: String,
}

#[derive(Deserialize)]
pub(super) struct ExtraTag {
    #[serde(rename = "@group")]
    pub group: Option<String>,
    #[serde(rename = "@tag")]
    pub tag: String,
}

impl Descriptor {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, LARGEST)?;
        let mut reader = quick_xml::de::Deserializer::from_str(&text);
        Self::deserialize(&mut reader).map_err(|cause| {
            let position = reader.get_ref().get_ref().buffer_position() as usize;
            let line = 1 + text.bytes().take(position).filter(|&byte| byte == b'\n').count();
            Error::at_line(path, line, one_line(&clip(&cause.to_string(), 300)))
        })
    }
}

/// Other judges have a problem.xml too, with no test sets.
pub(super) fn is_polygons(path: &Path) -> bool {
    path.is_file()
        && files::read_text(path, LARGEST).is_ok_and(|text| text.contains("<judging") && text.contains("<testset"))
}
