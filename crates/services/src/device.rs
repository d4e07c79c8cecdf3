//! What belongs to this install and must not follow a backup to another phone.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::ads::Ledger;
use crate::files;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceState {
    version: u32,
    /// Places this install in config rollouts. Analytics never see it.
    pub install_id: String,
    /// Made on accepting and dropped on declining. Config never sees it.
    pub analytics_id: Option<String>,
    /// None until the player has answered.
    pub consent: Option<bool>,
    pub first_launch_sent: bool,
    pub ads: Ledger,
}

/// From the system's entropy.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// A random UUID.
pub fn fresh_id() -> String {
    let (high, low) = (fresh_seed() & !0xF000 | 0x4000, fresh_seed() >> 2 | 1 << 63);
    format!(
        "{:08x}-{:04x}-{:04x}-{:04x}-{:012x}",
        high >> 32,
        high >> 16 & 0xFFFF,
        high & 0xFFFF,
        low >> 48,
        low & 0xFFFF_FFFF_FFFF
    )
}

impl DeviceState {
    pub fn path(data_dir: &Path) -> PathBuf {
        data_dir.join("device/state.json")
    }

    /// A missing or damaged file makes a new install, which asks for consent again.
    pub fn open(data_dir: &Path) -> Self {
        files::read_json(&Self::path(data_dir)).unwrap_or_else(Self::fresh)
    }

    pub fn fresh() -> Self {
        Self {
            version: 1,
            install_id: fresh_id(),
            analytics_id: None,
            consent: None,
            first_launch_sent: false,

            ads: Ledger::default(),
        }
    }

    pub fn answer(&mut self, accepted: bool) {
        self.consent = Some(accepted);
        self.analytics_id = accepted.then(|| self.analytics_id.take().unwrap_or_else(fresh_id));
    }
}
