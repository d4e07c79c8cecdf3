//! Work that no frame waits for.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub type Pending<T> = Pin<Box<dyn Future<Output = T> + Send>>;

pub trait Tasks: Send + Sync {
    /// Runs it to its end, beside the game and every other task.
    fn spawn(&self, task: Pending<()>);
}

/// A panic elsewhere must not stop a save.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    has_worker: bool,
}

#[derive(Default)]
struct Shared {
    waiting: Mutex<Waiting>,
    /// Held while a job runs, so that they finish in order.
    turn: Mutex<()>,
}

impl Shared {
    fn work(&self) {
        let _turn = lock(&self.turn);
        loop {
            let mut waiting = lock(&self.waiting);
            let Some(job) = waiting.jobs.pop_front() else { return waiting.has_worker = false };
            drop(waiting);
            job();
        }
    }
}

/// Jobs that are done in order, in the background.
#[derive(Clone)]
pub struct Queue {
    tasks: Arc<dyn Tasks>,
    shared: Arc<Shared>,
}

impl Queue {
    pub fn new(tasks: Arc<dyn Tasks>) -> Self {
        Self { tasks, shared: Arc::default() }
    }

    pub fn push(&self, job: impl FnOnce() + Send + 'static) {
        let mut waiting = lock(&self.shared.waiting);
        waiting.jobs.push_back(Box::new(job));
        if !std::mem::replace(&mut waiting.has_worker, true) {
            drop(waiting);
            let shared = self.shared.clone();
            self.tasks.spawn(Box::pin(async move { shared.work() }));
        }
    }

    /// Does what is left here and now, for when there may be no later.
    pub fn flush(&self) {
        self.shared.work();
    }

    pub fn is_idle(&self) -> bool {
        !lock(&self.shared.waiting).has_worker
    }
}
