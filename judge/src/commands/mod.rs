//! The commands: short drivers that put the lower layers to work and emit events.

pub(crate) mod about;
mod evidence;
pub(crate) mod generate;
pub(crate) mod init;
mod inputs;
pub(crate) mod listen;
mod mistakes;
mod package;
pub(crate) mod report;
pub(crate) mod review;
mod search;
pub(crate) mod stress;
mod suite;
pub(crate) mod test;
pub(crate) mod verify;
pub(crate) mod watch;

use std::path::Path;

use crate::base::error::Result;
use crate::base::text::shell_word;
use crate::problem::{Catalog, Problem, Selection};
use crate::program::{self, Program, Workshop};
use crate::report::{Check, CheckResult, Event, Reporter};
use crate::run::{Containment, stack_shortfall};

pub(crate) use self::suite::Pick;

/// What every command that runs programs is told.
#[derive(Clone, Debug)]
pub(crate) struct Common {
    pub selection: Selection,
    pub building: program::Options,
    pub jobs: usize,
    /// The flags that describe the problem, as typed, for the commands that reports suggest.
    pub flags: Vec<String>,
}

/// What a command works with.
struct Session<'a> {
    catalog: Catalog,
    workshop: Workshop,
    common: &'a Common,
}

impl<'a> Session<'a> {
    /// `near` is a path whose judge.toml counts if the current folder has none.
    fn open(common: &'a Common, near: Option<&Path>) -> Result<Self> {
        let catalog = Catalog::open(common.selection.clone(), near)?;
        Ok(Self { workshop: Workshop::new(catalog.languages(), common.building), catalog, common })
    }

    fn jobs(&self) -> usize {
        self.common.jobs
    }

    /// The problem's reference, if it has one that turns inputs into answers.
    fn reference(&self, problem: &Problem) -> Result<Option<Program>> {
        let recipe = problem.reference.as_ref().filter(|_| problem.interactor.is_none());
        recipe.map(|recipe| self.workshop.reference(recipe, &problem.files)?.needed("reference", recipe)).transpose()
    }

    /// A command line about the same problem as this one.
    fn command_line(&self, before: &[&str], after: &[&str]) -> String {
        let flags = self.common.flags.iter().map(String::as_str);
        let words = ["judge"].iter().chain(before).copied().chain(flags).chain(after.iter().copied());
        words.map(shell_word).collect::<Vec<_>>().join(" ")
    }

    /// Says where this system falls short of what submissions are meant to run under.
    fn warn_about_host(&self, problem: &Problem, reporter: &mut Reporter) {
        if let Some(warning) = Containment::available().warning().filter(|_| self.common.building.sandbox) {
            reporter.warn(warning);
        }
        if let Some(most) = stack_shortfall(problem.limits.of(None).memory) {
            reporter.warn(format!("this system caps the stack at {most}, below the memory limit, so deep recursion may crash (see `ulimit -Hs`)"));
        }
    }
}

fn announce(problem: &Problem, work: String, reporter: &mut Reporter) {
    reporter.emit(Event::Problem { name: problem.name.clone(), origin: problem.origin.clone(), work });
}

/// Something that was looked into: what to say if it holds, and the faults if it does not.
struct Finding<'a> {
    name: &'a str,
    if_sound: String,
    if_not: String,
    faults: Vec<String>,
}

impl Finding<'_> {
    /// `severity` is what any fault makes of it.
    fn report(self, problem: &Problem, severity: CheckResult, reporter: &mut Reporter) {
        let (result, summary) =
            if self.faults.is_empty() { (CheckResult::Passed, self.if_sound) } else { (severity, self.if_not) };
        reporter.emit(Event::Check(Check {
            problem: problem.name.clone(),
            name: self.name.to_owned(),
            result,
            summary,
            details: self.faults,
        }));
    }
}
