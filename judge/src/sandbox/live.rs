//! A run that a person takes part in: it gets each line as it is typed, and its output shows at once.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::time::Duration;

use super::os::{self, Sink, Source, Watched, lend, poll};
use super::{Ending, Outcome, RunKind, Runner};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::text;

const PIECE: usize = 16 * 1024;

/// The end of stderr is kept, to tell why a run crashed.
const STDERR_KEPT: usize = 256 * 1024;

/// The person's own streams.
pub(crate) struct Console<'a> {
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

impl Runner {
    /// Runs the program with no wall limit. Also returns what was typed.
    pub(crate) fn run_live(&mut self, args: Vec<OsString>, console: Console<'_>) -> Result<(Blob, Outcome)> {
        let source = || Source::new().context("make a pipe");
        let ((output, stdout), (errors, stderr)) = (source()?, source()?);
        let ((feed, stdin), mut keyboard) =
            (Sink::new().context("make a pipe")?, Source::keyboard().context("read stdin")?);
        self.start_as(RunKind::Live, args, &[lend(&stdin), lend(&stdout), lend(&stderr)])?;
        drop((stdin, stdout, stderr));

        let (mut output, mut errors) = (Echo::new(output, console.stdout), Echo::new(errors, console.stderr));
        let (mut typed, mut fed, mut feed) = (Vec::new(), 0, Some(feed));
        let most = self.limits().output.bytes();
        while output.kept.len() as u64 <= most {
            let is_fed = fed == typed.len();
            let watched = [
                Some(self.end()?),
                output.readable(),
                errors.readable(),
                feed.as_ref().map(|feed| if is_fed { keyboard.watched() } else { feed.watched() }),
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
                if output.has_more() || errors.has_more() {
                    continue;
                }
                break;
            } else if can_feed && is_fed {
                let mut piece = [0; PIECE];
                match keyboard.read(&mut piece) {
                    Ok(count @ 1..) => typed.extend(&piece[..count]),
                    _ => feed = None,
                }
            } else if let Some(feed) = feed.as_mut().filter(|_| can_feed) {
                fed += feed.offer(&typed[fed..]);
            }
        }
        let is_too_much = output.kept.len() as u64 > most;
        let plain = |bytes: Vec<u8>| os::printed(bytes.into()).context("read an output");
        let (typed, output, whole_stderr) = (plain(typed)?, plain(output.kept)?, plain(errors.kept)?);
        let stderr = text::escaped(&whole_stderr.to_vec().context("read stderr")?);
        self.stop()?;
        let outcome = self.finish()?;
        let ending = if is_too_much { Ending::TooMuchOutput } else { outcome.ending };
        Ok((typed, Outcome { ending, output, stderr, whole_stderr, ..outcome }))
    }
}

/// One of the program's streams, which is shown and kept.
struct Echo<'a> {
    source: Option<Source>,
    screen: &'a mut dyn Write,
    kept: Vec<u8>,
}

impl<'a> Echo<'a> {
    fn new(source: Source, screen: &'a mut dyn Write) -> Self {
        Self { source: Some(source), screen, kept: Vec::new() }
    }

    fn readable(&self) -> Option<Watched<'_>> {
        self.source.as_ref().map(Source::watched)
    }

    /// The last of an ended program's output may still be on its way.
    fn has_more(&self) -> bool {
        self.source.is_some() && poll([self.readable()], Duration::from_millis(100)).is_ok_and(|[is_ready]| is_ready)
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
