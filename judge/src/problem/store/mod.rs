//! A problem's files: its cases and its own submissions, found, read and written.

mod discover;
mod load;
mod naming;
pub(crate) mod proposals;
mod samples;
mod submissions;
mod write;

use std::collections::HashSet;
use std::path::PathBuf;

use self::discover::Listing;
pub(crate) use self::discover::{all_cases, case_at, case_names};
pub(crate) use self::load::{BlankLines, Reading, tidied};
pub(crate) use self::load::{LoadedInput, as_text, read_raw};
pub(crate) use self::naming::{has_case_extension, is_case_file};
pub(crate) use self::samples::CASE_FOLDERS;
pub(crate) use self::write::SavedCase;
pub(crate) use self::write::write_pair;
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::build::Secrets;
use crate::model::event::{EventSink, Warning};
use crate::model::{Case, CaseSource, Owner, Problem};
use crate::platform::Real;

/// The limit on judge.toml, descriptions and statements.
pub(crate) const LARGEST_DOCUMENT: ByteSize = ByteSize::mib(1);

impl Problem {
    /// Every stored input in order, whether or not it has an answer yet.
    pub fn stored_inputs(&self) -> Result<Vec<Case>> {
        Ok(self.listing()?.cases)
    }

    /// [`Self::stored_inputs`] for an operation, which names whatever it passes over.
    pub(crate) fn find_inputs(&self, events: &mut dyn EventSink) -> Result<Vec<Case>> {
        let Listing { cases, unused_answers } = self.listing()?;
        if !unused_answers.is_empty() {
            events.warn(Warning::UnusedAnswers(unused_answers));
        }
        Ok(cases)
    }

    /// [`Self::stored_inputs`] for judging. An answer that no input goes with shows that a case would be left out.
    pub(crate) fn find_cases(&self, events: &mut dyn EventSink) -> Result<Vec<Case>> {
        let Listing { cases, unused_answers } = self.listing()?;
        // `mine.out` is as likely to be what a program once printed.
        let is_lost = |path: &PathBuf| {
            let stem = files::stem(path).to_lowercase();
            let is_output = files::extension(path) == "out" && !stem.contains(|own: char| own.is_ascii_digit());
            !is_output && (self.round.is_none() || stem.starts_with(&self.name))
        };
        let (lost, stray): (Vec<_>, Vec<_>) = unused_answers.into_iter().partition(is_lost);
        if !lost.is_empty() {
            refuse!("{}. Add what is missing, or remove what is left.", Warning::UnusedAnswers(lost));
        }
        if !stray.is_empty() {
            events.warn(Warning::UnusedAnswers(stray));
        }
        Ok(cases)
    }

    fn listing(&self) -> Result<Listing> {
        let mut listing = self.whole_listing()?;
        listing.cases.splice(..0, self.borrowed.iter().cloned());
        listing.cases.retain(|case| !self.exchanges.contains(&case.name));
        if !self.subtasks.is_empty() {
            let place = |case: &Case| self.subtasks.iter().position(|subtask| subtask.owns(&case.name));
            listing.cases.sort_by_key(|case| (!case.is_public(), place(case).unwrap_or(usize::MAX)));
        }
        if let Some(subtask) = &self.chosen_subtask {
            let own: HashSet<&String> = subtask.cases.iter().collect();
            listing.cases.retain(|case| own.contains(&case.name));
        }
        Ok(listing)
    }

    fn whole_listing(&self) -> Result<Listing> {
        match (&self.case_source, self.cases.as_deref()) {
            (CaseSource::Listed { cases, .. }, folder) => {
                let is_wanted = |case: &&Case| folder.is_none_or(|folder| case.input.starts_with(folder));
                Ok(Listing { cases: cases.iter().filter(is_wanted).cloned().collect(), unused_answers: Vec::new() })
            }
            (CaseSource::Chosen(cases), _) => {
                discover::check(cases).map(|()| Listing { cases: cases.to_vec(), unused_answers: Vec::new() })
            }
            (CaseSource::Discovered, Some(folder)) if folder.exists() => {
                let mut listing = discover::scan(folder, &self.other_folders)?;
                listing.cases.retain(|case| self.round.as_ref().is_none_or(|round| round.has(&case.name)));
                Ok(listing)
            }
            (CaseSource::Discovered, _) => Ok(Listing::default()),
        }
    }

    pub(crate) fn is_borrowed(&self, case: &Case) -> bool {
        self.borrowed.iter().any(|own| own.input == case.input)
    }

    /// An interactor needs no answer to know a right solution from a wrong one.
    pub(crate) fn lacks_answer(&self, case: &Case) -> bool {
        !case.has_answer && self.interactor.is_none()
    }

    /// Refuses an input that has no answer, and needs one.
    pub(crate) fn require_answers(&self, cases: &[Case]) -> Result<()> {
        let mut unanswered = cases.iter().filter(|case| self.lacks_answer(case));
        if let Some(first) = unanswered.next() {
            let others = match unanswered.count() {
                0 => String::new(),
                more => format!(", nor have {more} more inputs"),
            };
            let can_generate = self.reference.is_some() && self.owner == Owner::User && !first.is_sample();
            if self.is_borrowed(first) {
                refuse!("{} has no answer{others}. Type it in your editor.", first.name);
            }
            let advice = if can_generate { ", or let `judge generate` ask the reference" } else { "" };
            refuse!("{} has no answer{others}. Write it to {}{advice}.", shown(&first.input), shown(&first.answer));
        }
        Ok(())
    }

    /// [`Self::find_cases`], of which there must be some.
    pub(crate) fn find_some_inputs(&self, events: &mut dyn EventSink) -> Result<Vec<Case>> {
        let cases = self.find_cases(events)?;
        if cases.is_empty() {
            self.check_is_whole()?;
            let place = self.cases.as_deref().map(|folder| format!(" in {}", shown(folder))).unwrap_or_default();
            let advice = match &self.case_source {
                CaseSource::Listed { places, .. } => &format!("A package keeps them under {places}"),
                CaseSource::Chosen(_) => &format!("None is beside {} or named after it", self.name),
                CaseSource::Discovered if !self.exchanges.is_empty() => {
                    "The samples are only example exchanges; `judge stress` makes up hidden inputs"
                }
                CaseSource::Discovered if self.round.is_some() => {
                    &format!("Those that are there belong to other programs; add {0}1.in beside {0}1.ans", self.name)
                }
                CaseSource::Discovered if self.batches.is_empty() => {
                    "Add NAME.in beside NAME.ans, name a folder with --cases, or choose a problem with -p"
                }
                CaseSource::Discovered => "`judge generate` writes those that judge.toml lists",
            };
            refuse!("there are no cases{place}. {advice}.");
        }
        Ok(cases)
    }

    /// Refuses a problem of which a part is missing, or would go unused.
    pub(crate) fn check_is_whole(&self) -> Result<()> {
        self.unused_part.iter().try_for_each(|refusal| refuse!("{refusal}"))
    }

    /// Where the answers to `cases` lie, so that submissions can be kept from them.
    pub(crate) fn secrets(&self, cases: &[Case]) -> Secrets {
        let linked = cases.iter().filter(|case| case.is_linked).map(|case| &case.answer);
        let places = self
            .folder
            .iter()
            .chain(&self.cases)
            .chain(&self.archive)
            .chain(linked)
            .filter_map(|path| path.real().ok());
        Secrets { places: places.collect(), is_case_file }
    }

    pub fn statement(&self) -> Result<Option<String>> {
        let path = self.folder.as_ref().map(|folder| folder.join("statement.md")).filter(|path| path.exists());
        path.map(|path| files::read_text(&path, LARGEST_DOCUMENT)).transpose()
    }
}
