//! `judge verify`: is a problem sound, and how strong are its tests?

mod cases;
mod exhibits;
mod rules;
mod strength;
mod submissions;

use std::path::PathBuf;

use super::suite::{Pick, Suite};
use super::{Common, Finding, Session, announce, package};
use crate::base::error::{Result, refuse};
use crate::base::text::count;
use crate::check::Jury;
use crate::program::Program;
use crate::report::{CheckResult, Reporter};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub folder: Option<PathBuf>,
    pub strengthen: bool,
}

/// One problem under examination.
struct Audit<'a> {
    session: &'a Session<'a>,
    jury: &'a Jury<'a>,
    suite: Suite,
    reference: Option<Program>,
}

impl Audit<'_> {
    fn report(&self, finding: Finding<'_>, severity: CheckResult, reporter: &mut Reporter) {
        finding.report(self.jury.problem, severity, reporter);
    }

    /// Says that a check could not be made, and what it lacks.
    fn skip(&self, name: &str, reason: &str, reporter: &mut Reporter) {
        let finding =
            Finding { name, if_sound: String::new(), if_not: "not checked".into(), faults: vec![reason.to_owned()] };
        self.report(finding, CheckResult::Warning, reporter);
    }
}

pub(crate) fn run(common: &Common, options: &Options, reporter: &mut Reporter) -> Result<()> {
    let mut common = common.clone();
    let own_config = options.folder.as_ref().map(|folder| folder.join("judge.toml")).filter(|path| path.exists());
    common.selection.config = common.selection.config.or(own_config);
    let session = Session::open(&common, options.folder.as_deref())?;
    let problems = match &options.folder {
        Some(folder) => session.catalog.problems_in(folder)?,
        None => session.catalog.problems()?,
    };
    if let Some(problem) = problems.iter().find(|problem| options.strengthen && problem.package.is_some()) {
        refuse!(
            "{} is a Kattis package, which the judge never changes; `judge stress --save` finds cases to add",
            problem.name
        );
    }
    for problem in problems {
        let suite = Pick::default().suite(problem.some_cases()?);
        let problem = &package::prepared(&session, problem, reporter)?;
        announce(problem, count(suite.cases.len(), "case"), reporter);
        session.warn_about_host(problem, reporter);
        reporter.progress("building");
        let jury = Jury::seat(problem, &session.workshop, session.jobs())?;
        // A package's reference is one of its accepted submissions, and is judged with those.
        let reference = if problem.package.is_some() { None } else { session.reference(problem)? };
        let has_examples = !problem.examples(session.workshop.languages())?.is_empty();
        if reference.is_none() && !has_examples && problem.spec.is_none() && problem.validators.is_empty() {
            refuse!(
                "there is nothing to verify {} with: it has no reference, no submissions/, no input.spec and no validator",
                problem.name
            );
        }
        let audit = Audit { session: &session, jury: &jury, suite, reference };
        audit.check_inputs(reporter)?;
        audit.check_answers(reporter)?;
        audit.check_checker(reporter)?;
        audit.check_exhibits(reporter)?;
        let wrong = audit.check_submissions(options.strengthen, reporter)?;
        audit.check_strength(wrong, options.strengthen, reporter)?;
    }
    Ok(())
}
