//! `judge stress`, `judge fix` and `judge shrink`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::ask::{Asking, ask_about};
use super::{Session, Setup};
use crate::Result;
use crate::base::error::refuse;
use crate::base::glob::Glob;
use crate::build::context::Context;
use crate::build::{ProgramKind, ProgramSpec};
use crate::model::Problem;
use crate::operations::fix::{Effort, FixOptions, fix, write};
use crate::operations::stress::{FailureReport, Start, StressOptions, StressResult, stress, stress_many};
use crate::search::Goal;
use crate::search::oracles::Cause;

/// What is to follow a counterexample.
#[derive(Clone, Copy, Debug)]
pub struct Editing {
    /// How hard to look for an edit.
    pub options: FixOptions,
    /// Whether one that passes everything is made in the source.
    pub write: bool,
    /// Whether feedback pages are to show it.
    pub is_for_students: bool,
}

impl Editing {
    /// Whether the user asked for it, and so it is done whatever the preferences say.
    fn is_asked_for(self) -> bool {
        self.write || self.is_for_students || self.options.time.is_some() || self.options.effort == Effort::Thorough
    }
}

impl Session<'_> {
    /// `judge stress`, `judge fix` and `judge shrink`. `shape` are the flags that say how inputs are generated, as typed.
    pub fn stress(
        &mut self,
        setup: &Setup,
        submissions: &[OsString],
        options: &StressOptions,
        editing: Option<Editing>,
        shape: &[OsString],
    ) -> Result<()> {
        self.recorder.problem_flags = setup.problem_flags();
        let [submission] = submissions else { return self.stress_many(setup, submissions, options, editing, shape) };
        let spec = ProgramSpec::typed(submission)?;
        if matches!((&spec.kind, &options.start), (ProgramKind::File(path), Start::Search(_)) if path.is_dir()) {
            return self.stress_many(setup, submissions, options, editing, shape);
        } else if options.ask && setup.selection.settings.reference.is_some() {
            refuse!("for one program, --ask takes the place of --reference; leave one of them out");
        }
        let recorder = &mut self.recorder;
        let (catalog, context) = setup.open(spec.path())?;
        let mut problem = catalog.problem_for_own(spec.path())?;
        let result = stress(&context, &mut problem, spec.clone(), options, recorder)?;
        recorder.finish_search(&result, |failure, file| replay(setup, submission, options, shape, failure, file));
        result.stopped_by.clone().map_or(Ok(()), Err)?;
        if options.ask && ask_about(&result.by_hand, &problem, recorder, &setup.cancel)? {
            recorder.report.runs.pop();
            return self.stress(setup, submissions, &options.on_stored_cases(), editing, shape);
        }

        let is_for_time = matches!(&options.start, Start::Search(plan) if plan.goal == Goal::Slowest);
        let editing = editing.filter(|editing| editing.is_asked_for() || (catalog.preferences().fixes && !is_for_time));
        let longer = format!("To search longer, and for two edits: {}", setup.command_line("fix", submissions, shape));
        editing
            .map_or(Ok(()), |editing| self.edit((&context, &problem, spec), (&result, options), editing, Some(&longer)))
    }

    fn stress_many(
        &mut self,
        setup: &Setup,
        submissions: &[OsString],
        options: &StressOptions,
        editing: Option<Editing>,
        shape: &[OsString],
    ) -> Result<()> {
        if editing.is_some_and(|editing| editing.write) {
            refuse!("--write changes one source; name only that");
        }
        let (catalog, context) = setup.open(submissions.first().map(Path::new))?;
        for (mut problem, specs) in catalog.submissions(submissions, &mut self.recorder)? {
            let mut asking = Asking { recorder: &mut self.recorder, cancel: &setup.cancel };
            let class = stress_many(&context, &mut problem, &specs, options, &mut asking)?;
            let seed = options.start.plan().map_or(0, |plan| plan.budget.seed);
            self.recorder.add_class((&class, &problem, seed), |place, failure, file| {
                replay(setup, &specs[place].argument(), options, shape, failure, file)
            });
            class.stopped_by.map_or(Ok(()), Err)?;
            let Some(editing) = editing.filter(|editing| editing.is_asked_for()) else { continue };
            for (member, spec) in class.members.iter().zip(specs).take_while(|_| !setup.cancel.is_cancelled()) {
                self.edit((&context, &problem, spec), (&member.result, options), editing, None)?;
            }
        }
        Ok(())
    }

    /// Looks for an edit that mends what a search has found. `longer` says how to look further.
    fn edit(
        &mut self,
        (context, problem, spec): (&Context, &Problem, ProgramSpec),
        (result, options): (&StressResult, &StressOptions),
        editing: Editing,
        longer: Option<&str>,
    ) -> Result<()> {
        // Where several answers are right, nothing could show that an edit is.
        let failure = result.failures.first().filter(|own| own.doubt.is_none() && problem.several_answers.is_none());
        let has_goal = |cause: &Cause| cause.is_answer_right || cause.remedy.is_some();
        let Some(failure) = failure.filter(|own| own.cause.as_ref().is_none_or(has_goal)) else { return Ok(()) };
        let mut found = fix(context, (problem, spec), (failure, options), editing.options, &mut self.recorder);
        let written = found.fix.as_ref().filter(|_| editing.write).map(|fix| write(&fix.patch)).transpose();
        found.backup = written.clone().ok().flatten();
        let may_find_more = editing.options.effort == Effort::Brief
            && found.fix.is_none()
            && found.stopped_by.is_none()
            && found.tried > 0;
        self.recorder.finish_fix(&result.run.submission, &found, longer.filter(|_| may_find_more));
        written.map(drop)
    }
}

/// The command that leads to the same counterexample. `file` holds a fresh one;
/// if that could not be written, there is no such command.
fn replay(
    setup: &Setup,
    submission: &OsStr,
    options: &StressOptions,
    shape: &[OsString],
    failure: &FailureReport,
    file: Option<&str>,
) -> String {
    let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
    let mut arguments = vec![submission.to_owned()];
    let (command, mut flags) = match &options.start {
        _ if file.is_some() => {
            arguments.extend(file.map(Into::into));
            ("shrink", Vec::new())
        }
        Start::File(path) => {
            arguments.push(path.into());
            ("shrink", Vec::new())
        }
        Start::Search(_) => {
            let Some(pattern) = failure.case.as_deref().map(Glob::escape) else { return String::new() };
            // A word that starts with a dash would be taken for a flag.
            let pattern = pattern.strip_prefix('-').map_or(pattern.clone(), |rest| format!("[-]{rest}"));
            ("stress", [shape, &words(&["--filter", &pattern, "--count", "1"])].concat())
        }
    };
    flags.extend(options.reference_up_to.iter().flat_map(|limit| words(&["--reference-up-to", limit])));
    let is_unshrunk = !options.shrink || matches!(&options.start, Start::Search(plan) if plan.goal == Goal::Slowest);
    flags.extend((is_unshrunk || file.is_some()).then(|| "--no-shrink".into()));
    setup.command_line(command, &arguments, &flags)
}
