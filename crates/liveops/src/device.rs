//! What belongs to this install and must not follow a backup to another phone.

use std::io;
use std::path::Path;

use donut_host::storage::is_missing;
use donut_host::{Storage, fresh_id};
use serde::{Deserialize, Serialize};

use crate::ads::DailyCount;

const STATE: &str = "device/state.json";
/// The state under this name says Decline, whatever is in it. A full disk can still rename.
const DECLINED: &str = "device/declined.json";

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
    pub ads: DailyCount,
    /// The real state could not be read, and only a new answer is worth writing over it.
    #[serde(skip)]
    is_stand_in: bool,
}

impl DeviceState {
    /// A missing or damaged file makes a new install, which asks for consent again.
    pub fn open(storage: &(dyn Storage + 'static), folder: &Path) -> Self {
        let stand_in = || Self { is_stand_in: true, ..Self::fresh() };
        match storage.read_own(&folder.join(STATE)) {
            Ok(bytes) => serde_json::from_slice(&bytes).unwrap_or_else(|_| Self::fresh()),
            Err(error) if !is_missing(&error) => stand_in(),
            Err(_) => match storage.read_own(&folder.join(DECLINED)) {
                Ok(bytes) => {
                    let mut state =
                        serde_json::from_slice(&bytes).unwrap_or_else(|_| Self::fresh());
                    state.answer(false);
                    state
                }
                Err(error) if is_missing(&error) => Self::fresh(),
                Err(_) => stand_in(),
            },
        }
    }

    fn fresh() -> Self {
        Self {
            version: 1,
            install_id: fresh_id(),
            analytics_id: None,
            consent: None,
            first_launch_sent: false,
            ads: DailyCount::default(),
            is_stand_in: false,
        }
    }

    pub fn answer(&mut self, accepted: bool) {
        self.consent = Some(accepted);
        self.analytics_id = accepted.then(|| self.analytics_id.take().unwrap_or_else(fresh_id));
        self.is_stand_in = false;
    }

    pub fn store(&self, storage: &(dyn Storage + 'static), folder: &Path) -> io::Result<()> {
        if self.is_stand_in {
            return Ok(());
        }
        let (state, declined) = (folder.join(STATE), folder.join(DECLINED));
        match storage.write_json(&state, self) {
            Ok(()) => {
                storage.remove(&declined).ok();
                Ok(())
            }
            Err(_) if self.consent == Some(false) => storage.rename(&state, &declined),
            Err(error) => Err(error),
        }
    }
}
