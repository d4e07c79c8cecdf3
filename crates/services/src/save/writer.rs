//! Writes saves and replays on a thread of their own, so that no frame waits for the disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use super::Save;
use super::store::Store;
use crate::files;

/// The system gives a suspended app only a few seconds.
const LONGEST_FLUSH: Duration = Duration::from_secs(2);

enum Job {
    Save(Box<Save>),
    File(PathBuf, Vec<u8>),
    Flush(Sender<()>),
}

pub struct Writer {
    jobs: Sender<Job>,
    failing: Arc<AtomicBool>,
}

impl Writer {
    pub fn new(mut store: Store) -> Self {
        let (jobs, queue) = channel();
        let failing = Arc::new(AtomicBool::new(false));
        let failed = failing.clone();
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch: Vec<_> = std::iter::once(first).chain(queue.try_iter()).collect();
                let newest = batch
                    .iter()
                    .rev()
                    .find_map(|job| if let Job::Save(save) = job { Some(save) } else { None });
                if let Some(save) = newest {
                    let result =
                        store.write(save).inspect_err(|error| log::warn!("cannot save: {error}"));
                    failed.store(result.is_err(), Ordering::Relaxed);
                }
                for job in batch {
                    match job {
                        Job::Save(_) => {}
                        Job::File(path, bytes) => {
                            files::replace(&path, &bytes).unwrap_or_else(|error| {
                                log::warn!("cannot write {}: {error}", path.display())
                            })
                        }
                        Job::Flush(done) => drop(done),
                    }
                }
            }
        });
        Self { jobs, failing }
    }

    /// One that drops everything it is given.
    pub fn nowhere() -> Self {
        Self { jobs: channel().0, failing: Arc::default() }
    }

    pub fn save(&self, save: &Save) {
        self.jobs.send(Job::Save(Box::new(save.clone()))).ok();
    }

    pub fn write_file(&self, path: PathBuf, bytes: Vec<u8>) {
        self.jobs.send(Job::File(path, bytes)).ok();
    }

    /// Waits until everything asked for is on disk.
    pub fn flush(&self) {
        let (done, finished) = channel();
        self.jobs.send(Job::Flush(done)).ok();
        finished.recv_timeout(LONGEST_FLUSH).ok();
    }

    /// Whether the latest save could not be written.
    pub fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}
