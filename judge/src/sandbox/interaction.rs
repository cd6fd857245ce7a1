//! Two programs talking to each other, with the judge passing on and noting what they say.
//!
//! Because the judge stands between them, neither ever gets SIGPIPE, and the interactor hears of
//! a submission's failure only after it has had its chance to reject what was said before.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::time::{Duration, Instant};

use super::os::{NamedPipe, Sink, Source, Watched, lend, poll};
use super::{Ending, Outcome, Runner};
use crate::base::error::{Result, ResultExt};
use crate::base::text;

/// How long an interactor that has read everything may take to reject it.
const GRACE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(10);
/// A speaker is made to wait when this much of what it said is unread.
const BACKLOG: usize = 1 << 20;
/// The interactor gets far more, so that it can go on to reject a submission that never reads.
const UNREAD_REPLIES: usize = 64 << 20;

pub(crate) struct Interaction {
    pub submission: Outcome,
    pub interactor: Outcome,
    /// The interactor ended on what the submission said, not because its output ended.
    pub interactor_decided_alone: bool,
    /// The last lines: `>` from the submission, `<` to it.
    pub exchange: String,
}

/// Runs both, each with its arguments, to their ends. If the interactor decides alone and `accepts`
/// is false for it, the submission is stopped.
pub(crate) fn interact(
    (submission, submission_args): (&mut Runner, Vec<OsString>),
    (interactor, interactor_args): (&mut Runner, Vec<OsString>),
    accepts: impl Fn(&Outcome) -> bool,
) -> Result<Interaction> {
    let (mut asking, submission_out, interactor_in) = Channel::new('>', BACKLOG).context("make a pipe")?;
    let (mut replying, interactor_out, submission_in) = Channel::new('<', UNREAD_REPLIES).context("make a pipe")?;
    let named_pipe = interactor.named_pipe()?.map(|(pipe, source)| {
        replying.source = Some(source);
        pipe
    });
    interactor.start(interactor_args, lend(&interactor_in), lend(&interactor_out))?;
    submission.start(submission_args, lend(&submission_in), lend(&submission_out))?;
    drop((submission_in, submission_out, interactor_in, interactor_out));

    let mut exchange = Exchange::default();
    let (mut submitted, mut interacted): (Option<Outcome>, Option<Outcome>) = (None, None);
    let (mut decided_alone, mut cancelled, mut is_flooding) = (false, false, false);
    let mut all_read_since = None;
    let output_limit = submission.limits().output.bytes();
    loop {
        let is_over = submitted.is_some() && interacted.is_some();
        let watched = [
            submitted.is_none().then_some(submission.end()?),
            interacted.is_none().then_some(interactor.end()?),
            asking.readable(),
            replying.readable(),
            asking.writable(),
            replying.writable(),
        ];
        let [submission_ended, interactor_ended, asked, replied, ..] = poll(
            watched,
            if is_over && asking.source.is_none() && replying.source.is_none() { Duration::ZERO } else { TICK },
        )
        .context("watch an interaction")?;
        replying.pump(replied, &mut exchange);
        asking.pump(asked, &mut exchange);
        // With both ways full, each side waits for the other to read.
        is_flooding |= asking.total > output_limit || (asking.is_full() && replying.is_full());
        if (is_flooding || !(asked || replied))
            && let Some((mut submission, interactor)) = submitted.clone().zip(interacted.clone())
        {
            if is_flooding {
                submission.ending = Ending::TooMuchOutput;
            }
            let exchange = exchange.text();
            return Ok(Interaction { submission, interactor, interactor_decided_alone: decided_alone, exchange });
        }

        if submission_ended {
            submitted = Some(submission.finish()?);
            replying.close();
        }
        // All the time that it had was the interactor's chance to reject it.
        let timed_out = submitted.as_ref().is_some_and(|own| matches!(own.ending, Ending::OutOfTime | Ending::Idle));
        if interactor_ended {
            interacted = Some(interactor.finish()?);
            named_pipe.iter().for_each(NamedPipe::let_end);
            decided_alone = asking.is_open() && !timed_out;
            asking.close();
        }
        let is_rejected = decided_alone && interacted.as_ref().is_some_and(|outcome| !accepts(outcome));
        if submitted.is_none() && !cancelled && (is_rejected || is_flooding) {
            submission.stop()?;
            cancelled = true;
        }
        if replying.is_drained() {
            replying.close();
        }
        if asking.is_drained() && asking.is_open() {
            let needs_no_grace = timed_out || (!is_flooding && submitted.as_ref().is_some_and(Outcome::succeeded));
            if needs_no_grace || (asking.is_read() && all_read_since.get_or_insert_with(Instant::now).elapsed() > GRACE)
            {
                asking.close();
            }
        }
    }
}

/// One direction of the interaction.
struct Channel {
    mark: char,
    source: Option<Source>,
    sink: Option<Sink>,
    backlog: VecDeque<u8>,
    capacity: usize,
    total: u64,
}

impl Channel {
    /// Also gives the speaker's stdout and the listener's stdin.
    fn new(mark: char, capacity: usize) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let ((source, speaker), (sink, listener)) = (Source::new()?, Sink::new()?);
        let (source, sink) = (Some(source), Some(sink));
        Ok((Self { mark, source, sink, backlog: VecDeque::new(), capacity, total: 0 }, speaker, listener))
    }

    fn readable(&self) -> Option<Watched<'_>> {
        self.source.as_ref().filter(|_| !self.is_full()).map(Source::watched)
    }

    fn writable(&self) -> Option<Watched<'_>> {
        self.sink.as_ref().filter(|_| !self.backlog.is_empty()).map(Sink::watched)
    }

    fn pump(&mut self, spoken: bool, exchange: &mut Exchange) {
        if spoken && let Some(source) = &mut self.source {
            let mut piece = [0; 16 * 1024];
            match source.read(&mut piece) {
                Ok(count @ 1..) => {
                    self.total += count as u64;
                    self.backlog.extend(&piece[..count]);
                    exchange.note(self.mark, &piece[..count]);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                _ => self.source = None,
            }
        }
        let unsent = self.backlog.as_slices().0;
        let done = match &mut self.sink {
            Some(sink) if !unsent.is_empty() => sink.offer(unsent),
            _ => self.backlog.len(),
        };
        self.backlog.drain(..done);
    }

    /// The speaker has finished, and all that it said has been passed on.
    fn is_drained(&self) -> bool {
        self.source.is_none() && self.backlog.is_empty()
    }

    fn is_full(&self) -> bool {
        self.backlog.len() >= self.capacity
    }

    fn is_open(&self) -> bool {
        self.sink.is_some()
    }

    fn is_read(&self) -> bool {
        self.sink.as_ref().is_none_or(Sink::is_read)
    }

    /// The listener sees the end of its input; whatever is still said goes nowhere.
    fn close(&mut self) {
        self.sink = None;
        self.backlog.clear();
    }
}

/// The end of an interaction, line by line. A long speech is cut in the middle, so that it hides nothing before it.
#[derive(Default)]
struct Exchange {
    lines: VecDeque<Line>,
    line_is_open: bool,
    /// How many lines the latest speaker has said in a row.
    speech: usize,
    forgotten: usize,
}

struct Line {
    mark: char,
    text: Vec<u8>,
    /// How many of the same speaker's lines are left out after it.
    left_out: usize,
}

impl Exchange {
    const LINES: usize = 20;
    const WIDTH: usize = 200;
    /// So many lines are kept at each end of a speech.
    const END: usize = 4;

    fn note(&mut self, mark: char, said: &[u8]) {
        for part in said.split_inclusive(|&byte| byte == b'\n') {
            let goes_on = self.lines.back().is_some_and(|last| last.mark == mark);
            if !self.line_is_open || !goes_on {
                self.lines.push_back(Line { mark, text: Vec::new(), left_out: 0 });
                self.speech = if goes_on { self.speech + 1 } else { 1 };
                if self.speech > 2 * Self::END {
                    let middle = self.lines.len() - Self::END - 1;
                    self.lines.remove(middle);
                    self.lines[middle - 1].left_out += 1;
                }
            }
            if let Some(Line { text, .. }) = self.lines.back_mut() {
                text.extend(part.iter().take(Self::WIDTH.saturating_sub(text.len())));
            }
            self.line_is_open = !part.ends_with(b"\n");
            if self.lines.len() > Self::LINES {
                self.forgotten += self.lines.pop_front().map_or(0, |line| 1 + line.left_out);
            }
        }
    }

    fn text(&self) -> String {
        let gap = |count: usize, noun: &str| (count > 0).then(|| format!("... {}", text::count(count, noun)));
        let lines = self.lines.iter().flat_map(|Line { mark, text, left_out }| {
            [format!("{mark} {}", text::escaped(text.trim_ascii_end()))].into_iter().chain(gap(*left_out, "more line"))
        });
        gap(self.forgotten, "earlier line").into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}
