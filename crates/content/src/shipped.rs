//! The game's own songs, charts and sounds. A browser gets the recordings after it has started.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub struct Shipped {
    /// Its path under `assets/`.
    pub name: &'static str,
    /// A recording's sample rate and frames, so that its level plays before it has arrived.
    pub length: Option<(u32, u64)>,
    built_in: Option<&'static [u8]>,
    arrived: OnceLock<Vec<u8>>,
    was_missed: AtomicBool,
}

impl Shipped {
    const fn new(
        name: &'static str,
        length: Option<(u32, u64)>,
        built_in: Option<&'static [u8]>,
    ) -> Self {
        Self {
            name,
            length,
            built_in,
            arrived: OnceLock::new(),
            was_missed: AtomicBool::new(false),
        }
    }

    pub fn all() -> &'static [Self] {
        &FILES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        FILES.iter().find(|file| file.name == name)
    }

    /// None until it has arrived.
    pub fn bytes(&self) -> Option<&[u8]> {
        let bytes = self.built_in.or(self.arrived.get().map(Vec::as_slice));
        self.was_missed.store(bytes.is_none(), Ordering::Relaxed);
        bytes
    }

    pub fn supply(&self, bytes: Vec<u8>) {
        self.arrived.set(bytes).ok();
    }

    /// Whether something is waiting for it.
    pub fn is_missed(&self) -> bool {
        self.was_missed.load(Ordering::Relaxed) && self.arrived.get().is_none()
    }
}
