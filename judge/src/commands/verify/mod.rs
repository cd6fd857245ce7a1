//! `judge verify`: is a problem sound, and how strong are its tests?

mod cases;
mod strength;
mod submissions;

use std::path::PathBuf;

use super::suite::{Pick, Suite};
use super::{Common, Finding, Session, announce};
use crate::base::error::Result;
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
    for problem in &problems {
        let suite = Pick::default().suite(problem.some_cases()?);
        announce(problem, count(suite.cases.len(), "case"), reporter);
        session.warn_about_host(problem, reporter);
        reporter.progress("building");
        let jury = Jury::seat(problem, &session.workshop, session.jobs())?;
        let audit = Audit { session: &session, jury: &jury, suite, reference: session.reference(problem)? };
        audit.check_inputs(reporter)?;
        audit.check_answers(reporter)?;
        audit.check_checker(reporter)?;
        let wrong = audit.check_submissions(options.strengthen, reporter)?;
        audit.check_strength(wrong, options.strengthen, reporter)?;
    }
    Ok(())
}
