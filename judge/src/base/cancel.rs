//! Stopping an operation from outside: a flag for the judge's loops, and a bell for its spawners.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::error::{Error, Result, ResultExt};
use crate::platform::Bell;

/// Stops a session's work from another thread. Clones share their state.
#[derive(Clone, Debug)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    /// It rings for as long as the flag is set.
    pub(crate) bell: Arc<Bell>,
}

impl CancelToken {
    /// One that has not been cancelled.
    pub fn new() -> Result<Self> {
        Ok(Self { flag: Arc::default(), bell: Arc::new(Bell::new().context("make a socket")?) })
    }

    /// Ends all runs. The operation then returns what it has finished, or an error that says it was interrupted.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
        self.bell.ring();
    }

    /// From now on, Ctrl-C cancels it, and does not end the process.
    pub fn cancel_on_interruption(&self) -> Result<()> {
        self.bell.ring_on_interruption(&self.flag).context("catch signals")
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    /// An error once it has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Does a last piece of work even after a cancellation. A second one ends that too.
    pub(crate) fn suspended<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.flag.swap(false, Ordering::Relaxed) {
            return work();
        }
        self.bell.stop();
        let result = work();
        self.cancel();
        result
    }

    /// Gives `work` a token that this one cancels too, and that can be cancelled alone.
    pub(crate) fn with_child<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let child = Self::new()?;
        std::thread::scope(|scope| {
            scope.spawn(|| {
                Bell::wait_for_any([&self.bell, &child.bell], None);
                child.cancel();
            });
            let _ending = child.on_drop();
            work(&child)
        })
    }

    /// Sleeps, but no longer than until a cancellation, which is then the error.
    pub(crate) fn sleep(&self, time: Duration) -> Result<()> {
        Bell::wait_for_any([&self.bell], Some(time));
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_readable(token: &CancelToken) -> bool {
        Bell::wait_for_any([&token.bell], Some(Duration::ZERO))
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
            Bell::wait_for_any([&child.bell], None);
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
