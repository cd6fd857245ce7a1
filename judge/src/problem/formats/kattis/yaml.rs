//! Reading a package's YAML files, whose values people write in more than one way.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::text::{clip, one_line, suggestion};
use crate::build::Constants;
use crate::problem::store::LARGEST_DOCUMENT;

/// A file that is missing or empty gives the default. The parser bounds aliases and nesting.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    if path.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let text = constants.fill(files::read_text(path, LARGEST_DOCUMENT)?.as_bytes());
    let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
    let document: Option<T> = serde_saphyr::from_str_with_options(&String::from_utf8_lossy(&text), options)
        .map_err(|cause| Error::in_file(path, one_line(&clip(&cause.to_string(), 300))))?;
    Ok(document.unwrap_or_default())
}

/// The keys of a map that no field took.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct OtherKeys(BTreeMap<String, IgnoredAny>);

impl OtherKeys {
    /// A sentence on each that is not among the `known` words.
    pub(super) fn unknown(&self, known: &'static str) -> impl Iterator<Item = String> {
        let unknown = self.0.keys().filter(move |key| known.split_whitespace().all(|word| word != *key));
        unknown.map(move |key| format!("unknown key `{key}`.{}", suggestion(key, known.split_whitespace())))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a word or a number")]
pub(super) enum Scalar {
    Flag(bool),
    Whole(i64),
    Real(f64),
    Text(String),
}

impl Scalar {
    pub(super) fn number(&self) -> std::result::Result<f64, String> {
        let number = self.to_string().parse().ok().filter(|number: &f64| !number.is_nan());
        number.ok_or_else(|| format!("`{self}` is not a number"))
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            // This way, 10.0 keeps its point.
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A list, or a line to split at its spaces.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "WrittenWords")]
pub(super) struct Words(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected words, in a string or in a list")]
enum WrittenWords {
    Line(Option<Scalar>),
    List(Vec<Scalar>),
}

impl From<WrittenWords> for Words {
    fn from(written: WrittenWords) -> Self {
        Self(match written {
            WrittenWords::Line(None) => Vec::new(),
            WrittenWords::Line(Some(line)) => line.to_string().split_whitespace().map(str::to_owned).collect(),
            WrittenWords::List(list) => list.iter().map(Scalar::to_string).collect(),
        })
    }
}

impl Words {
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    /// The two ends of a range. One number is both.
    pub(super) fn range(&self) -> std::result::Result<(f64, f64), String> {
        let numbers: Option<Vec<f64>> = self.0.iter().map(|word| word.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[only]) => Ok((only, only)),
            Some(&[low, high]) if low <= high => Ok((low, high)),
            _ => Err(format!("`{}` is not a range of scores; write the lowest, then the highest", self.0.join(" "))),
        }
    }
}
