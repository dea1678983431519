//! Work on several threads, collected in order.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};

enum Job<T> {
    Done(T),
    Running(JoinHandle<T>),
}

/// With one thread, each job runs as it is given.
pub(crate) struct Ordered<T> {
    threads: usize,
    queue: VecDeque<Job<T>>,
}

impl<T: Send + 'static> Ordered<T> {
    pub(crate) fn new(threads: usize) -> Self {
        Ordered { threads: threads.max(1), queue: VecDeque::new() }
    }

    pub(crate) fn has_room(&self) -> bool {
        self.queue.len() < self.threads
    }

    pub(crate) fn start(&mut self, job: impl FnOnce() -> T + Send + 'static) -> std::io::Result<()> {
        self.queue.push_back(if self.threads == 1 {
            Job::Done(job())
        } else {
            Job::Running(thread::Builder::new().spawn(job)?)
        });
        Ok(())
    }

    /// Waits for the oldest job.
    pub(crate) fn collect(&mut self) -> Option<T> {
        self.queue.pop_front().map(|job| match job {
            Job::Done(result) => result,
            Job::Running(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        })
    }
}
