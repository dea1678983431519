//! Many small jobs on a few threads, collected in order.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use crate::Workers;
use crate::workers::lock;

/// Where one job leaves its outcome.
#[derive(Debug)]
struct Slot<T> {
    outcome: Mutex<Option<thread::Result<T>>>,
    filled: Condvar,
}

/// Jobs whose results are collected in the order that they were started. With one thread, a job runs when it is
/// collected.
#[derive(Debug)]
pub struct Jobs<T> {
    threads: usize,
    workers: Arc<Workers>,
    results: VecDeque<Arc<Slot<T>>>,
}

impl<T: Send + 'static> Jobs<T> {
    /// Jobs for this many threads, of which the caller's is one.
    pub fn new(threads: usize) -> Self {
        Jobs { threads, workers: Workers::shared(threads), results: VecDeque::new() }
    }

    /// How many threads there are.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// How many jobs have been started and not collected.
    pub fn pending(&self) -> usize {
        self.results.len()
    }

    /// Whether another job should be started before one is collected. Each thread may have one in hand and one waiting.
    pub fn has_room(&self) -> bool {
        let most = if self.threads > 1 { self.threads.saturating_mul(2) } else { 1 };
        self.pending() < most
    }

    /// Starts a job, which must not wait for another.
    pub fn start(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        let slot = Arc::new(Slot { outcome: Mutex::new(None), filled: Condvar::new() });
        self.results.push_back(Arc::clone(&slot));
        self.workers.add(Box::new(move || {
            // The panic is raised again on the thread that collects the job.
            let outcome = panic::catch_unwind(AssertUnwindSafe(job));
            *lock(&slot.outcome) = Some(outcome);
            slot.filled.notify_one();
        }));
    }

    /// Waits for the oldest job, and runs others meanwhile.
    pub fn collect(&mut self) -> Option<T> {
        let slot = self.results.pop_front()?;
        let is_pending = || lock(&slot.outcome).is_none();
        while is_pending()
            && let Some(task) = self.workers.take()
        {
            task();
        }
        let filled = slot.filled.wait_while(lock(&slot.outcome), |outcome| outcome.is_none());
        let outcome = filled.unwrap_or_else(PoisonError::into_inner).take()?;
        Some(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::time::Duration;

    use super::*;

    #[test]
    fn many_queues_share_the_threads_asked_for_and_keep_their_order() {
        for threads in [1, 3] {
            let mut queues: Vec<_> = (0..50).map(|_| Jobs::new(threads)).collect();
            for jobs in &mut queues {
                for number in 0..4 {
                    jobs.start(move || {
                        thread::sleep(Duration::from_micros(400 - 100 * number));
                        (number, thread::current().id())
                    });
                }
            }
            let mut seen = HashSet::new();
            for jobs in &mut queues {
                let (numbers, ids): (Vec<_>, Vec<_>) = std::iter::from_fn(|| jobs.collect()).unzip();
                assert_eq!(numbers, [0, 1, 2, 3]);
                seen.extend(ids);
            }
            assert!(seen.len() <= threads, "{} threads worked", seen.len());
        }
    }

    #[test]
    #[should_panic = "from the job"]
    fn a_panic_reaches_the_thread_that_collects() {
        let mut jobs = Jobs::<()>::new(2);
        jobs.start(|| panic!("from the job"));
        jobs.collect();
    }
}
