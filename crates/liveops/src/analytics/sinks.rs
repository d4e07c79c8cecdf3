//! Our own sinks, written in the background: a JSON-lines file, and the queue for PostHog.

use std::path::{Path, PathBuf};

use donut_host::Host;
use donut_host::tasks::Queue;

use super::Entry;
use super::posthog::{PostHog, Uploader, append_line};

/// At this size the file starts again, and one older file is kept.
const LARGEST_FILE: u64 = 20 << 20;

pub struct Sinks {
    host: Host,
    jobs: Queue,
    file: Option<PathBuf>,
    uploader: Option<Uploader>,
}

fn older(file: &Path) -> PathBuf {
    file.with_extension("old.jsonl")
}

impl Sinks {
    pub fn start(host: &Host, file: Option<PathBuf>, posthog: Option<PostHog>) -> Self {
        let uploader = posthog.map(|posthog| Uploader::start(host, posthog));
        Self { host: host.clone(), jobs: Queue::new(host.tasks.clone()), file, uploader }
    }

    pub(super) fn allow(&self) {
        if let Some(uploader) = self.uploader.clone() {
            // In turn, so that what a withdrawal is about to drop is never sent.
            self.jobs.push(move || uploader.set_allowed(true));
        }
    }

    pub(super) fn withdraw(&self, erase_log: bool) {
        self.uploader.iter().for_each(|uploader| uploader.set_allowed(false));
        let (storage, uploader) = (self.host.storage.clone(), self.uploader.clone());
        let log = self.file.clone().filter(|_| erase_log);
        self.jobs.push(move || {
            uploader.iter().for_each(Uploader::stop_and_empty);
            for file in log.iter().flat_map(|log| [older(log), log.clone()]) {
                storage.remove(&file).ok();
            }
        });
    }

    pub(super) fn add(&self, entry: Entry) {
        let (storage, file, uploader) =
            (self.host.storage.clone(), self.file.clone(), self.uploader.clone());
        self.jobs.push(move || {
            if let Some(file) = file {
                if storage.about(&file).is_ok_and(|about| about.bytes > LARGEST_FILE) {
                    storage.rename(&file, &older(&file)).ok();
                }
                append_line(&*storage, &file, &entry);
            }
            uploader.iter().for_each(|uploader| uploader.add(entry.clone()));
        });
    }

    pub(super) fn flush(&self) {
        self.jobs.flush();
        self.uploader.iter().for_each(Uploader::hurry);
    }
}
