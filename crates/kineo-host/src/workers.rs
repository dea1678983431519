//! Worker threads, shared by everything in the process that asks for the same number.
//!
//! A replay may have a thousand tracks that each read ahead. With threads of their own they would start thousands.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};

/// Whether this platform has threads. It is a constant so that WebAssembly leaves out the code for them.
pub const HAS_THREADS: bool = !cfg!(target_family = "wasm");

pub(crate) type Task = Box<dyn FnOnce() + Send>;

static IN_USE: Mutex<Vec<Weak<Workers>>> = Mutex::new(Vec::new());

/// Threads that start when there is work, and end when the last handle to them is dropped.
pub struct Workers {
    /// The caller's thread counts as one, since it runs tasks while it waits.
    threads: usize,
    queue: Arc<Queue>,
    started: Mutex<Vec<JoinHandle<()>>>,
}

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    tasks: VecDeque<Task>,
    closed: bool,
}

/// No task runs under a lock, so a panic cannot leave its contents half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workers {
    /// The workers for this many threads. Hold them to keep them alive between one piece of work and the next.
    pub fn shared(threads: usize) -> Arc<Workers> {
        let mut in_use = lock(&IN_USE);
        in_use.retain(|workers| workers.strong_count() > 0);
        let existing = in_use.iter().filter_map(Weak::upgrade).find(|workers| workers.threads == threads);
        existing.unwrap_or_else(|| {
            let workers = Arc::new(Workers { threads, queue: Arc::default(), started: Mutex::default() });
            in_use.push(Arc::downgrade(&workers));
            workers
        })
    }

    pub(crate) fn add(&self, task: Task) {
        lock(&self.queue.state).tasks.push_back(task);
        self.queue.changed.notify_one();

        let mut started = lock(&self.started);
        if started.len() + 1 < self.threads {
            let queue = Arc::clone(&self.queue);
            let thread = thread::Builder::new().name("kineo-worker".into()).spawn(move || queue.serve());
            // If the system has no thread to give, the caller runs the task when it waits for it.
            started.extend(thread.ok());
        }
    }

    /// The oldest task that no thread has begun.
    pub(crate) fn take(&self) -> Option<Task> {
        lock(&self.queue.state).tasks.pop_front()
    }
}

impl Queue {
    fn serve(&self) {
        while let Some(task) = self.wait_for_task() {
            task();
        }
    }

    fn wait_for_task(&self) -> Option<Task> {
        let is_idle = |state: &mut State| state.tasks.is_empty() && !state.closed;
        let mut state = self.changed.wait_while(lock(&self.state), is_idle).unwrap_or_else(PoisonError::into_inner);
        if state.closed { None } else { state.tasks.pop_front() }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.queue.state).closed = true;
        self.queue.changed.notify_all();
        for thread in lock(&self.started).drain(..) {
            // Whoever waited for a task that panicked has heard of it already.
            _ = thread.join();
        }
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Workers").field("threads", &self.threads).finish_non_exhaustive()
    }
}
