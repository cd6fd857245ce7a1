//! Work on several threads whose results come out in order, whatever the timing.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::error::Result;

/// Locks a mutex. A panic elsewhere ends the process anyway, so poisoning is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Queue<I, R, C> {
    items: I,
    handed_out: usize,
    consumed: usize,
    finished: BTreeMap<usize, Result<R>>,
    consume: C,
    ending: Option<Result<()>>,
    closed: bool,
}

/// Runs `work` on every item and shows the results to `consume` in the items' order.
///
/// Each of the `jobs` threads has its own `worker()`. The first error, or `Break`, in that order
/// ends the work, so what is consumed never depends on the number of threads.
pub(crate) fn in_order<T, W, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> Result<R> + Sync,
    consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    in_order_with(&Idle::default(), jobs, items, worker, work, consume)
}

/// How many jobs other work has no more use for.
#[derive(Default)]
pub(crate) struct Idle(AtomicUsize);

/// A job, which becomes idle when this is dropped.
pub(crate) struct Busy<'a>(pub &'a Idle);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Relaxed);
    }
}

/// [`in_order`], with one more thread for each job that becomes `idle` meanwhile.
pub(crate) fn in_order_with<T, W, R: Send>(
    idle: &Idle,
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> Result<R> + Sync,
    consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let jobs = jobs.min(items.size_hint().1.unwrap_or(usize::MAX));
    let finished = BTreeMap::new();
    let queue = Mutex::new(Queue { items, handed_out: 0, consumed: 0, finished, consume, ending: None, closed: false });
    let serve = |before_each: &dyn Fn()| {
        let mut worker = worker();
        loop {
            let Some((position, item)) = lock(&queue).take() else { return };
            before_each();
            let result = work(&mut worker, item);
            lock(&queue).deliver(position, result);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs {
            scope.spawn(|| serve(&|| {}));
        }
        serve(&|| {
            if idle.0.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok() {
                scope.spawn(|| {
                    let _borrowed = Busy(idle);
                    serve(&|| {});
                });
            }
        });
    });
    lock(&queue).ending.take().unwrap_or(Ok(()))
}

/// [`in_order`], for when every result is wanted.
pub(crate) fn map<T, W, R: Send>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    in_order(jobs, items, worker, work, |result| {
        results.push(result);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(results)
}

impl<I: Iterator, R, C: FnMut(R) -> Result<ControlFlow<()>>> Queue<I, R, C> {
    fn take(&mut self) -> Option<(usize, I::Item)> {
        if self.closed {
            return None;
        }
        let item = self.items.next()?;
        self.handed_out += 1;
        Some((self.handed_out - 1, item))
    }

    fn deliver(&mut self, position: usize, result: Result<R>) {
        self.closed |= result.is_err();
        self.finished.insert(position, result);
        while self.ending.is_none()
            && let Some(next) = self.finished.remove(&self.consumed)
        {
            self.consumed += 1;
            match next.and_then(&mut self.consume) {
                Ok(ControlFlow::Continue(())) => {}
                ending => (self.closed, self.ending) = (true, Some(ending.map(drop))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::base::error::Error;

    #[test]
    fn results_keep_their_order_when_the_first_item_finishes_last() {
        let first_and_last = Barrier::new(2);
        let square = |_: &mut (), item: u64| {
            if item == 0 || item == 19 {
                first_and_last.wait();
            }
            Ok(item * item)
        };
        let squares: Vec<u64> = (0..20).map(|item| item * item).collect();
        assert_eq!(map(4, 0..20, || (), square).unwrap(), squares);
    }

    #[test]
    fn an_idle_job_is_taken_and_given_back() {
        let (idle, both) = (Idle::default(), Barrier::new(2));
        drop(Busy(&idle));
        let meet = |(): &mut (), _| Ok(both.wait());
        in_order_with(&idle, 1, 0..2, || (), meet, |_| Ok(ControlFlow::Continue(()))).unwrap();
        assert_eq!(idle.0.into_inner(), 1);
    }

    #[test]
    fn the_earliest_error_wins_even_if_it_is_delivered_last() {
        let consume = |()| Ok(ControlFlow::Continue(()));
        let finished = BTreeMap::new();
        let mut queue =
            Queue { items: 0.., handed_out: 3, consumed: 0, finished, consume, ending: None, closed: false };
        queue.deliver(2, Err(Error::usage("late")));
        assert_eq!(queue.take(), None);
        queue.deliver(0, Ok(()));
        queue.deliver(1, Err(Error::usage("early")));
        assert_eq!(queue.ending.unwrap().unwrap_err().to_string(), "early");
    }
}
