//! `judge bundle`: one file to submit, which is known to build and to pass the samples.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Session, Setup};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::build::context::Context;
use crate::build::{ProgramKind, ProgramSpec, bundle};
use crate::check::ProblemTools;
use crate::model::{Case, CaseSource, Problem, RunResult};
use crate::operations::suite::{self, Submission, Suite, TestOptions, judge_all};
use crate::report::SessionEvent;

/// In bytes. Where no case is called a sample, the shorter ones stand in.
const LARGEST_SAMPLE: u64 = 64 << 10;

impl Session<'_> {
    /// `judge bundle`. Headers are also looked for in `folders`. There is no text if it is `checked` and fails.
    pub fn bundle(
        &mut self,
        setup: &Setup,
        program: &OsStr,
        folders: &[PathBuf],
        checked: bool,
    ) -> Result<Option<String>> {
        self.recorder.tell(SessionEvent::StdoutTaken);
        let spec = ProgramSpec::typed(program)?;
        let source = spec.path().unwrap_or(Path::new(program));
        if let Some(missing) = folders.iter().find(|folder| !folder.is_dir()) {
            refuse!("there is no folder {}", shown(missing));
        }
        let (catalog, _) = setup.open(Some(source))?;
        let text = bundle(source, folders, &catalog.root_of(source)?, &catalog.languages())?;
        if !checked {
            return Ok(Some(text));
        }

        let (folder, problem) = (files::scratch()?, catalog.problem_for_own(Some(source))?);
        let copy = folder.path().join(source.file_name().unwrap_or_default());
        files::write(&copy, &text.as_str().into())?;
        let context = setup.context(&catalog, catalog.languages().without_search_paths());
        let problem = only_samples(Problem { root: None, lack: None, ..problem })?;
        let spec = problem.as_submission(ProgramSpec::new(
            format!("{}, bundled", spec.name),
            ProgramKind::File(copy),
            Path::new("."),
        ));
        let runs = if problem.stored_inputs()?.is_empty() {
            self.only_build(&context, &problem, &spec)?
        } else {
            let options = TestOptions::default();
            let plan = suite::plan(vec![(problem, vec![spec])], &options.filter, &mut self.recorder)?.pop();
            plan.map(|plan| suite::test(&context, plan, (&options, None), &mut self.recorder))
                .transpose()?
                .map_or(Vec::new(), |own| own.runs)
        };
        // Where several answers are right, a sample cannot say more than that it runs.
        Ok(runs.iter().all(|run| run.verdict.is_some_and(|own| !own.is_failure())).then_some(text))
    }

    /// There is a run only if it does not build.
    fn only_build(&mut self, context: &Context, problem: &Problem, spec: &ProgramSpec) -> Result<Vec<RunResult>> {
        let (bare, submission) = (Problem::default(), Submission::build(context, problem, spec, &problem.secrets(&[])));
        if submission.program().is_some() {
            self.recorder.tell(SessionEvent::Aside(&format!("{} builds; there is no sample to run it on", spec.name)));
            return Ok(Vec::new());
        }
        let tools = ProblemTools::build(context, &bare)?;
        judge_all(&tools, &[submission], &Suite::whole(Vec::new()), &mut self.recorder)
    }
}

fn only_samples(problem: Problem) -> Result<Problem> {
    let mut cases = problem.stored_inputs()?;
    cases.retain(|case| !problem.lacks_answer(case));
    let has_samples = cases.iter().any(Case::is_sample);
    let is_small = |case: &Case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_SAMPLE);
    cases.retain(|case| if has_samples { case.is_sample() } else { is_small(case) });
    let case_source = match problem.case_source {
        CaseSource::Listed { places, .. } => CaseSource::Listed { cases: cases.into(), places },
        CaseSource::Discovered | CaseSource::Chosen(_) => CaseSource::Chosen(cases.into()),
    };
    Ok(Problem { case_source, borrowed: Vec::new(), groups: None, subtasks: Vec::new(), ..problem })
}
