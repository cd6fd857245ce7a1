//! `judge stress`, `judge fix` and `judge shrink`.

use gavel_judge::fix::{Effort, FixOptions, fix, write};
use gavel_judge::search::Goal;
use std::ffi::{OsStr, OsString};

use gavel_judge::Result;
use gavel_judge::base::glob::Glob;
use gavel_judge::build::ProgramSpec;
use gavel_judge::stress::{FailureReport, Start, StressOptions, stress};

use super::Common;
use crate::report::Reporter;

/// What is to follow a counterexample.
#[derive(Clone, Copy)]
pub(crate) struct Editing {
    pub options: FixOptions,
    pub write: bool,
}

impl Editing {
    /// Whether the user asked for it, and so it is done whatever the preferences say.
    fn is_asked_for(self) -> bool {
        self.write || self.options.time.is_some() || self.options.effort == Effort::Thorough
    }
}

/// `shape` are the flags that say how inputs are generated, as typed.
pub(crate) fn run(
    common: &Common,
    submission: &OsStr,
    (options, editing): (&StressOptions, Option<Editing>),
    shape: &[OsString],
    reporter: &mut Reporter,
) -> Result<()> {
    let spec = ProgramSpec::typed(submission)?;
    let (catalog, context) = common.open(spec.path())?;
    let mut problem = catalog.problem_for(spec.path())?;
    let result = stress(&context, &mut problem, spec.clone(), options, reporter)?;
    reporter.finish_search(&result, |failure, edition, file| {
        let is_typed = shape.iter().any(|word| word.as_encoded_bytes().starts_with(b"--edition"));
        let edition = edition.filter(|_| !is_typed).map(|number| ["--edition".into(), number.to_string().into()]);
        let shape: Vec<OsString> = shape.iter().cloned().chain(edition.into_iter().flatten()).collect();
        replay(common, submission, options, &shape, failure, file)
    });
    result.stopped_by.map_or(Ok(()), Err)?;

    let is_for_time = matches!(&options.start, Start::Search(plan) if plan.goal == Goal::Slowest);
    let editing = editing.filter(|editing| editing.is_asked_for() || (catalog.preferences().fixes && !is_for_time));
    // Where several answers are right, nothing could show that an edit is.
    let failure = result.failures.first().filter(|own| own.doubt.is_none() && problem.several_answers.is_none());
    let (Some(editing), Some(failure)) = (editing, failure) else { return Ok(()) };
    let mut found = fix(&context, (&problem, spec), (failure, options), editing.options, reporter);
    let written = found.fix.as_ref().filter(|_| editing.write).map(|fix| write(&fix.patch)).transpose();
    found.backup = written.clone().ok().flatten();
    let may_find_more =
        editing.options.effort == Effort::Brief && found.fix.is_none() && found.stopped_by.is_none() && found.tried > 0;
    let longer = || {
        format!("To search longer, and for two edits: {}", common.command_line("fix", &[submission.to_owned()], shape))
    };
    reporter.finish_fix(&found, may_find_more.then(longer).as_deref());
    written.map(drop)
}

/// The command that leads to the same counterexample. `file` holds one that no seed or case leads to;
/// if that could not be written, there is no such command.
fn replay(
    common: &Common,
    submission: &OsStr,
    options: &StressOptions,
    shape: &[OsString],
    failure: &FailureReport,
    file: Option<&str>,
) -> String {
    let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
    let mut arguments = vec![submission.to_owned()];
    let (command, mut flags) = match (&options.start, failure.counterexample.index) {
        _ if file.is_some() => {
            arguments.extend(file.map(Into::into));
            ("shrink", Vec::new())
        }
        (Start::File(path), _) => {
            arguments.push(path.into());
            ("shrink", Vec::new())
        }
        (Start::Search(plan), Some(index)) => (
            "stress",
            [shape, &words(&["--seed", &plan.budget.seed.to_string(), "--index", &index.to_string()])].concat(),
        ),
        (Start::Search(_), None) => {
            let Some(pattern) = failure.case.as_deref().map(Glob::escape) else { return String::new() };
            // A word that starts with a dash would be taken for a flag.
            let pattern = pattern.strip_prefix('-').map_or(pattern.clone(), |rest| format!("[-]{rest}"));
            ("stress", [shape, &words(&["--filter", &pattern, "--count", "1"])].concat())
        }
    };
    flags.extend(options.reference_up_to.iter().flat_map(|limit| words(&["--reference-up-to", limit])));
    let is_unshrunk = !options.shrink || matches!(&options.start, Start::Search(plan) if plan.goal == Goal::Slowest);
    flags.extend((is_unshrunk || file.is_some()).then(|| "--no-shrink".into()));
    common.command_line(command, &arguments, &flags)
}
