//! The one protocol between the game and its shims: a JSON object a message, with a version.
//!
//! `tests/fixtures/protocol.json` holds an example of each, and every shim is tested on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Haptic {
    Light,
    Heavy,
    Success,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdFormat {
    Rewarded,
    Interstitial,
    Banner,
}

/// Numbers one showing of an ad, so that a late or repeated callback is known for what it is.
pub type Ticket = u32;

/// An analytics event under one vendor's names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VendorEvent {
    pub name: String,
    pub values: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Haptic {
        kind: Haptic,
    },
    KeepAwake {
        on: bool,
    },
    Share {
        text: String,
        /// A PNG, in Base64.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        picture: Option<String>,
    },
    Copy {
        text: String,
    },
    /// Answered by [`Event::Clipboard`].
    Paste,
    OpenLink {
        url: String,
    },
    /// Back was pressed at the menu: go to the background.
    Leave,
    /// Hand a smoke test's report to the device farm and end.
    SmokeDone {
        passed: bool,
        json: String,
        junit: String,
    },
    /// Starts the ad SDK; sent again when the player's answer changes.
    AdsStart {
        personalised: bool,
        child: bool,
    },
    AdLoad {
        format: AdFormat,
    },
    AdShow {
        format: AdFormat,
        ticket: Ticket,
    },
    Banner {
        shown: bool,
    },
    AnalyticsStart {
        child: bool,
    },
    AnalyticsStop,
    Track {
        appsflyer: VendorEvent,
        facebook: VendorEvent,
    },
    TrackAdRevenue {
        format: AdFormat,
        network: String,
        usd: f64,
    },
    /// Apple's prompt. Every shim answers with [`Event::TrackingAnswered`].
    AskTracking,
    /// Answers [`Visibility::Covered`]: the game has paused, gone silent and saved.
    PutAway,
    /// The game cannot go on or draw. Show this in the system's own dialog.
    Fatal {
        text: String,
    },
    /// A smoke scenario has begun: nothing may reach a vendor again in this process.
    SmokeStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Active,
    /// Under a share sheet, Control Centre or a system prompt.
    Covered,
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finger {
    Down,
    Move,
    Up,
    Cancel,
}

/// What a shim knows before the first frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub locale: String,
    pub args: Vec<String>,
    pub device: String,
    pub os: String,
    /// The page's own address, in a browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// It has none of a phone's SDKs. Any ads are a portal's, which asks the player for itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_vendors: bool,
}

/// In physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Insets {
    pub top: u32,
    pub bottom: u32,
    pub left: u32,
    pub right: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Hello(Hello),
    Insets(Insets),
    Back,
    Clipboard {
        text: String,
    },
    Locale {
        tag: String,
    },
    /// Arguments that came after launch, from a link or an intent.
    Launch {
        args: Vec<String>,
    },
    Presence {
        state: Visibility,
    },
    /// In physical pixels. `age` is how many microseconds ago the system saw it.
    Touch {
        id: u64,
        phase: Finger,
        x: f32,
        y: f32,
        age: i64,
    },
    /// A key went down. `code` is its W3C name.
    Key {
        code: String,
        age: i64,
    },
    /// There is no share sheet, so what was shared is on the clipboard.
    Copied,
    /// A call came or the headphones were unplugged.
    Interrupted,
    AdsReady,
    AdsFailed {
        reason: String,
    },
    AdLoaded {
        format: AdFormat,
    },
    AdLoadFailed {
        format: AdFormat,
        reason: String,
    },
    AdOpened {
        ticket: Ticket,
    },
    AdShowFailed {
        ticket: Ticket,
        reason: String,
    },
    AdClicked {
        format: AdFormat,
    },
    AdRewarded {
        ticket: Ticket,
    },
    AdClosed {
        ticket: Ticket,
    },
    AdRevenue {
        format: AdFormat,
        network: String,
        usd: f64,
    },
    /// The banner stands on the bottom inset. Zero when there is none.
    BannerHeight {
        pixels: u32,
    },
    TrackingAnswered {
        allowed: bool,
    },
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    v: u64,
    #[serde(flatten)]
    message: T,
}

pub fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(&Envelope { v: VERSION, message }).expect("a message is plain data")
}

pub fn decode<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, String> {
    match serde_json::from_str::<Envelope<T>>(json).map_err(|error| error.to_string())? {
        Envelope { v: VERSION, message } => Ok(message),
        Envelope { v, .. } => Err(format!("protocol version {v}, not {VERSION}")),
    }
}
