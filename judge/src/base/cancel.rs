//! Stopping an operation from outside: a flag for the judge's loops, and a descriptor for its spawners.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::error::{Error, Result, ResultExt};

/// Clones share their state.
#[derive(Clone, Debug)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    /// Readable for as long as the flag is set.
    reader: Arc<UnixStream>,
    writer: Arc<UnixStream>,
}

impl CancelToken {
    pub fn new() -> Result<Self> {
        let pair =
            UnixStream::pair().and_then(|(reader, writer)| reader.set_nonblocking(true).map(|()| (reader, writer)));
        let (reader, writer) = pair.context("make a socket")?;
        Ok(Self { flag: Arc::default(), reader: Arc::new(reader), writer: Arc::new(writer) })
    }

    /// Ends all runs. The operation then returns what it has finished, or [`Error::interrupted`].
    pub(crate) fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
        let _ = self.writer.as_ref().write(&[0]);
    }

    /// For a signal handler, which cancels by setting the flag and then writing a byte.
    pub fn handles(&self) -> io::Result<(Arc<AtomicBool>, UnixStream)> {
        Ok((Arc::clone(&self.flag), self.writer.try_clone()?))
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Does a last piece of work even after a cancellation. A second one ends that too.
    pub(crate) fn suspended<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.flag.swap(false, Ordering::Relaxed) {
            return work();
        }
        while self.reader.as_ref().read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
        let result = work();
        self.cancel();
        result
    }

    /// Gives `work` a token that this one cancels too, and that can be cancelled alone.
    pub(crate) fn with_child<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let child = Self::new()?;
        std::thread::scope(|scope| {
            scope.spawn(|| {
                wait_for_any([self, &child], None);
                child.cancel();
            });
            let _ending = child.on_drop();
            work(&child)
        })
    }

    /// Sleeps, but no longer than until a cancellation, which is then the error.
    pub(crate) fn sleep(&self, time: Duration) -> Result<()> {
        wait_for_any([self], Timespec::try_from(time).ok());
        self.check()
    }

    /// Cancels when the result is dropped, even by a panic.
    pub(crate) fn on_drop(&self) -> impl Drop {
        struct Guard<'a>(&'a CancelToken);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.cancel();
            }
        }
        Guard(self)
    }

    /// Turns readable on cancellation.
    pub(crate) fn fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

fn wait_for_any<const N: usize>(tokens: [&CancelToken; N], timeout: Option<Timespec>) {
    let mut descriptors = tokens.map(|token| PollFd::from_borrowed_fd(token.fd(), PollFlags::IN));
    let _ = rustix::io::retry_on_intr(|| rustix::event::poll(&mut descriptors, timeout.as_ref()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_readable(token: &CancelToken) -> bool {
        rustix::io::ioctl_fionread(token.fd()).unwrap() > 0
    }

    #[test]
    fn cancelling_reaches_clones_and_no_other_token() {
        let (token, other) = (CancelToken::new().unwrap(), CancelToken::new().unwrap());
        token.clone().cancel();
        assert!(token.check().unwrap_err().is_interruption() && is_readable(&token));
        assert!(other.check().is_ok() && !is_readable(&other));
    }

    #[test]
    fn a_child_follows_its_parent_and_not_the_other_way_round() {
        let parent = CancelToken::new().unwrap();
        let cancel_child = |child: &CancelToken| {
            child.cancel();
            parent.check()
        };
        parent.with_child(cancel_child).unwrap();
        let cancel_parent = |child: &CancelToken| {
            parent.cancel();
            wait_for_any([child], None);
            child.check()
        };
        assert!(parent.with_child(cancel_parent).unwrap_err().is_interruption());
    }

    #[test]
    fn a_suspended_cancellation_comes_back_afterwards() {
        let token = CancelToken::new().unwrap();
        token.suspended(|| ());
        assert!(!token.is_cancelled());
        token.cancel();
        token.suspended(|| assert!(!token.is_cancelled() && !is_readable(&token)));
        assert!(token.is_cancelled() && is_readable(&token));
    }
}
