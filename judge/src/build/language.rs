//! The table of languages: how each is recognised, built and run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::template;
use crate::base::files;

/// One row. In a judge.toml, every key that is left out keeps its built-in value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub title: String,
    pub extensions: Vec<String>,
    pub(super) install: Option<String>,
    pub(super) locate: Option<Locate>,
    pub(super) build: Vec<String>,
    pub(super) flags: Vec<String>,
    pub(super) static_flags: Vec<String>,
    pub(super) standards: Vec<String>,
    pub(super) links_sources: bool,
    pub(super) search_paths: Vec<String>,
    pub(crate) hello: Option<String>,
    pub(super) sanitize_flags: Vec<String>,
    pub(super) coverage: Option<Coverage>,
    pub(super) run: Vec<String>,
    pub(super) env: BTreeMap<String, String>,
    pub(super) read: Vec<PathBuf>,
    pub(super) siblings: Vec<String>,
    pub(super) utf8_only: bool,
    pub(super) named_after_class: bool,
    pub(super) out_of_memory: Vec<String>,
    pub(super) warm: Option<Warm>,
}

/// How to ask a tool, which may be a version manager's shim, where it really is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Locate {
    pub args: Vec<String>,
    /// Only what follows these words on a line counts.
    pub after: Option<String>,
}

/// How to build a program that counts what it executes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Coverage {
    pub flags: Vec<String>,
    /// The environment variable that names the folder for the counts.
    pub variable: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Warm {
    pub runner: String,
    pub run: Vec<String>,
}

impl Language {
    /// The programs that `build` and `run` start.
    pub(super) fn tools(&self) -> impl Iterator<Item = &str> {
        [&self.build, &self.run]
            .into_iter()
            .filter_map(|argv| argv.first())
            .map(String::as_str)
            .filter(|tool| !tool.contains('{'))
    }

    fn check(&self) -> Result<(), String> {
        if self.run.is_empty() {
            return Err("needs `run`, the command that starts a program".into());
        }
        let in_warm = [template::IN_RUN, template::IN_WARM].concat();
        self.build.iter().try_for_each(|word| template::check(word, "build", template::IN_BUILD))?;
        self.run.iter().try_for_each(|word| template::check(word, "run", template::IN_RUN))?;
        self.env.values().try_for_each(|word| template::check(word, "env", &["cache"]))?;
        self.warm.iter().flat_map(|warm| &warm.run).try_for_each(|word| template::check(word, "warm", &in_warm))
    }
}

#[derive(Clone, Debug)]
pub struct Languages {
    rows: BTreeMap<String, Language>,
    /// Rows of a judge.toml that name extensions; they get first pick.
    preferred: Vec<String>,
}

impl Languages {
    pub fn built_in() -> Self {
        let mut rows: BTreeMap<String, Language> = toml::from_str(BUILT_IN).expect("the built-in table is tested");
        rows.values_mut().for_each(Language::inherit_search_paths);
        Self { rows, preferred: Vec::new() }
    }

    /// Lays a row of the judge.toml in `folder` over the built-in one of that name, if any.
    pub(crate) fn customise(&mut self, name: &str, mut changes: toml::Table, folder: &Path) -> Result<(), String> {
        let mut built_in: BTreeMap<String, toml::Table> =
            toml::from_str(BUILT_IN).expect("the built-in table is tested");
        let mut row = built_in.remove(name).unwrap_or_default();
        if changes.contains_key("extensions") {
            self.preferred.push(name.to_owned());
        } else if row.is_empty() {
            return Err("is new, so it needs `extensions`".into());
        }
        if changes.contains_key("run") {
            // The warm runner would no longer stand for what runs cold.
            row.remove("warm");
        }
        row.entry("title").or_insert(name.into());
        if let (Some(toml::Value::Table(env)), Some(toml::Value::Table(more))) =
            (row.get("env"), changes.get_mut("env"))
        {
            *more = env.clone().into_iter().chain(std::mem::take(more)).collect();
        }
        row.extend(changes);
        let mut language: Language = row.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
        language.check()?;
        language.anchor(folder);
        language.inherit_search_paths();
        self.rows.insert(name.to_owned(), language);
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Language)> {
        self.rows.iter().map(|(name, language)| (name.as_str(), language))
    }

    pub(super) fn named(&self, name: &str) -> Option<&Language> {
        self.rows.get(name)
    }

    /// The language of a source file. The extension's case matters only if that tells two apart.
    pub fn of(&self, source: &Path) -> Option<(&str, &Language)> {
        let preferred = self.iter().filter(|(name, _)| self.preferred.iter().any(|first| first == name));
        let rows: Vec<_> = preferred.chain(self.iter()).collect();
        [source.extension()?.to_string_lossy().into_owned(), files::extension(source)].iter().find_map(|extension| {
            let has =
                |language: &Language| language.extensions.iter().any(|own| own.trim_start_matches('.') == extension);
            rows.iter().copied().find(|(_, language)| has(language))
        })
    }
}

const BUILT_IN: &str = include_str!("languages.toml");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_row_is_sound() {
        for (name, language) in Languages::built_in().iter() {
            assert_eq!(language.check(), Ok(()), "{name}");
        }
    }

    #[test]
    fn extensions_match_in_any_case_but_capital_c_is_cpp() {
        let languages = Languages::built_in();
        let name = |file: &str| languages.of(Path::new(file)).map(|(name, _)| name);
        assert_eq!(
            ["A.PY", "a.c", "a.C", "a.CPP", "a.txt"].map(name),
            [Some("python"), Some("c"), Some("cpp"), Some("cpp"), None]
        );
    }
}
