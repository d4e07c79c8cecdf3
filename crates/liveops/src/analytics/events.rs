//! Every analytics event, declared once. The tracking plan in the docs comes from here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use donut_host::protocol::{AdFormat, Command, VendorEvent};

pub type Properties = BTreeMap<String, Value>;

/// An event as stored and sent. Its id and time are fixed here, so that a retry is the same event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub uuid: String,
    pub event: String,
    pub timestamp: String,
    pub distinct_id: String,
    pub properties: Properties,
}

/// The longest text that every vendor takes as a value.
const LONGEST_VALUE: usize = 100;

pub struct Planned {
    pub name: &'static str,
    pub properties: &'static [&'static str],
    pub when: &'static str,
}

macro_rules! events {
    ($($variant:ident $name:literal { $($field:ident: $type:ty),* } $when:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Tracked { $(#[doc = $when] $variant { $($field: $type),* },)* }

        pub const PLAN: &[Planned] = &[$(Planned { name: $name, properties: &[$(stringify!($field)),*], when: $when },)*];

        impl Tracked {
            pub fn describe(&self) -> (&'static str, Properties) {
                match self {
                    $(Self::$variant { $($field),* } => ($name, properties([$((stringify!($field), json!($field))),*])),)*
                }
            }
        }
    };
}

type Name = &'static str;

#[rustfmt::skip]
events! {
    FirstLaunch "first_launch" {} "Once an install.";
    AppOpen "app_opened" { cold: bool } "At launch, and on return to the foreground, except from an ad.";
    TutorialStep "tutorial_step" { step: Name } "A lesson is learnt.";
    TutorialDone "tutorial_done" { mode: Name, skipped: bool } "A mode's last lesson is learnt, or its lessons are skipped.";
    RunStart "run_start" { mode: Name } "A run begins.";
    LevelStart "level_start" { mode: Name, level: u32 } "A level begins.";
    LevelClear "level_clear" { mode: Name, level: u32, score: u32 } "A level is cleared.";
    LevelFail "level_fail" { mode: Name, level: u32 } "A clash ends the run, unless it is continued.";
    ContinueOffered "continue_offered" { level: u32, with_ad: bool } "The offer to continue appears.";
    ContinueTaken "continue_taken" { level: u32, paid_with: Name } "The run goes on, for an `ad` or for `fruit`.";
    AdStep "ad_step" { format: AdFormat, step: Name } "An ad is `loaded`, `load_failed`, `requested`, `opened`, `show_failed`, `rewarded` or `closed`.";
    AdTap "ad_tapped" { format: AdFormat } "An ad is tapped.";
    AdRevenue "ad_revenue" { format: AdFormat, network: String, usd: f64 } "The ad network reports what an impression earned.";
    FruitEarned "fruit_earned" { amount: u32, source: Name } "Fruit comes from `play`, the `gift` or an `ad`.";
    FruitSpent "fruit_spent" { amount: u32, item: Name } "Fruit buys a candy or a `continue`.";
    TrophyWon "trophy_won" { trophy: Name } "A trophy is awarded.";
    ConfigApplied "config_applied" { keys_set: usize, problems: usize, levels: usize } "New config or levels come into use.";
    Exposure "experiment_exposure" { experiment: String, group: String } "Once a launch for each experiment that the config in use puts this install in.";
    FrameTimes "frame_times" { frames: usize, median_ms: f32, p99_ms: f32, worst_ms: f32 } "As a run ends.";
    Panicked "last_launch_panic" { place: String } "The previous launch ended in a panic, at this file and line.";
}

fn properties<const N: usize>(fields: [(&str, Value); N]) -> Properties {
    let fit = |value: Value| {
        value.as_str().map_or(value.clone(), |text| {
            text.chars().take(LONGEST_VALUE).collect::<String>().into()
        })
    };
    fields.into_iter().map(|(name, value)| (name.to_owned(), fit(value))).collect()
}

/// Ours, AppsFlyer's and Facebook's names for the events that they have standard ones for,
pub const STANDARD_EVENTS: [[&str; 3]; 4] = [
    ["level_clear", "af_level_achieved", "fb_mobile_level_achieved"],
    ["tutorial_done", "af_tutorial_completion", "fb_mobile_tutorial_completion"],
    ["trophy_won", "af_achievement_unlocked", "fb_mobile_achievement_unlocked"],
    ["ad_tapped", "af_ad_click", "AdClick"],
];
/// and for the properties of those events.
const STANDARD_PROPERTIES: [[&str; 3]; 4] = [
    ["level", "af_level", "fb_level"],
    ["score", "af_score", "score"],
    ["trophy", "af_description", "fb_description"],
    ["format", "af_adrev_ad_type", "ad_type"],
];

pub fn vendor_command(name: &str, properties: &Properties) -> Command {
    let standard = STANDARD_EVENTS.iter().find(|names| names[0] == name);
    let [appsflyer, facebook] = [1, 2].map(|vendor| {
        let rename = |key: &String| {
            let names = standard.and(STANDARD_PROPERTIES.iter().find(|names| names[0] == key));
            names.map_or(key.clone(), |names| names[vendor].to_owned())
        };
        let values = properties.iter().map(|(key, value)| (rename(key), value.clone())).collect();
        VendorEvent { name: standard.map_or(name, |names| names[vendor]).to_owned(), values }
    });
    Command::Track { appsflyer, facebook }
}
