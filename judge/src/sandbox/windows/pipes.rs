//! The judge's ends of a program's streams. Windows cannot wait for a pipe, so each has a thread and a bell.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsHandle, BorrowedHandle, OwnedHandle};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::base::parallel::lock;
use crate::platform::{Bell, wait_for_any};

const ROOM: usize = 64 * 1024;

/// What a program gets as one of its standard streams.
pub(crate) type Stream<'a> = BorrowedHandle<'a>;

/// What [`poll`] can wait for.
pub(crate) type Watched<'a> = BorrowedHandle<'a>;

pub(crate) fn lend(stream: &impl AsHandle) -> Stream<'_> {
    stream.as_handle()
}

/// Waits until one is ready or has been closed, and says which.
pub(crate) fn poll<const N: usize>(all: [Option<Watched<'_>>; N], timeout: Duration) -> io::Result<[bool; N]> {
    let handles = Vec::from_iter(all.into_iter().flatten());
    let Some(first) = wait_for_any(&handles, Some(timeout))? else { return Ok([false; N]) };
    let is_ready = |at: usize| {
        at == first || (at > first && matches!(wait_for_any(&handles[at..=at], Some(Duration::ZERO)), Ok(Some(_))))
    };
    let mut events = (0..handles.len()).map(is_ready);
    Ok(all.map(|own| own.is_some() && events.next() == Some(true)))
}

/// What lies between a pipe's thread and its owner.
struct Queue {
    state: Mutex<State>,
    /// Wakes the thread.
    changed: Condvar,
    /// Rings while the owner need not wait.
    bell: Bell,
}

#[derive(Default)]
struct State {
    bytes: VecDeque<u8>,
    /// The one or the other has gone.
    is_closed: bool,
}

impl Queue {
    fn with_thread(work: impl FnOnce(&Self) + Send + 'static) -> io::Result<Arc<Self>> {
        let queue = Arc::new(Self { state: Mutex::default(), changed: Condvar::new(), bell: Bell::new()? });
        let shared = Arc::clone(&queue);
        std::thread::Builder::new().spawn(move || work(&shared)).map(|_| queue)
    }

    fn wait_while(&self, holds: impl Fn(&VecDeque<u8>) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(lock(&self.state), |state| !state.is_closed && holds(&state.bytes));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        lock(&self.state).is_closed = true;
        self.changed.notify_all();
        self.bell.ring();
    }
}

/// To be read only when it is ready.
pub(crate) struct Source(Arc<Queue>);

impl Source {
    /// Also gives the program's end.
    pub(crate) fn new() -> io::Result<(Self, PipeWriter)> {
        let (ours, theirs) = io::pipe()?;
        Ok((Self::of(ours)?, theirs))
    }

    /// The judge's own stdin.
    pub(crate) fn keyboard() -> io::Result<Self> {
        Self::of(io::stdin())
    }

    fn of(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let fill = move |queue: &Queue| {
            let mut piece = vec![0; ROOM];
            while let Ok(count @ 1..) = stream.read(&mut piece) {
                let mut state = queue.wait_while(|bytes| bytes.len() >= ROOM);
                if state.is_closed {
                    return;
                }
                state.bytes.extend(&piece[..count]);
                queue.bell.ring();
            }
            queue.close();
        };
        Queue::with_thread(fill).map(Self)
    }

    pub(crate) fn watched(&self) -> Watched<'_> {
        self.0.bell.handle()
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = lock(&self.0.state);
        let count = state.bytes.read(buffer)?;
        self.0.changed.notify_all();
        if state.bytes.is_empty() && !state.is_closed {
            self.0.bell.stop();
        }
        if count == 0 && !state.is_closed { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(count) }
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// It never blocks, and takes what is written even after the program has gone.
pub(crate) struct Sink(Arc<Queue>);

impl Sink {
    /// Also gives the program's end.
    pub(crate) fn new() -> io::Result<(Self, PipeReader)> {
        let (theirs, ours) = io::pipe()?;
        let mut ours = std::fs::File::from(OwnedHandle::from(ours));
        let queue = Queue::with_thread(move |queue| {
            loop {
                let piece = queue.wait_while(VecDeque::is_empty).bytes.make_contiguous().to_vec();
                if piece.is_empty() {
                    return;
                }
                // Flushing a pipe waits until all in it has been read.
                let _ = ours.write_all(&piece).and_then(|()| ours.sync_all());
                let mut state = lock(&queue.state);
                if state.bytes.len() == ROOM {
                    queue.bell.ring();
                }
                state.bytes.drain(..piece.len());
            }
        })?;
        queue.bell.ring();
        Ok((Self(queue), theirs))
    }

    /// Is ready when there is room.
    pub(crate) fn watched(&self) -> Watched<'_> {
        self.0.bell.handle()
    }

    /// Says how many of the bytes it took.
    pub(crate) fn offer(&mut self, bytes: &[u8]) -> usize {
        let mut state = lock(&self.0.state);
        let count = bytes.len().min(ROOM - state.bytes.len());
        state.bytes.extend(&bytes[..count]);
        self.0.changed.notify_all();
        if state.bytes.len() == ROOM {
            self.0.bell.stop();
        }
        count
    }

    /// Whether the program has read all that was written.
    pub(crate) fn is_read(&self) -> bool {
        lock(&self.0.state).bytes.is_empty()
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// Windows has none that lie in a folder.
pub(crate) enum NamedPipe {}

impl NamedPipe {
    pub(crate) fn new(_: PathBuf) -> io::Result<(Self, Source)> {
        Err(io::Error::other("a CMS manager needs the named pipes of Linux or macOS; use WSL"))
    }

    pub(crate) fn let_end(&self) {}
}

/// A server's stdin and stdout. It blocks, up to a time-out.
pub(crate) struct Connection {
    requests: Sink,
    replies: Source,
    timeout: Duration,
}

impl Connection {
    /// Also gives the program's stdin and stdout.
    pub(crate) fn new() -> io::Result<(Self, PipeReader, PipeWriter)> {
        let ((requests, stdin), (replies, stdout)) = (Sink::new()?, Source::new()?);
        Ok((Self { requests, replies, timeout: Duration::ZERO }, stdin, stdout))
    }

    pub(crate) fn set_timeout(&mut self, timeout: Duration) -> io::Result<()> {
        self.timeout = timeout;
        Ok(())
    }

    fn wait_for(&self, end: Watched<'_>) -> io::Result<()> {
        wait_for_any(&[end], Some(self.timeout))?.map(drop).ok_or(io::ErrorKind::TimedOut.into())
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait_for(self.replies.watched())?;
        self.replies.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.requests.offer(bytes) {
            0 => self.wait_for(self.requests.watched()).map(|()| self.requests.offer(bytes)),
            count => Ok(count),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
