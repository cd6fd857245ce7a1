//! A server that runs a program's small inputs in its place, for as long as that pays.

use std::time::Duration;

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::program::Program;
use crate::run::{Limits, Reply, Server};

/// On larger inputs, time and memory may be at stake, and only a cold run measures those.
const LARGEST_INPUT: u64 = 4096;

const TIME_TO_START: Duration = Duration::from_secs(1);

/// One that keeps dying before it has served this many inputs is not worth starting.
const WORTH_STARTING: u64 = 8;

pub(super) struct StandIn {
    server: Option<Server>,
    served: u64,
    deaths: u64,
}

impl StandIn {
    pub(super) fn new(program: Option<&Program>, limits: Limits) -> Self {
        Self { server: program.map(|program| Server::new(program.launch(limits), limits)), served: 0, deaths: 0 }
    }

    /// `None` if this input is not for it.
    pub(super) fn ask(&mut self, input: &Blob, patience: Duration) -> Result<Option<Reply>> {
        let Some(server) = self.server.as_mut().filter(|_| input.len() <= LARGEST_INPUT) else { return Ok(None) };
        let reply = server.ask(input, if server.is_running() { patience } else { patience + TIME_TO_START })?;
        match reply {
            Reply::Answer(_) | Reply::Failure => self.served += 1,
            Reply::Late | Reply::Gone => self.deaths += 1,
        }
        if self.deaths >= 2 && self.served < (self.deaths - 1) * WORTH_STARTING {
            self.server = None;
        }
        Ok(Some(reply))
    }
}
