//! The judge's ends of a program's streams, and waiting for several at once.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

/// What a program gets as one of its standard streams.
pub(crate) type Stream<'a> = BorrowedFd<'a>;

/// What [`poll`] can wait for.
pub(crate) type Watched<'a> = (BorrowedFd<'a>, PollFlags);

pub(crate) fn lend(stream: &impl AsFd) -> Stream<'_> {
    stream.as_fd()
}

/// Waits until one is ready or has been closed, and says which.
pub(crate) fn poll<const N: usize>(all: [Option<Watched<'_>>; N], timeout: Duration) -> io::Result<[bool; N]> {
    let mut polled: Vec<PollFd<'_>> =
        all.iter().flatten().map(|&(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
    let mut events = polled.iter().map(|fd| !fd.revents().is_empty());
    Ok(all.map(|fd| fd.is_some() && events.next() == Some(true)))
}

/// To be read only when it is ready.
pub(crate) struct Source(File);

impl Source {
    /// Also gives the program's end.
    pub(crate) fn new() -> io::Result<(Self, PipeWriter)> {
        io::pipe().map(|(ours, theirs)| (Self(OwnedFd::from(ours).into()), theirs))
    }

    /// The judge's own stdin.
    pub(crate) fn keyboard() -> io::Result<Self> {
        Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    pub(crate) fn watched(&self) -> Watched<'_> {
        (self.0.as_fd(), PollFlags::IN)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// It never blocks, and takes what is written even after the program has gone.
pub(crate) struct Sink {
    ours: PipeWriter,
    theirs: PipeReader,
}

impl Sink {
    /// Also gives the program's end.
    pub(crate) fn new() -> io::Result<(Self, PipeReader)> {
        let (theirs, ours) = io::pipe()?;
        rustix::io::ioctl_fionbio(&ours, true)?;
        Ok((Self { ours, theirs: theirs.try_clone()? }, theirs))
    }

    /// Is ready when there is room.
    pub(crate) fn watched(&self) -> Watched<'_> {
        (self.ours.as_fd(), PollFlags::OUT)
    }

    /// Says how many of the bytes it took.
    pub(crate) fn offer(&mut self, bytes: &[u8]) -> usize {
        self.ours.write(bytes).unwrap_or(0)
    }

    /// Whether the program has taken all that was written.
    pub(crate) fn is_read(&self) -> bool {
        rustix::io::ioctl_fionread(&self.theirs).unwrap_or(0) == 0
    }
}

/// A pipe with a name, which a program opens and closes itself.
pub(crate) struct NamedPipe {
    path: PathBuf,
    /// Held, so that a program that opens it again is not left waiting for a reader.
    _reader: File,
}

impl NamedPipe {
    pub(crate) fn new(path: PathBuf) -> io::Result<(Self, Source)> {
        super::sys::make_pipe(&path)?;
        let reader = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(&path)?;
        Ok((Self { path, _reader: reader.try_clone()? }, Source(reader)))
    }

    /// Its source does not end before it has been opened for writing.
    pub(crate) fn let_end(&self) {
        let _ = File::options().write(true).custom_flags(libc::O_NONBLOCK).open(&self.path);
    }
}

/// A server's stdin and stdout. It blocks, up to a time-out.
pub(crate) struct Connection(UnixStream);

impl Connection {
    /// Also gives the program's stdin and stdout.
    pub(crate) fn new() -> io::Result<(Self, UnixStream, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        Ok((Self(ours), theirs.try_clone()?, theirs))
    }

    pub(crate) fn set_timeout(&mut self, timeout: Duration) -> io::Result<()> {
        self.0.set_read_timeout(Some(timeout)).and(self.0.set_write_timeout(Some(timeout)))
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
