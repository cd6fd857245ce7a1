//! One language: how it is recognised, built and run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::{Define, template};

/// One row. In a judge.toml, every key that is left out keeps its built-in value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub title: String,
    pub extensions: Vec<String>,
    /// The extensions that it takes over when it is asked for by name.
    pub(super) on_request: Vec<String>,
    pub(super) install: Option<String>,
    /// Where else to look for its first tool.
    pub(super) places: Vec<String>,
    pub(super) locate: Option<Locate>,
    pub(super) build: Vec<String>,
    pub(super) flags: Vec<String>,
    /// They stay when a user sets `flags`.
    pub(super) system_flags: Vec<String>,
    pub(super) static_flags: Vec<String>,
    pub(super) linkers: Vec<String>,
    pub(super) standards: Vec<String>,
    /// For a source that the standard in `flags` rejects.
    pub(super) older_standards: Vec<String>,
    pub(super) links_sources: bool,
    pub(super) search_paths: Vec<String>,
    pub(crate) hello: Option<String>,
    pub(super) sanitize_flags: Vec<String>,
    pub(super) whole_program_flags: Vec<String>,
    pub(super) debug_flags: Vec<String>,
    pub(super) checked_flags: Vec<String>,
    pub(super) coverage_flags: Vec<String>,
    pub(super) mutant_flags: Vec<String>,
    pub(super) debugger_flags: Vec<String>,
    /// For a macro with no value, and for one with a value.
    pub(super) define_flags: Vec<String>,
    /// Those of one build.
    #[serde(skip)]
    pub(super) defines: Vec<Define>,
    pub(super) precompile: Option<Precompile>,
    pub(super) has_launcher: bool,
    pub(super) include: Vec<PathBuf>,
    pub(super) linked_runner: Option<LinkedObject>,
    pub(super) linked_checks: Option<LinkedObject>,
    pub(super) run: Vec<String>,
    pub(super) env: BTreeMap<String, String>,
    pub(super) run_env: BTreeMap<String, String>,
    pub(super) read: Vec<PathBuf>,
    pub(super) siblings: Vec<String>,
    pub(super) utf8_only: bool,
    pub(super) named_after_class: bool,
    pub(super) out_of_memory: Vec<String>,
    pub(super) warm: Option<Warm>,
}

/// How to ask a tool, which may be a version manager's shim, where it really is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Locate {
    pub args: Vec<String>,
    /// Only what follows these words on a line counts.
    pub after: Option<String>,
    /// A binary of the tool's own name is not asked.
    #[serde(default)]
    pub only_shims: bool,
}

/// How to do beforehand what many builds have in common.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Precompile {
    /// The headers that make a source's first lines worth precompiling.
    #[serde(default)]
    pub headers: Vec<String>,
    /// What follows those lines.
    #[serde(default)]
    pub epilogue: String,
    /// With no such headers, a program that shows the compiler its usual work.
    pub sample: Option<String>,
    /// The name under which those lines, or that program, are given to `build`.
    pub file: String,
    pub build: Vec<String>,
    /// For later builds. `{out}` is the folder that `build` filled.
    pub flags: Vec<String>,
}

/// How to make the judge's own code a part of the program.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkedObject {
    pub build: Vec<String>,
    /// For the program's build. `{out}` is the folder that `build` filled.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Warm {
    pub runner: String,
    /// Whether it is the Python runner's kind: one that forks for each input, and can trace.
    #[serde(default)]
    pub forks: bool,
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

    pub(super) fn runs_its_source(&self) -> bool {
        self.run.iter().any(|word| word.contains("{source}"))
    }

    /// Puts `standard` in the place of the one that `flags` have.
    pub(super) fn with_standard(&self, flags: &[String], standard: &str) -> Vec<String> {
        flags.iter().map(|flag| if self.standards.contains(flag) { standard } else { flag }.to_owned()).collect()
    }

    pub fn has_sanitizers(&self) -> bool {
        !self.sanitize_flags.is_empty()
    }

    /// Whether its commands have a place for the flags of `-D`, which otherwise join `{flags}`.
    pub(super) fn places_defines(&self) -> bool {
        self.build.iter().chain(&self.run).any(|word| word == "{defines}")
    }

    pub(super) fn flags_for_defines(&self) -> Vec<String> {
        self.defines.iter().filter_map(|define| define.flag(self)).collect()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.run.is_empty() {
            return Err("needs `run`, the command that starts a program".into());
        }
        if !self.include.is_empty() && self.search_paths.is_empty() {
            return Err("has no search path, so it cannot use `include`".into());
        }
        if let Some(missing) = self.include.iter().find(|folder| !folder.is_dir()) {
            return Err(format!("includes {}, which is no folder", missing.display()));
        }
        let in_warm = [template::IN_RUN, template::IN_WARM].concat();
        self.build.iter().try_for_each(|word| template::check(word, "build", template::IN_BUILD))?;
        self.run.iter().try_for_each(|word| template::check(word, "run", template::IN_RUN))?;
        self.run_env.values().try_for_each(|word| template::check(word, "run-env", template::IN_RUN))?;
        self.env.values().try_for_each(|word| template::check(word, "env", &["cache"]))?;
        self.warm.iter().flat_map(|warm| &warm.run).try_for_each(|word| template::check(word, "warm", &in_warm))
    }
}
