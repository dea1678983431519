//! Many small jobs on a few threads, collected in order.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

type Job = Box<dyn FnOnce() + Send>;

/// With one thread, each job runs as it is given. The others end when this is dropped.
pub(crate) struct Ordered<T> {
    threads: usize,
    started: usize,
    jobs: Sender<Job>,
    waiting: Arc<Mutex<Receiver<Job>>>,
    results: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> Ordered<T> {
    pub(crate) fn new(threads: usize) -> Self {
        let (jobs, waiting) = mpsc::channel();
        Ordered { threads, started: 0, jobs, waiting: Arc::new(Mutex::new(waiting)), results: VecDeque::new() }
    }

    /// Each thread may have a job in hand and one waiting.
    pub(crate) fn has_room(&self) -> bool {
        self.results.len() < if self.threads > 1 { 2 * self.threads } else { 1 }
    }

    pub(crate) fn start(&mut self, job: impl FnOnce() -> T + Send + 'static) -> io::Result<()> {
        let (done, result) = mpsc::sync_channel(1);
        let job = move || _ = done.send(job());
        if self.threads <= 1 {
            job();
        } else {
            if self.started < self.threads {
                let waiting = Arc::clone(&self.waiting);
                let next = move || waiting.lock().ok()?.recv().ok();
                std::thread::Builder::new().spawn(|| std::iter::from_fn(next).for_each(|job| job()))?;
                self.started += 1;
            }
            _ = self.jobs.send(Box::new(job));
        }
        self.results.push_back(result);
        Ok(())
    }

    /// Waits for the oldest job.
    pub(crate) fn collect(&mut self) -> Option<T> {
        self.results.pop_front().map(|result| result.recv().expect("a job ends without a result only by panicking"))
    }
}
