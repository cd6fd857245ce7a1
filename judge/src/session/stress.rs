//! `judge stress`, `judge fix` and `judge shrink`.

use std::ffi::{OsStr, OsString};

use super::ask::ask_about;
use super::{Session, Setup};
use crate::Result;
use crate::base::glob::Glob;
use crate::build::ProgramSpec;
use crate::operations::fix::{Effort, FixOptions, fix, write};
use crate::operations::stress::{FailureReport, Start, StressOptions, stress};
use crate::search::Goal;
use crate::search::oracles::Cause;

/// What is to follow a counterexample.
#[derive(Clone, Copy, Debug)]
pub struct Editing {
    /// How hard to look for an edit.
    pub options: FixOptions,
    /// Whether one that passes everything is made in the source.
    pub write: bool,
}

impl Editing {
    /// Whether the user asked for it, and so it is done whatever the preferences say.
    fn is_asked_for(self) -> bool {
        self.write || self.options.time.is_some() || self.options.effort == Effort::Thorough
    }
}

impl Session<'_> {
    /// `judge stress`, `judge fix` and `judge shrink`. `shape` are the flags that say how inputs are generated, as typed.
    pub fn stress(
        &mut self,
        setup: &Setup,
        submission: &OsStr,
        options: &StressOptions,
        editing: Option<Editing>,
        shape: &[OsString],
    ) -> Result<()> {
        let recorder = &mut self.recorder;
        recorder.problem_flags = setup.problem_flags();
        let spec = ProgramSpec::typed(submission)?;
        let (catalog, context) = setup.open(spec.path())?;
        let mut problem = catalog.problem_for_own(spec.path())?;
        let result = stress(&context, &mut problem, spec.clone(), options, recorder)?;
        recorder.finish_search(&result, |failure, file| replay(setup, submission, options, shape, failure, file));
        result.stopped_by.map_or(Ok(()), Err)?;
        if options.ask && ask_about(&result.by_hand, &problem, recorder, &setup.cancel)? {
            recorder.report.runs.pop();
            return self.stress(setup, submission, &options.on_stored_cases(), editing, shape);
        }

        let is_for_time = matches!(&options.start, Start::Search(plan) if plan.goal == Goal::Slowest);
        let editing = editing.filter(|editing| editing.is_asked_for() || (catalog.preferences().fixes && !is_for_time));
        // Where several answers are right, nothing could show that an edit is.
        let failure = result.failures.first().filter(|own| own.doubt.is_none() && problem.several_answers.is_none());
        let has_goal = |cause: &Cause| cause.is_answer_right || cause.remedy.is_some();
        let failure = failure.filter(|own| own.cause.as_ref().is_none_or(has_goal));
        let (Some(editing), Some(failure)) = (editing, failure) else { return Ok(()) };
        let mut found = fix(&context, (&problem, spec), (failure, options), editing.options, recorder);
        let written = found.fix.as_ref().filter(|_| editing.write).map(|fix| write(&fix.patch)).transpose();
        found.backup = written.clone().ok().flatten();
        let may_find_more = editing.options.effort == Effort::Brief
            && found.fix.is_none()
            && found.stopped_by.is_none()
            && found.tried > 0;
        let longer = || {
            format!(
                "To search longer, and for two edits: {}",
                setup.command_line("fix", &[submission.to_owned()], shape)
            )
        };
        recorder.finish_fix(&found, may_find_more.then(longer).as_deref());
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
