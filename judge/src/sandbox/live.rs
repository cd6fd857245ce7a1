//! A run that a person takes part in: it gets each line as it is typed, and its output shows at once.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::PollFlags;

use super::monitor::poll;
use super::wire::{Request, RunKind};
use super::{Ending, Outcome, Runner};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::text;

const PIECE: usize = 16 * 1024;

/// The end of stderr is kept, to tell why a run crashed.
const STDERR_KEPT: usize = 256 * 1024;

/// The person's own streams.
pub(crate) struct Console<'a> {
    pub keyboard: &'a std::io::Stdin,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

impl Runner {
    /// Runs the program with no wall limit. Also returns what was typed.
    pub(crate) fn run_live(&mut self, args: Vec<OsString>, console: Console<'_>) -> Result<(Blob, Outcome)> {
        let pipe = || io::pipe().context("make a pipe");
        let ((stdin, feed), (output, stdout), (errors, stderr)) = (pipe()?, pipe()?, pipe()?);
        rustix::io::ioctl_fionbio(&feed, true).context("make a pipe")?;
        let request = Request::Run { args, time: self.limits().time, kind: RunKind::Live };
        self.send(&request, &[stdin.as_fd(), stdout.as_fd(), stderr.as_fd()])?;
        drop((stdout, stderr));

        let (mut output, mut errors) = (Echo::new(output, console.stdout), Echo::new(errors, console.stderr));
        let (mut typed, mut fed, mut feed) = (Vec::new(), 0, Some(feed));
        let most = self.limits().output.bytes();
        while output.kept.len() as u64 <= most {
            let is_fed = fed == typed.len();
            let watched = [
                Some((self.end()?, PollFlags::IN)),
                output.readable(),
                errors.readable(),
                feed.as_ref().map(|feed| {
                    if is_fed { (console.keyboard.as_fd(), PollFlags::IN) } else { (feed.as_fd(), PollFlags::OUT) }
                }),
            ];
            let [has_ended, has_output, has_errors, can_feed] =
                poll(watched, Duration::from_secs(1)).context("watch a run")?;
            // Stdout is buffered and stderr is not, so where both have something, stderr's came first.
            if has_errors {
                errors.pass_on();
                errors.kept.drain(..errors.kept.len().saturating_sub(STDERR_KEPT));
            } else if has_output {
                output.pass_on();
            } else if has_ended {
                break;
            } else if can_feed && is_fed {
                let mut piece = [0; PIECE];
                match rustix::io::read(console.keyboard, &mut piece) {
                    Ok(count @ 1..) => typed.extend(&piece[..count]),
                    _ => feed = None,
                }
            } else if let Some(feed) = feed.as_mut().filter(|_| can_feed) {
                fed += feed.write(&typed[fed..]).unwrap_or(0);
            }
        }
        let stderr = text::escaped(&errors.kept);
        let (output, whole_stderr) = (Blob::from(output.kept), errors.kept.into());
        self.stop()?;
        let outcome = self.finish()?;
        let ending = if output.len() > most { Ending::TooMuchOutput } else { outcome.ending };
        Ok((typed.into(), Outcome { ending, output, stderr, whole_stderr, ..outcome }))
    }
}

/// One of the program's streams, which is shown and kept.
struct Echo<'a> {
    source: Option<PipeReader>,
    screen: &'a mut dyn Write,
    kept: Vec<u8>,
}

impl<'a> Echo<'a> {
    fn new(source: PipeReader, screen: &'a mut dyn Write) -> Self {
        Self { source: Some(source), screen, kept: Vec::new() }
    }

    fn readable(&self) -> Option<(BorrowedFd<'_>, PollFlags)> {
        self.source.as_ref().map(|source| (source.as_fd(), PollFlags::IN))
    }

    /// A reader who has left changes nothing for the program.
    fn pass_on(&mut self) {
        let mut piece = [0; PIECE];
        match self.source.as_mut().map(|source| source.read(&mut piece)) {
            Some(Ok(count @ 1..)) => {
                self.kept.extend(&piece[..count]);
                let _ = self.screen.write_all(&piece[..count]).and_then(|()| self.screen.flush());
            }
            _ => self.source = None,
        }
    }
}
