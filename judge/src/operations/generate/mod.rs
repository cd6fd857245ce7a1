//! Writing the cases that judge.toml lists, and the answers that new inputs lack.
//!
//! Each case is written as soon as it is made, so only a few are ever in memory.

mod listing;
mod record;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::listing::{Listed, Listing};
use self::record::{Origin, Record};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::build::Program;
use crate::build::context::Context;
use crate::check::{OutputChecker, ProblemTools, ReferenceRunner, build_reference};
use crate::model::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Batch, Case, CaseData, Check, Finding, Owner, Problem, StaleFile};
use crate::operations::suite::warn_if_answers_are_empty;
use crate::problem::store::{LoadedInput, read_raw, write_pair};

/// In the folder of cases. It takes what a listed case replaces, unless the judge could draw that again.
const REPLACED: &str = ".replaced";

pub(crate) struct Generated {
    pub written: usize,
    pub unchanged: usize,
    pub removed: Vec<PathBuf>,
    pub redrawn: Vec<Redrawn>,
}

/// Cases of a batch that had been written before.
pub(crate) struct Redrawn {
    /// What the names of its cases begin with.
    pub batch: String,
    pub cases: usize,
    /// Whether the batch or its description has changed. If not, the files were missing or edited.
    pub has_changed: bool,
}

/// What a pass has found.
#[derive(Default)]
struct Outcome {
    visited: Vec<Visited>,
    /// The judge's own files that are no longer listed.
    orphans: Vec<PathBuf>,
    redrawn: Vec<Redrawn>,
    record: BTreeMap<String, (String, Origin)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Write,
    /// Write nothing, and hold every listed answer against the reference.
    Check,
}

/// One pass over a problem's cases.
struct Pass<'a> {
    tools: &'a ProblemTools<'a>,
    root: &'a Path,
    record: &'a Record,
    mode: Mode,
}

/// A case that is listed or lacks its answer, and how its files were found.
struct Visited {
    case: Case,
    digest: String,
    stale: Option<StaleFile>,
    was_moved_aside: bool,
}

pub(crate) fn generate(context: &Context, problem: &Problem, events: &mut dyn EventSink) -> Result<Generated> {
    match problem.owner {
        Owner::User => {}
        Owner::Format(format) => refuse!("{} is a {format}, which the judge never changes", problem.name),
        Owner::Judge => refuse!(
            "{} is bundled, and its cases are part of the judge; `generator {0}` prints fresh ones",
            problem.name
        ),
    }
    let Outcome { visited, orphans: removed, redrawn, .. } = run(context, problem, Mode::Write, events)?;
    let written = visited.iter().filter(|visited| visited.stale.is_some()).count();
    let cases: Vec<Case> = visited.into_iter().map(|visited| Case { has_answer: true, ..visited.case }).collect();
    warn_if_answers_are_empty(problem, &cases, events);
    Ok(Generated { written, unchanged: cases.len() - written, removed, redrawn })
}

/// Writes nothing, and says which files [`generate`] would change.
pub(crate) fn check(context: &Context, problem: &Problem, events: &mut dyn EventSink) -> Result<Check> {
    let Outcome { visited, orphans, .. } = run(context, problem, Mode::Check, events)?;
    let changed = visited.into_iter().filter_map(|visited| visited.stale);
    let stale = changed.chain(orphans.into_iter().map(StaleFile::Orphaned)).collect();
    let check = Check { problem: problem.name.clone(), finding: Finding::Generated { stale }, is_strict: false };
    events.emit(Event::Checked(&check));
    Ok(check)
}

fn run(context: &Context, problem: &Problem, mode: Mode, events: &mut dyn EventSink) -> Result<Outcome> {
    let Some(root) = &problem.cases else { refuse!("name the folder for the cases with --cases") };
    let work = Work::Generating { cases: problem.batches.iter().map(Batch::count).sum() };
    events.emit(Event::ProblemStarted { problem, work });
    events.activity(Activity::Generating);
    let _lock = files::lock_folder(root);
    let (tools, record, stored) =
        (ProblemTools::build(context, problem)?, Record::read(root), problem.find_inputs(events)?);
    let pass = Pass { tools: &tools, root, record: &record, mode };

    let listings = problem.batches.iter().map(|batch| Listing::new(&tools, root, batch));
    let mut listings = listings.collect::<Result<Vec<_>>>()?;
    let mut outcome = pass.visit_batches(&mut listings, &stored, events)?;
    let unlisted = stored.into_iter().filter(|case| !outcome.record.contains_key(&case.name));
    let (own, others): (Vec<Case>, Vec<Case>) = unlisted.partition(|case| record.can_redraw(&tools, case));
    // What an earlier edition drew cannot be had again. It makes way only for a batch that takes its place.
    let is_outdated = |case: &Case| {
        record.origin(problem, case).is_some() && listings.iter().any(|own| own.index_of(&case.name).is_some())
    };
    let (outdated, by_hand): (Vec<Case>, Vec<Case>) = others.into_iter().partition(is_outdated);
    context.cancel.check()?;
    // An input goes before its answer, so that none is ever left without one.
    let orphans =
        own.iter().chain(&outdated).flat_map(|case| [case.input.clone(), case.answer.clone(), case.proposal()]);
    outcome.orphans = orphans.filter(|path| path.exists()).collect();
    if mode == Mode::Write {
        outdated.iter().try_for_each(|case| pass.move_aside(case))?;
        outcome.orphans.iter().try_for_each(|path| files::remove(path))?;
        record.replace(&outcome.record)?;
        let replaced = outcome.visited.iter().filter(|own| own.was_moved_aside).map(|own| &own.case);
        let inputs: Vec<PathBuf> = replaced.chain(&outdated).map(|case| case.input.clone()).collect();
        (!inputs.is_empty()).then(|| events.warn(Warning::MovedAside { inputs, to: root.join(REPLACED) }));
    }
    let is_lookalike = |case: &&Case| {
        record::parse_name(case).is_some() && (!listings.is_empty() || record.entries.contains_key(&case.name))
    };
    let lookalikes: Vec<PathBuf> = by_hand.iter().filter(is_lookalike).map(|case| case.input.clone()).collect();
    (!lookalikes.is_empty()).then(|| events.warn(Warning::Lookalikes(lookalikes)));
    outcome.visited.extend(pass.visit_unanswered(by_hand)?);
    Ok(outcome)
}

impl Pass<'_> {
    fn visit_batches(
        &self,
        listings: &mut [Listing<'_>],
        stored: &[Case],
        events: &mut dyn EventSink,
    ) -> Result<Outcome> {
        let (tools, problem, mut outcome) = (self.tools, self.tools.problem, Outcome::default());
        if listings.is_empty() {
            return Ok(outcome);
        }
        // A listed input repeats no written case, but those in its own groups and in found/ must not change the list.
        let groups = || problem.batches.iter().map(|batch| batch.group.as_str()).chain(["found"]);
        let is_fixed = |case: &&Case| {
            !groups().any(|group| Path::new(&case.name).starts_with(group)) && !self.record.can_redraw(tools, case)
        };
        let input_of = |case: &Case| problem.load_input(&case.input).map(|loaded| loaded.input);
        let digests = stored.iter().filter(is_fixed).map(|case| input_of(case)?.digest());
        let mut listed = Listed { seen: digests.collect::<Result<_>>()?, shortfall: None };
        listings.iter_mut().try_for_each(|listing| listing.keep(stored, self.record, &mut listed))?;
        let reference = self.reference()?;
        for listing in listings.iter() {
            let Listing { batch, kept, .. } = listing;
            let on_disk = kept.iter().map(|(case, _)| Ok((case.clone(), input_of(case)?)));
            let own =
                self.visit_all(reference.as_ref(), on_disk.chain(listing.rest(reference.as_ref(), &mut listed)))?;
            if own.len() < batch.count() {
                let (group, label) = (batch.group.clone(), batch.label.clone());
                events.warn(Warning::ShortBatch { group, label, made: own.len(), wanted: batch.count() });
            }
            let was_known = |own: &Visited| listing.has_changed || self.record.entries.contains_key(&own.case.name);
            let cases = own[kept.len()..].iter().filter(|own| own.stale.is_some() && was_known(own)).count();
            let (batch, has_changed) = (format!("{}/{}", batch.group, batch.label), listing.has_changed);
            outcome.redrawn.extend((cases > 0 && listing.is_drawn()).then_some(Redrawn { batch, cases, has_changed }));
            let origins = kept.iter().map(|(_, origin)| origin).chain(std::iter::repeat(&listing.origin));
            let entry =
                |(own, origin): (&Visited, &Origin)| (own.case.name.clone(), (own.digest.clone(), origin.clone()));
            outcome.record.extend(own.iter().zip(origins).map(entry));
            outcome.visited.extend(own);
        }
        listed.shortfall.into_iter().for_each(|shortfall| events.warn(Warning::Shortfall(shortfall)));
        Ok(outcome)
    }

    fn visit_unanswered(&self, mut cases: Vec<Case>) -> Result<Vec<Visited>> {
        let problem = self.tools.problem;
        cases.retain(|case| !case.has_answer && problem.interactor.is_none());
        if let Some(Case { input, answer, .. }) = cases.iter().find(|case| case.is_sample()) {
            refuse!(
                "{} has no answer. A sample's comes from the statement: write it to {}.",
                shown(input),
                shown(answer)
            );
        }
        let reference = if cases.is_empty() { None } else { self.reference()? };
        let with_input = |case: Case| {
            let LoadedInput { input, invalid, .. } = problem.load_input(&case.input)?;
            invalid.map_or(Ok((case, input)), Err).or_refuse()
        };
        self.visit_all(reference.as_ref(), cases.into_iter().map(with_input))
    }

    /// An interactive problem needs none.
    fn reference(&self) -> Result<Option<Program>> {
        let ProblemTools { context, problem, .. } = self.tools;
        if problem.reference.is_none() && problem.interactor.is_none() {
            refuse!(
                "{} has no reference to give the answers; add `reference = \"FILE\"` to it in judge.toml",
                problem.name
            );
        }
        build_reference(context, problem)
    }

    fn visit_all(
        &self,
        reference: Option<&Program>,
        cases: impl Iterator<Item = Result<(Case, Blob)>> + Send,
    ) -> Result<Vec<Visited>> {
        let worker =
            || (reference.map(|reference| ReferenceRunner::new(self.tools, reference)), OutputChecker::new(self.tools));
        parallel::map(self.tools.context.jobs, cases, worker, |(reference, checker), listed| {
            let (case, input) = listed?;
            self.visit(case, input, reference.as_mut(), checker)
        })
    }

    fn visit(
        &self,
        case: Case,
        input: Blob,
        reference: Option<&mut ReferenceRunner<'_>>,
        checker: &mut OutputChecker<'_>,
    ) -> Result<Visited> {
        let (problem, digest, writes) = (self.tools.problem, record::digest(&input)?, self.mode == Mode::Write);
        let needs_answer = reference.is_some();
        let answer =
            || reference.map_or(Ok(Blob::default()), |reference| reference.answer(&input)?.required(&case.name));
        let mut was_moved_aside = false;
        let stale = if !record::has_input(problem, &case, &digest) {
            let exists = case.input.exists();
            if writes {
                let answer = answer()?;
                was_moved_aside = exists && !self.record.can_redraw(self.tools, &case);
                if was_moved_aside {
                    self.move_aside(&case)?;
                }
                write_pair(files::folder_of(&case.input), &files::stem(&case.input), &input, &answer)?;
            }
            Some(if exists { StaleFile::Changed } else { StaleFile::Missing }(case.input.clone()))
        } else if needs_answer && !case.has_answer {
            if writes {
                files::write(&case.answer, &answer()?)?;
            }
            Some(StaleFile::Missing(case.answer.clone()))
        } else if needs_answer && !writes {
            // Only a review may change the answer to an unchanged input.
            let data = CaseData::fresh(input.clone(), Some(problem.load_answer(&case)?));
            (!checker.check(&data, &answer()?)?.verdict.is_accepted())
                .then(|| StaleFile::WrongAnswer(case.answer.clone()))
        } else {
            None
        };
        Ok(Visited { case, digest, stale, was_moved_aside })
    }

    fn move_aside(&self, case: &Case) -> Result<()> {
        let place =
            self.root.join(REPLACED).join(format!("{}-{}", case.name, record::digest(&read_raw(&case.input)?)?));
        for file in [&case.input, &case.answer].into_iter().filter(|file| file.exists()) {
            files::write(&place.with_added_extension(files::extension(file)), &read_raw(file)?)?;
        }
        Ok(())
    }
}
