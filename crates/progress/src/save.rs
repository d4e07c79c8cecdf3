//! The player's progress, as stored in `save.json`.
//!
//! These types are the stored format. To change them, raise [`VERSION`], migrate in
//! [`Save::parse`] and add a fixture.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use donut_content::replay_file::MAX_STAGE;
use donut_rules::fingerprint::Fingerprint;

use crate::calibration::DELAY_MS;
use crate::wallet::Wallet;

pub const VERSION: u64 = 2;
pub(crate) const GHOSTS_KEPT: usize = 8;
pub(crate) const TABLE_LENGTH: usize = 10;
/// Five whole level sheets' worth.
const SONGS_KEPT: usize = 10_000;
const LONGEST_TITLE: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    pub wallet: Wallet,
    pub preferences: Preferences,
    pub picks: Picks,
    /// The lessons that have been finished or skipped.
    pub lessons: BTreeSet<String>,

    /// None is "Surprise me".
    pub equipped: Option<String>,
    pub stats: BTreeMap<String, u32>,
    pub trophies: BTreeSet<String>,
    /// The top ten of each mode, best first.
    pub records: BTreeMap<String, Vec<Record>>,
    /// By song name, which outlasts a reordering of the levels.
    pub(crate) songs_reached: BTreeSet<String>,
    pub challenge: Challenge,
    pub gift: Gift,
    /// The share code of the best Time Attack run on each set of rules and levels, latest first.
    pub ghosts: Vec<String>,
    /// Where to take up a run that the system killed.
    pub unfinished: Option<Unfinished>,
    /// Names the other save files that have been merged into this one, until they are cleared away.
    #[serde(default)]
    pub(crate) merged: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub music: bool,
    pub sound: bool,
    pub vibration: bool,
    pub reduced_motion: bool,
    pub left_handed: bool,
    /// None follows the system.
    pub language: Option<String>,
    pub audio_delay_ms: i32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            music: true,
            sound: true,
            vibration: true,
            reduced_motion: false,
            left_handed: false,
            language: None,
            audio_delay_ms: 0,
        }
    }
}

/// The no-repeat picker's recent picks, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picks {
    pub candy: Vec<String>,
    pub flavour: Vec<String>,
    pub menu_colour: Vec<String>,
    pub play_colour: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Points; in Race, milliseconds; in Party, the winner's candies.
    pub score: u32,
    /// As the player saw it, counted from 1; in Race, the rank; in Party, the rounds played.
    pub level: u32,
    /// Local days since 1970.
    pub day: i64,
    /// A run has one record, however often it is continued or taken up again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub cleared: u32,
    /// The stage, counted from 0, that Play starts at.
    pub current: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gift {
    /// The local day on which the last gift was taken, and the streak that it made.
    pub last_day: Option<i64>,
    pub streak: u32,
    /// The first and last day of each streak, in order. A wrong clock spoils only the days it names.
    #[serde(default)]
    pub(crate) paid: Vec<[i64; 2]>,
    /// Days that format 1 may have paid; it kept only its last streak.
    #[serde(default)]
    pub(crate) closed: Option<[i64; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub mode: String,
    pub seed: u64,
    pub stage: u32,
    pub score: u32,
    pub streak: u32,
    pub continues: u32,
    /// The score at the last clash that was continued from.
    pub clash_score: u32,
    /// Fruit of this level that the clash has paid already.
    pub fruit_paid: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the save is damaged: {0}")]
    Damaged(String),
    #[error("the save is in format {0}, from a newer version of the game")]
    Newer(u64),
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u64,
    #[serde(flatten)]
    save: &'a Save,
}

/// A title as it is stored: a long one by its start and a fingerprint.
fn song_key(title: &str) -> String {
    if title.len() <= LONGEST_TITLE {
        return title.to_owned();
    }
    let start = &title[..title.floor_char_boundary(LONGEST_TITLE - 9)];
    format!("{start}#{:08x}", Fingerprint::of_bytes(title.as_bytes()))
}

impl Save {
    pub fn has_reached(&self, song: &str) -> bool {
        self.songs_reached.contains(&song_key(song))
    }

    pub fn reach_song(&mut self, song: &str) {
        if self.songs_reached.len() >= SONGS_KEPT && !self.has_reached(song) {
            self.songs_reached.pop_first();
        }
        self.songs_reached.insert(song_key(song));
    }

    /// A file may have been edited, or written by a release that had no limits.
    pub(crate) fn within_range(mut self) -> Self {
        let delay = &mut self.preferences.audio_delay_ms;
        *delay = (*delay).clamp(*DELAY_MS.start(), *DELAY_MS.end());
        std::mem::take(&mut self.songs_reached).iter().for_each(|song| self.reach_song(song));
        self.records.values_mut().for_each(|table| table.truncate(TABLE_LENGTH));
        self.ghosts.truncate(2 * GHOSTS_KEPT);
        self.challenge.cleared = self.challenge.cleared.min(MAX_STAGE);
        self.gift.last_day = self.gift.last_day.filter(|day| i32::try_from(*day).is_ok());
        self.gift.paid.retain(|&[first, last]| {
            first <= last && i32::try_from(first).and(i32::try_from(last)).is_ok()
        });
        self.gift.paid.sort_unstable();
        if let Some(run) = &mut self.unfinished {
            run.stage = run.stage.min(MAX_STAGE);
        }
        self
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        let json: serde_json::Value = serde_json::from_slice(bytes).map_err(damaged)?;
        match json["version"].as_u64() {
            // Format 2 only adds fields.
            Some(1..=VERSION) => {
                serde_json::from_value(json).map(Self::within_range).map_err(damaged)
            }
            Some(newer) if newer > VERSION => Err(SaveError::Newer(newer)),
            _ => Err(SaveError::Damaged("it has no version".to_owned())),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Versioned { version: VERSION, save: self })
            .expect("a save is plain data")
    }
}
