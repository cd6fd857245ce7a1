//! A program that is about to be judged.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{Suite, digest};
use crate::base::error::Result;
use crate::base::parallel;
use crate::build::context::Context;
use crate::build::{Build, Program, ProgramSpec, Secrets};
use crate::check::{Key, Memo, ProblemTools, Remembered};
use crate::model::event::{EventSink, Warning};
use crate::model::{Case, CaseResult, ExpectedVerdict, Obstacle, Problem, RunResult, Verdict};
use crate::sandbox::Limits;

pub(crate) struct Submission {
    pub name: String,
    pub file: Option<PathBuf>,
    pub build: Result<Build>,
    /// Multiplies the time limit.
    pub time_factor: f64,
    pub fail_fast: bool,
    /// Whether its outputs are to be proposed as answers where they differ.
    pub proposes: bool,
    /// Whether its wrong outputs are to be held against those of others.
    pub has_rivals: bool,
    /// For one of the problem's own: the verdicts that would meet its rules.
    pub expected: Option<Vec<ExpectedVerdict>>,
    /// Whether cases are left out once they can give it no points.
    pub skips_lost_cases: bool,
    /// The results that need no run, by the names of their cases.
    pub known: HashMap<String, CaseResult>,
}

impl Submission {
    pub(crate) fn new(spec: &ProgramSpec, build: Result<Build>) -> Self {
        Self {
            name: spec.name.clone(),
            file: spec.path().map(Into::into),
            build,
            time_factor: 1.0,
            fail_fast: false,
            proposes: false,
            has_rivals: false,
            expected: None,
            skips_lost_cases: false,
            known: HashMap::new(),
        }
    }

    pub(crate) fn build(context: &Context, problem: &Problem, spec: &ProgramSpec, secrets: &Secrets) -> Self {
        Self::new(spec, context.builder.submission(spec, &context.variant, secrets, &problem.files))
    }

    /// Builds them in parallel. One that cannot be built says why in its run, and stops no other.
    pub(crate) fn build_all<'a>(
        context: &Context,
        problem: &Problem,
        specs: impl Iterator<Item = &'a ProgramSpec> + Send,
        secrets: &Secrets,
    ) -> Result<Vec<Self>> {
        let submissions =
            parallel::map(context.jobs, specs, || (), |(), spec| Ok(Self::build(context, problem, spec, secrets)))?;
        context.cancel.check().map(|()| submissions)
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        match &self.build {
            Ok(Build::Ready(program)) => Some(program),
            Ok(Build::Failed(_)) | Err(_) => None,
        }
    }

    pub(crate) fn limits(&self, problem: &Problem) -> Limits {
        let limits = problem.limits.of(self.program().and_then(|program| program.language.as_deref()));
        Limits { time: limits.time.mul_f64(self.time_factor), ..limits }
    }

    pub(crate) fn key(&self, tools: &ProblemTools<'_>, memo: &Memo, case: &Case) -> Option<Key> {
        memo.key(tools, [self.program()?], case, self.limits(tools.problem))
    }

    /// Takes over the results that `memo` has of it.
    pub(crate) fn recall(&mut self, tools: &ProblemTools<'_>, memo: &Memo, cases: &[Case]) {
        let known = |case: &Case| memo.recall::<Remembered>(self.key(tools, memo, case))?.result(case);
        self.known = cases.iter().filter_map(known).map(|result| (result.name.clone(), result)).collect();
    }

    pub(crate) fn warn_of_assumptions(&self, events: &mut dyn EventSink) {
        if let Some(encoding) = self.program().and_then(|program| program.assumed_encoding) {
            events.warn(Warning::AssumedEncoding { program: self.name.clone(), encoding });
        }
    }

    /// All that decides its verdicts besides the cases, with nothing that differs between machines.
    fn conditions(&self, ProblemTools { context, problem, .. }: &ProblemTools<'_>) -> String {
        let Problem { reference, generator, checker, interactor, validators, comparison, protocol, raw, files, .. } =
            problem;
        let helpers = [reference, generator, checker, interactor].into_iter().flatten().chain(validators);
        let helpers: Vec<_> = helpers.map(|spec| spec.fingerprint(context.builder.languages())).collect();
        let description = problem.description.as_ref().map(ToString::to_string);
        let own = (self.program().map(|program| &program.fingerprint), self.limits(problem), &context.variant);
        format!("{:?}", (own, helpers, description, comparison, protocol, raw, files))
    }

    /// Its run as it stands before any case. If there is no program, that is also how it ends.
    pub(crate) fn start_run(&self, tools: &ProblemTools<'_>, suite: &Suite) -> RunResult {
        let problem = tools.problem;
        let mut run = RunResult {
            file: self.file.clone(),
            expected: self.expected.clone(),
            total: suite.cases.len(),
            suite_digest: suite.digest.as_ref().map(|names| digest(&format!("{names} {}", self.conditions(tools)))),
            groups: problem.groups.clone().filter(|_| suite.digest.is_some()),
            ..RunResult::new(&problem.name, &self.name, self.limits(problem))
        };
        match &self.build {
            Ok(Build::Ready(_)) => {}
            Ok(Build::Failed(words)) => {
                (run.verdict, run.obstacle) =
                    (Some(Verdict::CompileError), Some(Obstacle::CompileError(words.clone())));
            }
            Err(error) => run.fail_with(error.clone()),
        }
        run
    }
}
