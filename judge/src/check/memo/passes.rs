//! The passes of earlier calls, so that `judge test` in a repository runs only what has changed.
//!
//! A pass is kept under a digest of the contents of all that it depends on. Where any of that is not known, nothing is kept.

use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Remembered;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::build::context::Context;
use crate::build::{Cache, Ingredients, Program, ProgramSpec, Recipe, Variant, is_cached};
use crate::check::ProblemTools;
use crate::model::{Case, CaseResult, Problem, RunResult, Verdict};
use crate::problem::store::read_raw;

const LARGEST: ByteSize = ByteSize::mib(64);

#[derive(Clone, Debug)]
pub(crate) struct Passes {
    /// The digest of the judge itself.
    judge: String,
    /// They are kept, and none is used.
    is_fresh: bool,
}

/// The place of one program's pass on one problem.
pub(crate) struct Slot<'a> {
    file: PathBuf,
    /// The program's, and those of the checker and the interactor.
    recipes: Vec<Recipe<'a>>,
    is_fresh: bool,
    started: SystemTime,
}

#[derive(Deserialize, Serialize)]
struct Pass {
    ingredients: Vec<Ingredients>,
    cases: Vec<Remembered>,
}

impl Passes {
    pub(crate) fn open(is_fresh: bool) -> Option<Self> {
        let judge = read_raw(&std::env::current_exe().ok()?).ok()?.digest().ok()?.to_string();
        Some(Self { judge, is_fresh })
    }

    pub(crate) fn slot<'a>(
        &self,
        context: &'a Context,
        problem: &Problem,
        spec: &ProgramSpec,
        cases: &[Case],
    ) -> Option<Slot<'a>> {
        let (started, builder) = (SystemTime::now(), &context.builder);
        let is_plain = problem.groups.is_none() && problem.limits.time_step.is_none() && problem.scorer.is_none();
        let judges = [&problem.checker, &problem.interactor].into_iter().flatten();
        let judges = judges.map(|own| builder.recipe(own, &Variant::default()).filter(|_| own.is_contained));
        let recipes: Vec<Recipe<'_>> = [builder.recipe(spec, &context.variant).filter(|_| is_plain)]
            .into_iter()
            .chain(judges)
            .collect::<Option<_>>()?;

        let mut hasher = blake3::Hasher::new();
        for case in cases {
            hasher.update(format!("{:?}", (&case.name, &case.options, case.has_answer)).as_bytes());
            for path in [&case.input].into_iter().chain(case.has_answer.then_some(&case.answer)) {
                match problem.unmade {
                    Some(_) => hasher.update(files::stem(files::folder_of(path)).as_bytes()),
                    None => hasher.update(read_raw(path).ok()?.digest().ok()?.as_bytes()),
                };
            }
        }
        let Problem {
            comparison,
            comparison_is_fixed,
            doubts_close_integers,
            protocol,
            raw,
            files,
            options,
            limits,
            passes,
            ..
        } = problem;
        let judging =
            (comparison, comparison_is_fixed, doubts_close_integers, protocol, raw, files, options, limits, passes);
        let reading = (
            problem.description.as_ref().map(ToString::to_string),
            problem.has_typed_cases(),
            problem.takes_any_output,
        );
        let programs = Vec::from_iter(recipes.iter().map(|recipe| &recipe.key));
        hasher.update(format!("{:?}", (&self.judge, programs, judging, reading, problem.checker.is_some())).as_bytes());
        let file = Cache::default().path(&format!("{}.pass", &hasher.finalize().to_hex()[..32])).ok()?;
        Some(Slot { file, recipes, is_fresh: self.is_fresh, started })
    }
}

impl Slot<'_> {
    /// The results of `cases`, if they have passed and nothing has changed.
    pub(crate) fn recall(&self, cases: &[Case]) -> Option<Vec<CaseResult>> {
        let bytes = (!self.is_fresh && is_cached(&self.file)).then(|| files::read(&self.file, LARGEST).ok())??;
        let pass: Pass = postcard::from_bytes(&bytes).ok()?;
        let is_same = self.recipes.iter().zip(&pass.ingredients).all(|(recipe, own)| recipe.still_has(own));
        is_same.then(|| pass.cases.into_iter().zip(cases).map(|(result, case)| result.result(case)).collect())?
    }

    /// Keeps a pass, and takes away an earlier one after anything else. A file that cannot be written only costs time.
    pub(crate) fn keep(
        &self,
        tools: &ProblemTools<'_>,
        program: Option<&Program>,
        (run, cases): (&RunResult, &[Case]),
    ) {
        let is_saved_since =
            |path: &PathBuf| path.metadata().is_ok_and(|file| crate::platform::changed_at(&file) >= self.started);
        let have_changed = tools.problem.unmade.is_none()
            && cases.iter().any(|case| is_saved_since(&case.input) || is_saved_since(&case.answer));
        let pass = || {
            let programs = [program?].into_iter().chain(&tools.checker).chain(&tools.interactor);
            let ingredients =
                self.recipes.iter().zip(programs).map(|(recipe, own)| recipe.ingredients(own, self.started));
            let pass = Pass {
                ingredients: ingredients.collect::<Option<_>>()?,
                cases: run.cases.iter().map(Remembered::of).collect::<Option<_>>()?,
            };
            postcard::to_stdvec(&pass).ok()
        };
        let has_passed = run.verdict == Some(Verdict::Accepted) && run.cases.len() == cases.len() && !have_changed;
        _ = has_passed
            .then(pass)
            .flatten()
            .map_or_else(|| files::remove(&self.file), |bytes| files::write(&self.file, &bytes.into()));
    }
}
