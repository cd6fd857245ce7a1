//! The library's public face: load a problem, and test, stress or verify.

mod reports;

use std::path::Path;
use std::time::Duration;

pub use self::reports::{CaseReport, CheckReport, Counterexample, TestReport};
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::build::context::{Context, RunOptions};
use crate::build::{Languages, ProgramSpec};
use crate::model::event::Event;
use crate::model::{self, Obstacle, RunResult, SearchBudget};
use crate::operations::stress::{SearchPlan, Start, StressOptions, stress};
use crate::operations::suite::{self, CaseFilter, TestOptions};
use crate::operations::verify::{VerifyOptions, verify};
use crate::problem::formats::{Catalog, Selection};
use crate::search::{Goal, search_options};

/// A problem, ready to judge programs.
///
/// A program is given as on the command line: the path of a source file, an executable or a Cargo
/// package, or `cmd:` and a command. It runs contained, on all cores. Nothing is printed, and
/// nothing is written outside the build cache.
#[derive(Clone, Debug)]
pub struct Problem {
    model: model::Problem,
    languages: Languages,
}

/// Which fresh inputs [`Problem::stress`] tries. Within a release, a seed always gives the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Stress {
    budget: SearchBudget,
}

impl Stress {
    /// The first `count` inputs of `seed`.
    pub fn new(seed: u64, count: u64) -> Self {
        Self { budget: SearchBudget { seed, count: Some(count), ..SearchBudget::default() } }
    }

    /// Gives up after this long, even if inputs are left.
    pub fn for_at_most(self, time: Duration) -> Self {
        Self { budget: SearchBudget { time: Some(time), ..self.budget } }
    }
}

impl Problem {
    /// The problem in `folder`: as the nearest judge.toml at or above it has it, or else a Kattis
    /// package, or else the cases and the `input.spec` that lie there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let catalog = Catalog::around(Selection::default(), folder)?;
        match <[_; 1]>::try_from(catalog.problems_in(folder)?) {
            Ok([model]) => Ok(Self { model, languages: catalog.languages() }),
            Err(several) => {
                let names: Vec<String> = several.into_iter().map(|problem| problem.name).collect();
                refuse!("{} holds several problems; open the folder of one of {}", shown(folder), names.join(", "))
            }
        }
    }

    /// The same problem, with the solution that gives the answers to fresh inputs.
    pub fn with_reference(mut self, program: impl AsRef<Path>) -> Result<Self> {
        self.model.reference = Some(ProgramSpec::typed(program.as_ref().as_os_str())?);
        Ok(self)
    }

    /// The same problem, with this limit on CPU time for every language.
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.model.limits.from_flags.time = Some(limit);
        self
    }

    /// Its name in judge.toml, or its folder's.
    pub fn name(&self) -> &str {
        &self.model.name
    }

    /// Judges `program` on every stored case, as `judge test` does.
    pub fn test(&self, program: impl AsRef<Path>) -> Result<TestReport> {
        let spec = self.model.as_submission(ProgramSpec::typed(program.as_ref().as_os_str())?);
        let options = TestOptions::default();
        let plans = suite::plan(vec![(self.model.clone(), vec![spec])], &options.filter, &mut ignore)?;
        let mut runs = Vec::new();
        for plan in plans {
            let result = suite::test(&self.context()?, plan, (&options, None), &mut ignore)?;
            runs.extend(result.incomplete.map_or(Ok(result.runs), Err)?);
        }
        let Some(run) = runs.pop() else { refuse!("{} has no cases", self.name()) };
        TestReport::new(run)
    }

    /// Looks for an input on which `program` fails, among the stored cases and then among fresh
    /// ones, and shrinks it, as `judge stress` does. A program that does not compile is an error,
    /// and so is a search that compared too little to be a pass.
    pub fn stress(&self, program: impl AsRef<Path>, fresh: Stress) -> Result<Option<Counterexample>> {
        let spec = ProgramSpec::typed(program.as_ref().as_os_str())?;
        if !self.model.can_judge_answers() {
            refuse!("{} has no reference to compare with; give it one with `with_reference`", self.name());
        }
        let plan = SearchPlan {
            may_be_stored_only: false,
            stored: Some(CaseFilter::default()),
            budget: fresh.budget,
            generating: search_options(),
            set: Vec::new(),
            goal: Goal::Failures,
        };
        let options = StressOptions {
            ask: false,
            is_for_students: false,
            start: Start::Search(Box::new(plan)),
            shrink: true,
            save: false,
            cold: false,
            draw: false,
            reference_up_to: Vec::new(),
        };
        let result = stress(&self.context()?, &mut self.model.clone(), spec, &options, &mut ignore)?;
        let RunResult { submission, obstacle, .. } = result.run;
        match obstacle.or(result.stopped_by.map(Obstacle::Error)) {
            Some(Obstacle::CompileError(words)) => refuse!("{submission} does not compile:\n{words}"),
            Some(Obstacle::Error(error)) => Err(error),
            Some(Obstacle::Unsure(why)) if result.failures.is_empty() => refuse!("{submission} is UNSURE: {why}"),
            Some(Obstacle::Unsure(_)) | None => result.failures.into_iter().next().map(Counterexample::new).transpose(),
        }
    }

    /// Checks that the problem is sound and how strong its cases are, as `judge verify` does.
    pub fn verify(&self) -> Result<Vec<CheckReport>> {
        let checks = verify(&self.context()?, self.model.clone(), VerifyOptions::default(), &mut ignore)?;
        Ok(checks.iter().map(|check| CheckReport::new(&check.finding)).collect())
    }

    fn context(&self) -> Result<Context> {
        Ok(Context::new(self.languages.clone(), RunOptions::default(), CancelToken::new()?))
    }
}

fn ignore(_: Event<'_>) {}
