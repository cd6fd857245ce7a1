//! Getting answers out of a trusted solution, through one process if it can serve many.

use std::ffi::OsString;
use std::time::Duration;

use super::ProblemTools;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::context::Context;
use crate::build::{Program, Role};
use crate::model::{HelperFailure, HelperFault, Occasion, Problem};
use crate::sandbox::{Ending, Limits, Reply, Runner, Server};

pub(crate) enum Answer {
    Given(Blob),
    /// It needs more time or memory than it was given.
    TooHard(HelperFailure),
    Crashed(HelperFailure),
}

impl Answer {
    /// The clause of the description that rules out the input for this, if one does.
    pub(crate) fn discarded_by(&self, problem: &Problem) -> Option<String> {
        let description = problem.description.as_ref().filter(|description| description.has_discards())?;
        let clause = match self {
            Self::Given(answer) => description.discards_answer(&String::from_utf8_lossy(&answer.to_vec().ok()?)),
            Self::Crashed(HelperFailure { fault: HelperFault::Ended(failure), .. }) => {
                description.discards_failed_assertion().filter(|_| failure.stderr.to_lowercase().contains("assertion"))
            }
            Self::Crashed(_) | Self::TooHard(_) => None,
        };
        clause.map(str::to_owned)
    }

    /// For when nothing but an answer will do.
    pub(crate) fn required(self, case: &str) -> Result<Blob> {
        match self {
            Self::Given(answer) => Ok(answer),
            Self::TooHard(failure) | Self::Crashed(failure) => Err(failure.on(Occasion::Case(case.to_owned()))),
        }
    }
}

/// One thread's way to the answers.
pub(crate) struct ReferenceRunner<'a> {
    context: &'a Context,
    runner: Runner,
    server: Option<Server>,
    args: Vec<OsString>,
}

impl<'a> ReferenceRunner<'a> {
    /// The limits are a helper's, or the problem's where those are more generous.
    pub(crate) fn new(tools: &ProblemTools<'a>, program: &Program) -> Self {
        let (context, problem) = (tools.context, tools.limits_for(program));
        let limits = Limits {
            time: Limits::HELPER.time.max(problem.time * 5),
            memory: Limits::HELPER.memory.max(problem.memory),
            output: Limits::HELPER.output.max(problem.output),
        };
        let server = program.serving().map(|server| context.server(&server, limits));
        Self { context, runner: context.runner(program, limits), server, args: Vec::new() }
    }

    /// For so few inputs that starting a server would not pay.
    pub(crate) fn cold(tools: &ProblemTools<'a>, program: &Program) -> Self {
        Self { server: None, ..Self::new(tools, program) }
    }

    /// Further arguments for the cold runs from now on.
    pub(crate) fn set_args(&mut self, args: Vec<OsString>) {
        self.args = args;
    }

    pub(crate) fn answer(&mut self, input: &Blob) -> Result<Answer> {
        self.answer_within(input, self.runner.limits().time)
    }

    pub(crate) fn answer_within(&mut self, input: &Blob, timeout: Duration) -> Result<Answer> {
        let _share = self.context.share_machine();
        let generous = self.runner.limits().time;
        if let Some(server) = &mut self.server {
            match server.ask(input, Limits { time: timeout, ..Limits::HELPER }.wall())? {
                Reply::Answer(answer) => return Ok(Answer::Given(answer)),
                // A run of its own tells what is wrong, with its stderr.
                Reply::Failure => {}
                Reply::TimedOut | Reply::Died => self.server = None,
            }
        }
        self.runner.set_time(timeout);
        let outcome = self.runner.run(self.args.clone(), input);
        self.runner.set_time(generous);
        let outcome = outcome?;
        let failure = || HelperFailure::new(Role::Reference, self.runner.name(), HelperFault::Ended(outcome.failure()));
        Ok(match outcome.ending {
            Ending::Exited(0) => Answer::Given(outcome.output),
            Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory => Answer::TooHard(failure()),
            _ => Answer::Crashed(failure()),
        })
    }
}
