//! Watching a running program: holding it to its limits, and measuring it when it ends.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::sys::{self, Child};
use super::system::Jail;
use super::{Ending, Limits, Response, RunKind, Usage, poll};
use crate::sandbox::clipped::Clipped;
use crate::sandbox::limits::Sample;

/// How often a run is asked whether it has ended, where the system does not say so.
const EXIT_TICK: Duration = Duration::from_micros(500);

/// How often a run is asked how long it has waited for a core. A process that has ended can no longer tell.
const QUEUE_TICK: Duration = Duration::from_millis(500);

pub(super) struct Monitor<'a> {
    pub limits: Limits,
    /// Readable when the judge stops the run, or dies.
    pub socket: Option<&'a UnixStream>,
    /// Readable when the whole operation is cancelled.
    pub cancel_fd: Option<&'a OwnedFd>,
    pub kind: RunKind,
}

impl Monitor<'_> {
    pub(super) fn until_the_end(
        &self,
        jail: &Jail,
        child: &Child,
        started: Instant,
        mut stderr: Clipped,
        output: Option<&File>,
    ) -> io::Result<Response> {
        let mut peak = Sample::default();
        let stopped = self.wait(jail, child, started, &mut stderr, output, &mut peak);
        let wall = started.elapsed();
        let reaped = jail.end(child)?;
        while poll([stderr.watched()], Duration::ZERO)? == [true] {
            stderr.read();
        }
        let usage = Usage { cpu: reaped.cpu.max(peak.cpu), wall, memory: reaped.memory.max(peak.memory) };
        let own = if reaped.ending == Ending::Signalled(libc::SIGXFSZ) { Ending::TooMuchOutput } else { reaped.ending };
        let ending = self.limits.ending(stopped?, own, usage);
        Ok(Response::Ran { ending, usage, stderr: stderr.into_bytes() })
    }

    /// Waits until the program exits, or returns the reason to stop it.
    fn wait(
        &self,
        jail: &Jail,
        child: &Child,
        started: Instant,
        stderr: &mut Clipped,
        output: Option<&File>,
        peak: &mut Sample,
    ) -> io::Result<Option<Ending>> {
        let tick = self.kind.tick();
        let (mut next_look, mut next_queue_look, mut queued) = (tick, QUEUE_TICK, Duration::ZERO);
        loop {
            let exit = child.exit.as_ref().map(AsFd::as_fd);
            let timeout = if exit.is_some() { next_look.saturating_sub(started.elapsed()) } else { EXIT_TICK };
            let [end, socket, cancel] = [exit, self.socket.map(AsFd::as_fd), self.cancel_fd.map(AsFd::as_fd)]
                .map(|fd| fd.map(|fd| (fd, PollFlags::IN)));
            let [exited, spoke, cancelled, interrupted] = poll([end, stderr.watched(), socket, cancel], timeout)?;
            if exited || (exit.is_none() && sys::has_exited(child.pid)?) {
                return Ok(None);
            }
            if cancelled || interrupted {
                return Ok(Some(Ending::Cancelled));
            }
            if spoke {
                stderr.read();
            }
            let wall = started.elapsed();
            if wall < next_look {
                continue;
            }
            next_look = wall + tick;
            let now = jail.sample(child);
            (peak.cpu, peak.memory) = (peak.cpu.max(now.cpu), peak.memory.max(now.memory));
            if wall > next_queue_look.min(self.limits.wall() + queued) {
                (next_queue_look, queued) = (wall + QUEUE_TICK, queued.max(jail.time_queued(child)));
            }
            let printed = output.and_then(|file| file.metadata().ok()).map_or(0, |meta| meta.len());
            if let Some(reason) = self.limits.broken_by(now, printed, wall.saturating_sub(queued), self.kind) {
                return Ok(Some(reason));
            }
        }
    }
}
