//! Counts crashes on disk. Only a panic is one: a kill, a closed window or a flat battery says
//! nothing about the config.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use donut_host::Storage;
use donut_host::tasks::lock;
use sha2::{Digest, Sha256};

/// One crash could be anything.
const CRASHES_TO_BLAME: u64 = 2;
const IN_PLAY: &str = "crashes";

/// Each count is the length of a file.
#[derive(Clone)]
pub struct Crashes {
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    /// A new release may have mended the reader.
    release: String,
    /// The counts for whatever is being read just now.
    reading: Arc<Mutex<Vec<PathBuf>>>,
}

impl Crashes {
    pub fn new(storage: Arc<dyn Storage>, folder: &Path, release: &semver::Version) -> Self {
        Self {
            storage,
            folder: folder.to_owned(),
            release: release.to_string(),
            reading: Arc::default(),
        }
    }

    /// Call it from the panic hook.
    pub fn note_crash(&self) {
        let reading = lock(&self.reading).last().cloned();
        self.storage.append(&reading.unwrap_or_else(|| self.folder.join(IN_PLAY)), b"!").ok();
    }

    fn is_to_blame(&self, count: &Path) -> bool {
        self.storage.about(count).is_ok_and(|about| about.bytes >= CRASHES_TO_BLAME)
    }

    pub(super) fn has_crashed_in_play(&self) -> bool {
        self.is_to_blame(&self.folder.join(IN_PLAY))
    }

    pub(super) fn forget_play(&self) {
        self.storage.remove(&self.folder.join(IN_PLAY)).ok();
    }

    /// Reads something new, before there is a version to go back from. A crash meanwhile is
    /// counted against `subject`.
    pub(super) fn reading<T>(
        &self,
        subject: &[u8],
        read: impl FnOnce() -> T,
    ) -> Result<T, &'static str> {
        let name = Sha256::new().chain_update(&self.release).chain_update(subject).finalize();
        let count = self.folder.join(format!("reading-{name:x}"));
        if self.is_to_blame(&count) {
            return Err("reading it crashed the game twice");
        }
        lock(&self.reading).push(count.clone());
        let result = read();
        lock(&self.reading).retain(|other| *other != count);
        Ok(result)
    }
}
