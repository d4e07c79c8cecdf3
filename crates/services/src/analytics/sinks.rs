//! Our own sinks, on a thread: a JSON-lines file, and the queue for PostHog.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use super::Entry;
use super::posthog::{PostHog, Uploader};

/// At this size the file starts again, and one older file is kept.
const LARGEST_FILE: u64 = 20 << 20;

enum Job {
    Add(Entry),
    Withdraw,
    Flush(Sender<()>),
}

pub struct Sinks {
    jobs: Sender<Job>,
    uploader: Option<Uploader>,
}

pub(super) fn append_line(path: &Path, entry: &Entry) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    // The line break comes first, so that a line torn by a kill cannot spoil this one.
    let line = [b"\n".to_vec(), serde_json::to_vec(entry)?].concat();
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    file.write_all(&line[usize::from(file.metadata()?.len() == 0)..])
}

impl Sinks {
    pub fn start(file: Option<PathBuf>, posthog: Option<PostHog>) -> Self {
        let ((jobs, queue), uploader) = (channel(), posthog.map(Uploader::start));
        let outbox = uploader.clone();
        std::thread::spawn(move || {
            for job in queue {
                match job {
                    Job::Add(entry) => {
                        if let Some(file) = &file {
                            if file.metadata().is_ok_and(|about| about.len() > LARGEST_FILE) {
                                fs::rename(file, file.with_extension("old.jsonl")).ok();
                            }
                            append_line(file, &entry)
                                .unwrap_or_else(|error| log::warn!("cannot log an event: {error}"));
                        }
                        outbox.iter().for_each(|outbox| outbox.add(entry.clone()));
                    }
                    Job::Withdraw => outbox.iter().for_each(Uploader::empty),
                    Job::Flush(_done) => outbox.iter().for_each(Uploader::hurry),
                }
            }
        });
        Self { jobs, uploader }
    }

    pub(super) fn allow(&self) {
        self.uploader.iter().for_each(|uploader| uploader.set_allowed(true));
    }

    pub(super) fn withdraw(&self) {
        self.uploader.iter().for_each(|uploader| uploader.set_allowed(false));
        self.jobs.send(Job::Withdraw).ok();
    }

    pub(super) fn add(&self, entry: Entry) {
        self.jobs.send(Job::Add(entry)).ok();
    }

    pub(super) fn flush(&self) {
        let (done, finished) = channel();
        self.jobs.send(Job::Flush(done)).ok();
        finished.recv_timeout(Duration::from_secs(1)).ok();
    }
}
