//! A server that runs a program's small inputs in one process, for as long as that pays.

use std::time::{Duration, Instant};

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::Program;
use crate::build::context::Context;
use crate::sandbox::{Limits, Reply, Server};

/// On larger inputs, time and memory may be at stake, and only a cold run measures those.
const LARGEST_INPUT: u64 = 64 * 1024;

const TIME_TO_START: Duration = Duration::from_secs(1);

/// One that keeps dying before it has served this many inputs is not worth starting.
const WORTH_STARTING: u64 = 8;

/// The programs of a search as servers, where they can run that way.
#[derive(Clone, Default)]
pub(crate) struct WarmPrograms {
    pub submission: Option<Program>,
    pub reference: Option<Program>,
}

impl WarmPrograms {
    pub(crate) fn of(
        submission: &Program,
        reference: Option<&Program>,
        server: impl Fn(&Program) -> Result<Option<Program>>,
    ) -> Result<Self> {
        // A reference that can serve many inputs by itself does so anyway.
        let reference = reference.filter(|reference| reference.serving().is_none());
        Ok(Self { submission: server(submission)?, reference: reference.map_or(Ok(None), server)? })
    }
}

pub(super) struct WarmRunner {
    server: Option<Server>,
    served: u64,
    deaths: u64,
}

impl WarmRunner {
    pub(super) fn new(context: &Context, program: Option<&Program>, limits: Limits, core: Option<usize>) -> Self {
        Self { server: program.map(|program| context.server(&program.on_core(core), limits)), served: 0, deaths: 0 }
    }

    /// Whether it was started, and answered nothing.
    pub(super) fn never_worked(&self) -> bool {
        self.server.is_none() && self.deaths > 0 && self.served == 0
    }

    /// The trace that came with the latest reply.
    pub(super) fn trace(&self) -> &[u8] {
        self.server.as_ref().map_or(&[], |server| &server.artifact)
    }

    /// `None` if this input is not for it, or came so near a limit that only a cold run can tell.
    pub(super) fn ask(&mut self, input: &Blob, timeout: Duration) -> Result<Option<Reply>> {
        let Some(server) = self.server.as_mut().filter(|_| input.len() <= LARGEST_INPUT) else { return Ok(None) };
        let started = (!server.is_running()).then(Instant::now);
        let reply = server.ask(input, if started.is_some() { timeout + TIME_TO_START } else { timeout })?;
        let may_be_slow = matches!(reply, Reply::Answer(_)) && started.is_some_and(|at| at.elapsed() > timeout);
        let may_be_large = server.is_near_memory_limit();
        if may_be_large {
            // Its peak would stand for every later run.
            server.end()?;
            self.deaths += 1;
        }
        match reply {
            Reply::Answer(_) | Reply::Failure => self.served += 1,
            // A brute force is too slow for many inputs, and is no worse a server for that.
            Reply::TimedOut if self.served > 0 => {}
            Reply::TimedOut | Reply::Died => self.deaths += 1,
        }
        if self.deaths >= 2 && self.served < (self.deaths - 1) * WORTH_STARTING {
            self.server = None;
        }
        Ok(Some(reply).filter(|_| !may_be_slow && !may_be_large))
    }
}
