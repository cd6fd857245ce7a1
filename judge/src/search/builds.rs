//! The other builds of a search's programs. Each is made when it is first wanted, and one that fails is done without.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::error::Result;
use crate::build::{Build, Language, Profile, Program, ProgramSpec, Secrets, Variant};
use crate::context::Context;
use crate::model::Problem;

/// Most searches are over by then, and need no other build.
const DELAY: Duration = Duration::from_millis(400);

pub(crate) struct OtherBuilds<'a> {
    context: &'a Context,
    problem: &'a Problem,
    spec: &'a ProgramSpec,
    secrets: &'a Secrets,
    submission: &'a Program,
    reference: Option<&'a Program>,
    /// Only a warm runner can trace.
    is_warm: bool,
    is_preparing: AtomicBool,
    /// The program and its warm runner.
    checked: OnceLock<Option<(Program, Option<Program>)>>,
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
            checked: OnceLock::new(),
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
        let steps: [&dyn Fn(); 3] = [
            &|| trace(0, Some(self.submission), &|| self.submission_as(Profile::Coverage)),
            &|| _ = self.checked(),
            &|| trace(1, self.reference, &|| self.reference_as(Profile::Coverage)),
        ];
        if self.context.cancel.sleep(DELAY).is_ok() {
            steps.iter().take_while(|_| self.is_preparing.load(Ordering::Relaxed)).for_each(|step| step());
        }
    }

    pub(super) fn stop_preparing(&self) {
        self.is_preparing.store(false, Ordering::Relaxed);
    }

    pub(super) fn checked(&self) -> Option<&(Program, Option<Program>)> {
        let builder = &self.context.builder;
        let build = || {
            // A Rust program that wraps around is well defined, and may mean to.
            let has_sanitizers = builder.language_of(self.submission).is_some_and(Language::has_sanitizers);
            let can_check = has_sanitizers && builder.can_check(self.submission) && self.problem.interactor.is_none();
            let checked = can_check.then(|| self.submission_as(Profile::Checked))??;
            let server = builder.warm(&checked).ok()?.filter(|_| self.is_warm);
            Some((checked, server))
        };
        self.checked.get_or_init(build).as_ref()
    }

    pub(super) fn is_checked_ready(&self) -> bool {
        self.checked.get().is_some_and(Option::is_some)
    }

    pub(super) fn checked_reference(&self) -> Option<&Program> {
        let can_check = self.reference.is_some_and(|reference| self.context.builder.can_check(reference));
        self.checked_reference.get_or_init(|| can_check.then(|| self.reference_as(Profile::Checked))?).as_ref()
    }

    /// Those that are ready: the submission's, and the reference's.
    pub(super) fn traced(&self) -> [Option<&Program>; 2] {
        self.traced.each_ref().map(|server| server.get()?.as_ref())
    }

    fn submission_as(&self, profile: Profile) -> Option<Program> {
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
