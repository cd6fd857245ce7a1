//! The other builds of a search's programs. Each is made when it is first wanted, and one that fails is done without.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::WarmPrograms;
use super::oracles::{self, Oracle, Programs};
use crate::base::error::Result;
use crate::build::context::Context;
use crate::build::{Build, Profile, Program, ProgramSpec, Secrets, Variant};
use crate::model::Problem;

/// Most searches are over by then, and need no other build.
const DELAY: Duration = Duration::from_millis(400);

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
    /// For each oracle in their order, its programs and their warm runners.
    for_oracles: Vec<OnceLock<Option<(Programs, WarmPrograms)>>>,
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
            for_oracles: oracles::ALL.iter().map(|_| OnceLock::new()).collect(),
            checked_reference: OnceLock::new(),
            traced: Default::default(),
        }
    }

    /// Makes those that a guided search uses, one after the other. It is for a thread of its own.
    pub(crate) fn prepare(&self) {
        let can_trace = self.is_warm && self.problem.generator.is_none();
        let trace = |which: usize, program: Option<&Program>, with_coverage: &dyn Fn() -> Option<Program>| {
            let server = || self.context.builder.traced(program.filter(|_| can_trace)?, with_coverage).ok()?;
            self.traced[which].get_or_init(server);
        };
        let goes_on = || self.is_preparing.load(Ordering::Relaxed) && !self.context.cancel.is_cancelled();
        if self.context.cancel.sleep(DELAY).is_ok() && goes_on() {
            trace(0, Some(self.submission), &|| self.submission_as(Profile::Coverage));
        }
        oracles::ALL.iter().take_while(|_| goes_on()).for_each(|oracle| _ = self.of(oracle));
        goes_on().then(|| trace(1, self.reference, &|| self.reference_as(Profile::Coverage)));
    }

    pub(super) fn stop_preparing(&self) {
        self.is_preparing.store(false, Ordering::Relaxed);
    }

    fn slot(&self, oracle: &Oracle) -> Option<&OnceLock<Option<(Programs, WarmPrograms)>>> {
        self.for_oracles.get(oracles::ALL.iter().position(|own| *own == oracle)?)
    }

    pub(super) fn of(&self, oracle: &Oracle) -> Option<&(Programs, WarmPrograms)> {
        let build = || {
            let programs = (oracle.programs)(self)?;
            let warm = |program: &Option<Program>| {
                self.context.builder.warm(program.as_ref().filter(|_| self.is_warm)?).ok().flatten()
            };
            let warm = WarmPrograms { submission: warm(&programs.submission), reference: warm(&programs.reference) };
            Some((programs, warm))
        };
        self.slot(oracle)?.get_or_init(build).as_ref()
    }

    pub(super) fn is_ready(&self, oracle: &Oracle) -> bool {
        self.slot(oracle).and_then(OnceLock::get).is_some_and(Option::is_some)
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
