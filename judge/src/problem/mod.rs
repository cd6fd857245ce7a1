//! What is being judged. judge.toml, a bare folder and a Kattis package all load into one [`Problem`].

mod bundled;
mod catalog;
mod comparison;
mod config;
mod discover;
mod expectation;
pub(crate) mod kattis;
mod load;
mod settings;
pub(crate) mod snapshot;
mod terms;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gavel_generator::{Options, Spec};
use serde::Deserialize;

pub(crate) use self::catalog::{Catalog, Selection};
pub(crate) use self::comparison::{Comparison, Mode, Tolerance};
pub(crate) use self::discover::{Case, is_case_file};
pub(crate) use self::expectation::{Bound, Example, Fate, Room, Rule, Score};
use self::kattis::Package;
pub(crate) use self::kattis::{Exhibit, Mark, Marks, ROUNDING, Scoring};
pub(crate) use self::load::{Loaded, read_case_file, tidied};
pub(crate) use self::settings::{Settings, SomeLimits, check_file_name, parse_tolerance};
pub(crate) use self::terms::Terms;
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::program::{Languages, Recipe, Secrets};
use crate::run::{FileIo, Limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub name: String,
    /// Why this problem was chosen, for the first line of a report.
    pub origin: String,
    /// Holds its statement, its description, `found/` and `submissions/`.
    pub folder: Option<PathBuf>,
    /// Where its stored cases are: its folder, unless a flag says otherwise.
    pub cases: Option<PathBuf>,
    /// Carried inside the judge, and so not to be written to.
    pub bundled: bool,
    pub spec: Option<Arc<Spec>>,
    pub reference: Option<Recipe>,
    pub generator: Option<Recipe>,
    pub validators: Vec<Recipe>,
    pub checker: Option<Recipe>,
    pub interactor: Option<Recipe>,
    pub explain: Option<Recipe>,
    pub picture: Option<Recipe>,
    pub mistakes: Option<Recipe>,
    pub protocol: Protocol,
    pub comparison: Comparison,
    /// The comparison was asked for by name, and so outranks any case's own.
    pub comparison_is_fixed: bool,
    pub limits: LimitTable,
    pub files: FileIo,
    /// Case files are bytes to pass on untouched, not text as people save it.
    pub raw: bool,
    pub batches: Vec<Batch>,
    /// For inputs that are no stored case.
    pub terms: Arc<Terms>,
    pub package: Option<Arc<Package>>,
}

/// How checkers, validators and interactors are called, and how they answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// Limits in rising order of authority: the problem's, a language's, the command line's.
#[derive(Clone, Debug, Default)]
pub(crate) struct LimitTable {
    pub general: SomeLimits,
    pub by_language: BTreeMap<String, SomeLimits>,
    pub typed: SomeLimits,
    /// For checkers and interactors.
    pub referees: SomeLimits,
    pub room: Room,
    /// The general time limit was found by timing the problem's own submissions.
    pub is_derived: bool,
}

impl LimitTable {
    pub(crate) fn of(&self, language: Option<&str>) -> Limits {
        let layers = [Some(&self.general), language.and_then(|name| self.by_language.get(name)), Some(&self.typed)];
        layers.into_iter().flatten().fold(Limits::DEFAULT, |below, layer| layer.over(below))
    }

    pub(crate) fn of_referees(&self) -> Limits {
        self.referees.over(Limits::HELPER)
    }
}

/// Cases that `judge generate` writes.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    /// The subfolder.
    pub group: String,
    /// What the names of its cases begin with.
    pub label: String,
    pub seed: u64,
    pub count: usize,
    pub options: Options,
    pub set: Vec<String>,
}

impl Problem {
    /// The problem that a folder makes by itself: a Kattis package, or cases and perhaps an input.spec.
    fn in_folder(name: &str, origin: String, folder: &Path, languages: &Languages) -> Result<Self> {
        if kattis::is_package(folder) {
            return kattis::load(name, folder, languages);
        }
        let description = folder.join("input.spec");
        Ok(Self {
            name: name.to_owned(),
            origin,
            folder: Some(folder.to_owned()),
            cases: Some(folder.to_owned()),
            spec: description.exists().then(|| settings::read_spec(&description)).transpose()?,
            ..Self::default()
        })
    }

    /// Every stored input in order, whether or not it has an answer yet.
    pub(crate) fn stored_inputs(&self) -> Result<Vec<Case>> {
        if let Some(package) = &self.package {
            let is_wanted = |case: &&Case| self.cases.as_ref().is_none_or(|folder| case.input.starts_with(folder));
            return Ok(package.cases.iter().filter(is_wanted).cloned().collect());
        }
        self.cases.as_deref().filter(|folder| folder.exists()).map_or(Ok(Vec::new()), discover::cases)
    }

    /// What `case` adds to the way of judging, if anything.
    pub(crate) fn terms_of(&self, case: &Case) -> Option<Arc<Terms>> {
        self.package.as_ref()?.terms.get(&case.name).cloned()
    }

    /// The stored cases, of which there may be none.
    pub(crate) fn stored_cases(&self) -> Result<Vec<Case>> {
        let cases = self.stored_inputs()?;
        // An interactor needs no answer to know a right solution from a wrong one.
        let mut unanswered = cases.iter().filter(|case| !case.has_answer && self.interactor.is_none());
        if let Some(first) = unanswered.next() {
            let others = match unanswered.count() {
                0 => String::new(),
                more => format!(", nor have {more} more inputs"),
            };
            let can_generate = self.reference.is_some() && self.owns_cases() && !first.is_sample();
            let advice = if can_generate { ", or let `judge generate` ask the reference" } else { "" };
            refuse!("{} has no answer{others}. Write it to {}{advice}.", shown(&first.input), shown(&first.answer));
        }
        Ok(cases)
    }

    /// The stored cases, of which there must be some.
    pub(crate) fn some_cases(&self) -> Result<Vec<Case>> {
        let cases = self.stored_cases()?;
        if cases.is_empty() {
            let place = self.cases.as_deref().map(|folder| format!(" in {}", shown(folder))).unwrap_or_default();
            let advice = match self.batches.is_empty() {
                _ if self.package.is_some() => "A package keeps them under data/sample/ and data/secret/",
                true => "Add NAME.in beside NAME.ans, name a folder with --cases, or choose a problem with -p",
                false => "`judge generate` writes those that judge.toml lists",
            };
            refuse!("there are no cases{place}. {advice}.");
        }
        Ok(cases)
    }

    /// Where the answers to `cases` lie, so that submissions can be kept from them.
    pub(crate) fn secrets(&self, cases: &[Case]) -> Secrets {
        let linked = cases.iter().filter(|case| case.is_linked).map(|case| &case.answer);
        let places = self.folder.iter().chain(&self.cases).chain(linked).filter_map(|path| path.canonicalize().ok());
        Secrets { places: places.collect(), is_case_file }
    }

    /// Whether the stored cases are the user's, and so can be written to. A package's never are.
    pub(crate) fn owns_cases(&self) -> bool {
        self.package.is_none() && (!self.bundled || self.cases != self.folder)
    }

    pub(crate) fn statement(&self) -> Result<Option<String>> {
        let path = self.folder.as_ref().map(|folder| folder.join("statement.md")).filter(|path| path.exists());
        path.map(|path| files::read_text(&path, settings::LARGEST_DOCUMENT)).transpose()
    }
}
