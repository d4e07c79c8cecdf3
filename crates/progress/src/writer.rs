//! Writes the save in the background, so that no frame waits for the disk.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use donut_host::tasks::{Queue, lock};

use crate::save::Save;
use crate::store::Store;

struct Shared {
    store: Mutex<Store>,
    /// Only the newest is worth writing.
    waiting: Mutex<Option<Save>>,
    is_failing: AtomicBool,
}

pub struct Writer {
    pub queue: Queue,
    shared: Arc<Shared>,
}

impl Writer {
    pub fn new(store: Store, queue: Queue) -> Self {
        let shared = Shared {
            store: Mutex::new(store),
            waiting: Mutex::default(),
            is_failing: AtomicBool::new(false),
        };
        Self { queue, shared: Arc::new(shared) }
    }

    pub fn save(&self, save: &Save) {
        *lock(&self.shared.waiting) = Some(save.clone());
        let shared = self.shared.clone();
        self.queue.push(move || {
            let Some(save) = lock(&shared.waiting).take() else { return };
            let written = lock(&shared.store)
                .write(&save)
                .inspect_err(|error| log::warn!("cannot save: {error}"));
            shared.is_failing.store(written.is_err(), Ordering::Relaxed);
        });
    }

    /// Whether the latest save could not be written.
    pub fn is_failing(&self) -> bool {
        self.shared.is_failing.load(Ordering::Relaxed)
    }
}
