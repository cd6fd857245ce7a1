//! Watching a running program: holding it to its limits, and measuring it when it ends.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::sys::{self, Child};
use super::system::Jail;
use super::wire::{Response, RunKind};
use super::{Ending, Limits, MOST_TASKS, Usage};
use crate::base::units::ByteSize;

/// How often a run's use of time and memory is looked at.
const TICK: Duration = Duration::from_millis(5);
/// The same for a server, where nothing is measured and only a runaway has to be stopped.
const SERVER_TICK: Duration = Duration::from_millis(40);

/// How often a run is asked how long it has waited for a core. A process that has ended can no longer tell.
const QUEUE_TICK: Duration = Duration::from_millis(500);

/// What a run's processes are using at one moment.
#[derive(Default)]
pub(super) struct Sample {
    pub cpu: Duration,
    pub memory: ByteSize,
    pub tasks: u64,
}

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
        while ready([stderr.fd()], Duration::ZERO)? == [true] {
            stderr.read();
        }
        let usage = Usage { cpu: reaped.cpu.max(peak.cpu), wall, memory: reaped.memory.max(peak.memory) };
        let ending = match stopped? {
            // Where nothing can be sampled, the wall limit also ends runs that are far from idle.
            None | Some(Ending::Idle) if usage.memory > self.limits.memory => Ending::OutOfMemory,
            None | Some(Ending::Idle) if usage.cpu > self.limits.time => Ending::OutOfTime,
            Some(reason) => reason,
            None if reaped.ending == Ending::Signalled(libc::SIGXFSZ) => Ending::TooMuchOutput,
            None => reaped.ending,
        };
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
        let tick = if self.kind == RunKind::Serving { SERVER_TICK } else { TICK };
        let (mut next_look, mut next_queue_look, mut queued) = (tick, QUEUE_TICK, Duration::ZERO);
        loop {
            let exit = child.exit.as_ref().map(AsFd::as_fd);
            let timeout = if exit.is_some() { next_look.saturating_sub(started.elapsed()) } else { TICK / 10 };
            let watched = [exit, stderr.fd(), self.socket.map(AsFd::as_fd), self.cancel_fd.map(AsFd::as_fd)];
            let [exited, spoke, cancelled, interrupted] = ready(watched, timeout)?;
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
            let reason = if now.tasks > MOST_TASKS {
                Ending::TooManyTasks
            } else if printed > self.limits.output.bytes() {
                Ending::TooMuchOutput
            } else if now.memory > self.limits.memory {
                Ending::OutOfMemory
            } else if now.cpu >= self.limits.cutoff() {
                Ending::OutOfTime
            } else if self.kind != RunKind::Live && wall > self.limits.wall() + queued {
                Ending::Idle
            } else {
                continue;
            };
            return Ok(Some(reason));
        }
    }
}

/// Waits until one of the descriptors can be read, and says which can.
pub(super) fn ready<const N: usize>(fds: [Option<BorrowedFd<'_>>; N], timeout: Duration) -> io::Result<[bool; N]> {
    poll(fds.map(|fd| fd.map(|fd| (fd, PollFlags::IN))), timeout)
}

/// Waits until one of the descriptors can be used as its flag says, or has been closed.
pub(super) fn poll<const N: usize>(
    fds: [Option<(BorrowedFd<'_>, PollFlags)>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut polled: Vec<PollFd<'_>> =
        fds.iter().flatten().map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
    let mut events = polled.iter().map(|fd| !fd.revents().is_empty());
    Ok(fds.map(|fd| fd.is_some() && events.next() == Some(true)))
}

/// A stream of any length, of which the beginning and the end are kept.
pub(super) struct Clipped {
    pipe: Option<PipeReader>,
    kept: Vec<u8>,
    clipped: bool,
    /// Where all of it goes, and for how many more bytes there is room.
    copy: Option<(File, u64)>,
}

impl Clipped {
    /// This much of each end.
    const END: usize = 8 * 1024;

    pub(super) fn new(pipe: PipeReader, copy: Option<(File, u64)>) -> Self {
        Self { pipe: Some(pipe), kept: Vec::new(), clipped: false, copy }
    }

    fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    fn read(&mut self) {
        let mut piece = [0; 2 * Self::END];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut piece)) {
            Some(Ok(count @ 1..)) => {
                self.kept.extend_from_slice(&piece[..count]);
                if let Some((copy, room)) = &mut self.copy {
                    let fits = (count as u64).min(*room);
                    *room = copy.write_all(&piece[..fits as usize]).map_or(0, |()| *room - fits);
                }
            }
            _ => self.pipe = None,
        }
        if self.kept.len() > 2 * Self::END {
            self.kept.drain(Self::END..self.kept.len() - Self::END);
            self.clipped = true;
        }
    }

    fn into_bytes(mut self) -> Vec<u8> {
        if self.clipped {
            self.kept.splice(Self::END..Self::END, *b"\n...\n");
        }
        self.kept
    }
}
