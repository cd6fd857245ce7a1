//! Getting answers out of a trusted solution, through one process if it can serve many.

use std::ffi::OsString;
use std::time::Duration;

use super::trial::share_the_machine;
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::program::Program;
use crate::run::{Ending, Limits, Reply, Runner, Server};

pub(crate) enum Answer {
    Given(Blob),
    /// It needs more time or memory than it was given.
    TooHard(String),
    Crashed(String),
}

impl Answer {
    /// For when nothing but an answer will do. `input` says which one it was asked about.
    pub(crate) fn required(self, input: &str) -> Result<Blob> {
        match self {
            Self::Given(answer) => Ok(answer),
            Self::TooHard(complaint) | Self::Crashed(complaint) => Err(Error::Jury(format!("on {input}, {complaint}"))),
        }
    }
}

pub(crate) struct Oracle {
    runner: Runner,
    server: Option<Server>,
    args: Vec<OsString>,
}

impl Oracle {
    /// The limits are a helper's, or the problem's where those are more generous.
    pub(crate) fn new(program: &Program, problem: Limits) -> Self {
        let limits = Limits {
            time: Limits::HELPER.time.max(problem.time * 5),
            memory: Limits::HELPER.memory.max(problem.memory),
            output: Limits::HELPER.output.max(problem.output),
        };
        let server = program.serving().map(|server| Server::new(server.launch(limits), limits));
        Self { runner: program.runner(limits), server, args: Vec::new() }
    }

    /// For so few inputs that starting a server would not pay.
    pub(crate) fn cold(program: &Program, problem: Limits) -> Self {
        Self { server: None, ..Self::new(program, problem) }
    }

    /// Further arguments for the cold runs from now on.
    pub(crate) fn set_args(&mut self, args: Vec<OsString>) {
        self.args = args;
    }

    pub(crate) fn answer(&mut self, input: &Blob) -> Result<Answer> {
        self.answer_within(input, self.runner.limits().time)
    }

    pub(crate) fn answer_within(&mut self, input: &Blob, patience: Duration) -> Result<Answer> {
        let _share = share_the_machine();
        let generous = self.runner.limits().time;
        if let Some(server) = &mut self.server {
            match server.ask(input, Limits { time: patience, ..Limits::HELPER }.wall())? {
                Reply::Answer(answer) => return Ok(Answer::Given(answer)),
                // A run of its own tells what is wrong, with its stderr.
                Reply::Failure => {}
                Reply::Late | Reply::Gone => self.server = None,
            }
        }
        self.runner.set_time(patience);
        let outcome = self.runner.run(self.args.clone(), input);
        self.runner.set_time(generous);
        let outcome = outcome?;
        let complaint = || outcome.complaint(&format!("the reference {}", self.runner.name()));
        Ok(match outcome.ending {
            Ending::Exited(0) => Answer::Given(outcome.output),
            Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory => Answer::TooHard(complaint()),
            _ => Answer::Crashed(complaint()),
        })
    }
}
