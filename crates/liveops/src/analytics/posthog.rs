//! Sends events to PostHog in batches, from a capped queue on disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use async_channel::{Receiver, Sender};
use donut_host::clock::{Micros, SECOND};
use donut_host::http::{Failure, Reply, Request};
use donut_host::links::back_off;
use donut_host::storage::Limit;
use donut_host::tasks::lock;
use donut_host::{Host, Storage};
use futures_lite::FutureExt;
use serde_json::json;
use url::Url;

use super::Entry;

/// More than a week of heavy play. Past it, the oldest tenth is dropped.
pub const MOST_QUEUED: usize = 10_000;
const BATCH: usize = 100;
const REPLY: Limit = Limit { bytes: 64 << 10, name: "64 KB for a reply" };

pub struct PostHog {
    pub host: Url,
    pub api_key: String,
    pub queue_file: PathBuf,
    /// How long events gather before they are sent, and the first wait after a failure.
    pub interval: Micros,
}

pub(super) fn append_line(storage: &(dyn Storage + 'static), path: &Path, entry: &Entry) {
    // The line break comes first, so that a line torn by a kill cannot spoil this one.
    let start = if storage.about(path).is_ok_and(|about| about.bytes > 0) { "\n" } else { "" };
    let line = format!("{start}{}", json!(entry));
    storage
        .append(path, line.as_bytes())
        .unwrap_or_else(|error| log::warn!("cannot keep an event: {error}"));
}

struct Outbox {
    storage: Arc<dyn Storage>,
    file: PathBuf,
    /// None until first needed, so that launch does not read the file.
    entries: Option<VecDeque<Entry>>,
}

impl Outbox {
    fn entries(&mut self) -> &mut VecDeque<Entry> {
        self.entries.get_or_insert_with(|| {
            let bytes = self.storage.read_own(&self.file).unwrap_or_default();
            bytes
                .split(|&byte| byte == b'\n')
                .filter_map(|line| serde_json::from_slice(line).ok())
                .collect()
        })
    }

    fn rewrite(&mut self) {
        let lines: Vec<_> =
            self.entries().iter().filter_map(|entry| serde_json::to_string(entry).ok()).collect();
        self.storage
            .write(&self.file, lines.join("\n").as_bytes())
            .unwrap_or_else(|error| log::warn!("cannot keep events: {error}"));
    }

    fn forget(&mut self, sent: &[Entry]) {
        let before = self.entries().len();
        while self
            .entries()
            .pop_front_if(|oldest| sent.iter().any(|sent| sent.uuid == oldest.uuid))
            .is_some()
        {}
        if self.entries().len() < before {
            self.rewrite();
        }
    }
}

struct Shared {
    outbox: Mutex<Outbox>,
    allowed: AtomicBool,
}

#[derive(Clone)]
pub(super) struct Uploader {
    shared: Arc<Shared>,
    /// True asks it not to wait for the interval.
    wake: Sender<bool>,
}

impl Uploader {
    pub fn start(host: &Host, posthog: PostHog) -> Self {
        let outbox = Outbox {
            storage: host.storage.clone(),
            file: posthog.queue_file.clone(),
            entries: None,
        };
        let shared =
            Arc::new(Shared { outbox: Mutex::new(outbox), allowed: AtomicBool::new(false) });
        let (wake, woken) = async_channel::unbounded();
        host.tasks.spawn(Box::pin(upload(host.clone(), posthog, shared.clone(), woken)));
        Self { shared, wake }
    }

    pub fn set_allowed(&self, allowed: bool) {
        self.shared.allowed.store(allowed, Ordering::SeqCst);
        self.wake.try_send(false).ok();
    }

    pub fn add(&self, entry: Entry) {
        let mut outbox = lock(&self.shared.outbox);
        if outbox.entries().len() >= MOST_QUEUED {
            outbox.entries().drain(..MOST_QUEUED / 10);
            outbox.rewrite();
        }
        append_line(&*outbox.storage, &outbox.file, &entry);
        outbox.entries().push_back(entry);
        self.wake.try_send(false).ok();
    }

    pub fn hurry(&self) {
        self.wake.try_send(true).ok();
    }

    pub fn stop_and_empty(&self) {
        self.set_allowed(false);
        let mut outbox = lock(&self.shared.outbox);
        outbox.entries = Some(VecDeque::new());
        outbox.storage.remove(&outbox.file).ok();
    }
}

async fn upload(host: Host, posthog: PostHog, shared: Arc<Shared>, woken: Receiver<bool>) {
    let mut due = None;
    let mut failures = 0;
    loop {
        let alarm = async {
            match due {
                Some(due) => host.clock.sleep(due - host.clock.monotonic()).await,
                None => std::future::pending().await,
            }
            None
        };
        let woke = async { Some(woken.recv().await) }.or(alarm).await;
        let now = host.clock.monotonic();
        match woke {
            Some(Err(_)) => return,
            Some(Ok(true)) if failures == 0 => due = Some(now),
            Some(Ok(_)) => due = due.or(Some(now + posthog.interval)),
            None => {
                let batch: Vec<_> =
                    lock(&shared.outbox).entries().iter().take(BATCH).cloned().collect();
                if batch.is_empty() || !shared.allowed.load(Ordering::SeqCst) {
                    due = None;
                } else if let Err(failure) = send(&host, &posthog, &batch).await {
                    failures += 1;
                    let asked = failure.retry_after.unwrap_or(0) * SECOND;
                    due = Some(
                        host.clock.monotonic()
                            + asked.max(posthog.interval * back_off(failures, 1, 32)),
                    );
                } else {
                    failures = 0;
                    lock(&shared.outbox).forget(&batch);
                }
            }
        }
    }
}

/// Succeeds also when the server will never take these events, so that they cannot block the rest.
async fn send(host: &Host, posthog: &PostHog, batch: &[Entry]) -> Result<(), Failure> {
    let mut body = json!({ "api_key": posthog.api_key, "batch": batch });
    for entry in body["batch"].as_array_mut().into_iter().flatten() {
        entry["properties"]["$process_person_profile"] = false.into();
        entry["properties"]["$geoip_disable"] = true.into();
    }
    let url = Url::parse(&format!("{}/batch/", posthog.host.as_str().trim_end_matches('/')))
        .map_err(Failure::new)?;
    match host
        .http
        .fetch(Request { json: Some(body.to_string()), ..Request::get(url, REPLY) })
        .await
    {
        Err(Failure { status: Some(400 | 413 | 422), .. }) => Ok(()),
        // A hotspot's sign-in page answers 200 too.
        Ok(Reply::Body(body)) if body.bytes.trim_ascii_start().starts_with(b"<") => {
            Err(Failure::new("a web page answered"))
        }
        result => result.map(drop),
    }
}
