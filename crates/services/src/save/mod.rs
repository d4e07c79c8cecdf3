//! The player's progress, as stored in `save.json`.
//!
//! These types are the stored format. To change them, raise [`VERSION`], migrate in
//! [`Save::parse`] and add a fixture.

pub mod store;
pub mod writer;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub fruit: u32,
    pub preferences: Preferences,
    pub picks: Picks,
    /// The lessons that have been finished or skipped.
    pub lessons: BTreeSet<String>,
    /// Candies bought or won, beyond those that everyone has.
    pub candies: BTreeSet<String>,
    /// None is "Surprise me".
    pub equipped: Option<String>,
    pub stats: BTreeMap<String, u32>,
    pub trophies: BTreeSet<String>,
    /// The top ten of each mode, best first.
    pub records: BTreeMap<String, Vec<Record>>,
    /// By song name, which outlasts a reordering of the levels.
    pub songs_reached: BTreeSet<String>,
    pub challenge: Challenge,
    pub gift: Gift,
    /// The share code of the best Time Attack run on each set of rules and levels, latest first.
    pub ghosts: Vec<String>,
    /// Where to take up a run that the system killed.
    pub unfinished: Option<Unfinished>,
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub cleared: u32,
    /// The stage, counted from 0, that Play starts at.
    pub current: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gift {
    /// The latest local day that has been paid.
    pub last_day: Option<i64>,
    pub streak: u32,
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

impl Save {
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        let json: serde_json::Value = serde_json::from_slice(bytes).map_err(damaged)?;
        match json["version"].as_u64() {
            Some(VERSION) => serde_json::from_value(json).map_err(damaged),
            Some(newer) if newer > VERSION => Err(SaveError::Newer(newer)),
            _ => Err(SaveError::Damaged("it has no version".to_owned())),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Versioned { version: VERSION, save: self })
            .expect("a save is plain data")
    }
}
