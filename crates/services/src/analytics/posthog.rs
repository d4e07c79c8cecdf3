//! Sends events to PostHog in batches, from a capped queue on disk.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::json;
use url::Url;

use super::Entry;
use super::sinks::append_line;
use crate::files::{self, Limit};
use crate::net::{Client, Failure, Request, back_off};

/// More than a week of heavy play. Past it, the oldest tenth is dropped.
pub const MOST_QUEUED: usize = 10_000;
const BATCH: usize = 100;
const REPLY: Limit = Limit { bytes: 64 << 10, name: "64 KB for a reply" };

pub struct PostHog {
    pub host: Url,
    pub api_key: String,
    pub queue_file: PathBuf,
    pub client: Client,
    /// How long events gather before they are sent, and the first wait after a failure.
    pub interval: Duration,
}

struct Queue {
    file: PathBuf,
    /// None until first needed, so that launch does not read the file.
    entries: Option<VecDeque<Entry>>,
}

impl Queue {
    fn entries(&mut self) -> &mut VecDeque<Entry> {
        self.entries.get_or_insert_with(|| {
            let bytes = fs::read(&self.file).unwrap_or_default();
            bytes
                .split(|&byte| byte == b'\n')
                .filter_map(|line| serde_json::from_slice(line).ok())
                .collect()
        })
    }

    fn rewrite(&mut self) {
        let lines: Vec<_> =
            self.entries().iter().filter_map(|entry| serde_json::to_string(entry).ok()).collect();
        files::replace(&self.file, lines.join("\n").as_bytes())
            .unwrap_or_else(|error| log::warn!("cannot keep events: {error}"));
    }
}

struct Shared {
    queue: Mutex<Queue>,
    allowed: AtomicBool,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("not poisoned")
    }
}

#[derive(Clone)]
pub(super) struct Uploader {
    shared: Arc<Shared>,
    /// True asks it not to wait for the interval.
    wake: Sender<bool>,
}

impl Uploader {
    pub fn start(posthog: PostHog) -> Self {
        let queue = Mutex::new(Queue { file: posthog.queue_file.clone(), entries: None });
        let (shared, (wake, woken)) =
            (Arc::new(Shared { queue, allowed: AtomicBool::new(false) }), channel());
        let theirs = shared.clone();
        std::thread::spawn(move || upload(&posthog, &theirs, &woken));
        Self { shared, wake }
    }

    pub fn set_allowed(&self, allowed: bool) {
        self.shared.allowed.store(allowed, Ordering::SeqCst);
        self.wake.send(false).ok();
    }

    pub fn add(&self, entry: Entry) {
        let mut queue = self.shared.queue();
        if queue.entries().len() >= MOST_QUEUED {
            queue.entries().drain(..MOST_QUEUED / 10);
            queue.rewrite();
        }
        append_line(&queue.file, &entry)
            .unwrap_or_else(|error| log::warn!("cannot keep an event: {error}"));
        queue.entries().push_back(entry);
        self.wake.send(false).ok();
    }

    pub fn hurry(&self) {
        self.wake.send(true).ok();
    }

    pub fn empty(&self) {
        let mut queue = self.shared.queue();
        queue.entries = Some(VecDeque::new());
        fs::remove_file(&queue.file).ok();
    }
}

fn upload(posthog: &PostHog, shared: &Shared, woken: &Receiver<bool>) {
    let (mut due, mut failures) = (None::<Instant>, 0);
    loop {
        match woken.recv_timeout(
            due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now())),
        ) {
            Ok(hurry) => {
                due = Some(if hurry && failures == 0 {
                    Instant::now()
                } else {
                    due.unwrap_or(Instant::now() + posthog.interval)
                })
            }
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let batch: Vec<_> = shared.queue().entries().iter().take(BATCH).cloned().collect();
                if batch.is_empty() || !shared.allowed.load(Ordering::SeqCst) {
                    due = None;
                } else if let Err(failure) = send(posthog, &batch) {
                    failures += 1;
                    let asked = Duration::from_secs(failure.retry_after.unwrap_or(0) as u64);
                    due = Some(
                        Instant::now()
                            + asked.max(posthog.interval * back_off(failures, 1, 32) as u32),
                    );
                } else {
                    failures = 0;
                    let mut queue = shared.queue();
                    while queue
                        .entries()
                        .pop_front_if(|oldest| batch.iter().any(|sent| sent.uuid == oldest.uuid))
                        .is_some()
                    {}
                    queue.rewrite();
                }
            }
        }
    }
}

/// Succeeds also when the server will never take these events, so that they cannot block the rest.
fn send(posthog: &PostHog, batch: &[Entry]) -> Result<(), Failure> {
    let mut body = json!({ "api_key": posthog.api_key, "batch": batch });
    for entry in body["batch"].as_array_mut().into_iter().flatten() {
        entry["properties"]["$process_person_profile"] = false.into();
        entry["properties"]["$geoip_disable"] = true.into();
    }
    let (url, body) =
        (format!("{}/batch/", posthog.host.as_str().trim_end_matches('/')), body.to_string());
    let url = Url::parse(&url).map_err(Failure::new)?;
    match posthog.client.fetch(Request { json: Some(body.as_bytes()), ..Request::get(&url, REPLY) })
    {
        Err(Failure { status: Some(400 | 413 | 422), .. }) => Ok(()),
        // A hotspot's sign-in page answers 200 too.
        Ok(crate::net::Reply::Body { bytes, .. }) if bytes.trim_ascii_start().starts_with(b"<") => {
            Err(Failure::new("a web page answered"))
        }
        result => result.map(drop),
    }
}
