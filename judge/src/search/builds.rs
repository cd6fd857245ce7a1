//! The other builds of a search's programs. Each is made when it is first wanted, and one that fails is done without.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::oracles::{self, CHECKED, Oracle, Prepared};
use super::{Search, WarmPrograms};
use crate::base::error::Result;
use crate::build::context::Context;
use crate::build::{Build, Profile, Program, ProgramKind, ProgramSpec, Secrets, Variant};
use crate::explain::edit::{Syntax, Tree, counting_source};
use crate::model::Problem;

/// Most searches are over by then, and need no other build.
const DELAY: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(50);

pub(crate) struct OtherBuilds<'a> {
    pub(super) context: &'a Context,
    pub(super) problem: &'a Problem,
    spec: &'a ProgramSpec,
    secrets: &'a Secrets,
    pub(super) submission: &'a Program,
    reference: Option<&'a Program>,
    /// Only a warm runner can trace.
    is_warm: bool,
    is_preparing: AtomicBool,
    /// Whether some output has gone unjudged. Until then, most oracles have nothing to do.
    has_unjudged: AtomicBool,
    /// For each oracle in their order, what it has prepared, and the warm runners of that.
    for_oracles: Vec<OnceLock<Option<(Prepared, WarmPrograms)>>>,
    checked_reference: OnceLock<Option<Program>>,
    /// Servers for the submission and the reference.
    traced: [OnceLock<Option<Program>>; 2],
}

impl<'a> OtherBuilds<'a> {
    pub(crate) fn new(
        context: &'a Context,
        problem: &'a Problem,
        (spec, secrets, submission): (&'a ProgramSpec, &'a Secrets, &'a Program),
        reference: Option<&'a Program>,
        is_warm: bool,
    ) -> Self {
        Self {
            context,
            problem,
            spec,
            secrets,
            submission,
            reference,
            is_warm: is_warm && problem.interactor.is_none(),
            is_preparing: AtomicBool::new(true),
            has_unjudged: AtomicBool::new(false),
            for_oracles: oracles::ALL.iter().map(|_| OnceLock::new()).collect(),
            checked_reference: OnceLock::new(),
            traced: Default::default(),
        }
    }

    /// Makes those that a guided search uses, one after the other. It is for a thread of its own.
    pub(crate) fn prepare(&self, search: &Search<'_>) {
        let goes_on = || self.is_preparing.load(Ordering::Relaxed) && !self.context.cancel.is_cancelled();
        let prepare = |oracle: &&Oracle| {
            let is_wanted = oracle.doubts_passes || self.has_unjudged.load(Ordering::Relaxed);
            _ = (is_wanted && goes_on()).then(|| self.of(search, oracle));
        };
        _ = self.context.cancel.sleep(DELAY);
        oracles::ALL.iter().take_while(|oracle| ***oracle != CHECKED).for_each(prepare);
        goes_on().then(|| self.traced_submission(search));
        oracles::ALL.iter().for_each(prepare);
        if let Some(reference) = self.reference.filter(|_| goes_on()) {
            self.traced[1].get_or_init(|| self.trace(reference, || self.reference_as(Profile::Coverage)));
        }
        while goes_on() && self.context.cancel.sleep(POLL).is_ok() {
            oracles::ALL.iter().for_each(prepare);
        }
    }

    fn trace(&self, program: &Program, with_coverage: impl FnOnce() -> Option<Program>) -> Option<Program> {
        let can_trace = self.is_warm && self.problem.generator.is_none();
        self.context.builder.traced(Some(program).filter(|_| can_trace)?, with_coverage).ok()?
    }

    /// With no reference, even a build that only counts its lines is worth its cost.
    pub(super) fn traced_submission(&self, search: &Search<'_>) -> Option<&Program> {
        let counted = || self.server(&self.edited(&counting_source(&self.tree()?), Profile::Mutants)?);
        let traced = || self.trace(self.submission, || self.submission_as(Profile::Coverage));
        let can_count = search.is_on_its_own() && self.submission.language.as_deref() == Some("java");
        self.traced[0].get_or_init(|| traced().or_else(|| can_count.then(counted)?)).as_ref()
    }

    pub(super) fn stop_preparing(&self) {
        self.is_preparing.store(false, Ordering::Relaxed);
    }

    pub(super) fn note_unjudged(&self) {
        self.has_unjudged.store(true, Ordering::Relaxed);
    }

    fn slot(&self, oracle: &Oracle) -> Option<&OnceLock<Option<(Prepared, WarmPrograms)>>> {
        self.for_oracles.get(oracles::ALL.iter().position(|own| *own == oracle)?)
    }

    pub(super) fn of(&self, search: &Search<'_>, oracle: &Oracle) -> Option<&(Prepared, WarmPrograms)> {
        let build = || {
            let prepared = (oracle.prepare)(&search.with_tools(&search.tools.within(self.context)))?;
            let [submission, reference] = [&prepared.submission, &prepared.twin].map(|own| self.server(own.as_ref()?));
            Some((prepared, WarmPrograms { submission, reference }))
        };
        self.slot(oracle)?.get_or_init(build).as_ref()
    }

    /// `None` while it is not known whether the oracle applies.
    pub(super) fn if_ready(&self, oracle: &Oracle) -> Option<Option<&Prepared>> {
        Some(self.slot(oracle)?.get()?.as_ref().map(|(prepared, _)| prepared))
    }

    pub(crate) fn server(&self, program: &Program) -> Option<Program> {
        self.context.builder.warm(Some(program).filter(|_| self.is_warm)?).ok()?
    }

    /// The submission's source, if it is one file that can be edited.
    pub(super) fn tree(&self) -> Option<Tree> {
        let is_joined = matches!(&self.spec.kind, ProgramKind::Assembled(assembly) if assembly.is_joined());
        let text = Some(self.submission.source_text()).filter(|text| (1..=Tree::LONGEST).contains(&text.len()))?;
        Some(Tree::parse(Syntax::of(self.submission.language.as_deref().filter(|_| !is_joined)?)?, text))
    }

    /// The submission with another source.
    pub(crate) fn edited(&self, text: &str, profile: Profile) -> Option<Program> {
        let kind = ProgramKind::InMemory { path: self.spec.path()?.to_owned(), text: text.into() };
        let (spec, variant) = (ProgramSpec { kind, ..self.spec.clone() }, self.context.variant.clone());
        ready(self.context.builder.submission(
            &spec,
            &Variant { profile, ..variant },
            self.secrets,
            &self.problem.files,
        ))
    }

    pub(super) fn checked_reference(&self) -> Option<&Program> {
        let can_check = self.reference.is_some_and(|reference| self.context.builder.can_check(reference));
        self.checked_reference.get_or_init(|| can_check.then(|| self.reference_as(Profile::Checked))?).as_ref()
    }

    /// Those that are ready: the submission's, and the reference's.
    pub(super) fn traced(&self) -> [Option<&Program>; 2] {
        self.traced.each_ref().map(|server| server.get()?.as_ref())
    }

    pub(super) fn submission_as(&self, profile: Profile) -> Option<Program> {
        let variant = Variant { profile, ..self.context.variant.clone() };
        let is_plain = self.submission.profile == Profile::Release;
        ready(
            is_plain
                .then(|| self.context.builder.submission(self.spec, &variant, self.secrets, &self.problem.files))?,
        )
    }

    fn reference_as(&self, profile: Profile) -> Option<Program> {
        ready(self.context.builder.reference(self.problem.reference.as_ref()?, profile, &self.problem.files))
    }
}

fn ready(build: Result<Build>) -> Option<Program> {
    match build.ok()? {
        Build::Ready(program) => Some(*program),
        Build::Failed(_) => None,
    }
}
