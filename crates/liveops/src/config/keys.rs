//! Every config key, declared once. Validation, the docs and the starter sheet come from here.

use donut_progress::Economy;
use donut_rules::{Angle, DEGREE, MILLI, Micros, ModeKind, SECOND, Settings};

use super::value::Kind::{self, Link, Number, Switch, Text, Version, Whole};
use super::value::{Field, Key, Value};

macro_rules! keys {
    ($($name:literal $field:ident: $type:ty = $default:expr, $kind:expr, $about:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Config { $(#[doc = $about] pub $field: $type,)* }

        pub const KEYS: &[Key] = &[$(Key { name: $name, kind: $kind, about: $about },)*];

        impl Default for Config {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Config {
            /// Every key with its value, in the order of [`KEYS`].
            pub fn values(&self) -> Vec<(&'static str, Value)> {
                vec![$(($name, self.$field.to_value()),)*]
            }

            fn value_of(&self, key: &str) -> Option<Value> {
                match key {
                    $($name => Some(self.$field.to_value()),)*
                    _ => None,
                }
            }

            /// Checks `cell` against the key's type and range, and keeps the old value if it fails.
            pub fn set(&mut self, key: &str, cell: &str, decimal_comma: bool) -> Result<(), String> {
                let parse = |kind: Kind| kind.parse(cell, decimal_comma);
                match key {
                    $($name => self.$field = Field::from_value(parse($kind)?).ok_or("its type is declared wrongly")?,)*
                    _ => return Err(format!("{key} is not a key")),
                }
                Ok(())
            }
        }
    };
}

/// Turning one of these off applies at once, and nothing but the product owner turns it back on.
pub const OFF_SWITCHES: [&str; 5] = [
    "ads.enabled",
    "ads.rewarded_enabled",
    "ads.banner_enabled",
    "ads.interstitial_enabled",
    "analytics.enabled",
];

fn rules() -> Settings {
    Settings::default()
}

fn degrees(angle: Angle) -> f64 {
    angle as f64 / DEGREE as f64
}

#[rustfmt::skip]
keys! {
    "spin.speed_scale" spin_speed_scale: f64 = rules().speed_per_mille as f64 / 1e3, Number(0.5, 2.0), "Multiplies every spin speed.";
    "spin.lap_speedup_percent" lap_speedup_percent: u32 = (rules().lap_speedup_per_mille / 10) as u32, Whole(0, 50), "How much faster Endless gets each time the levels repeat.";
    "throw.flight_ms" flight_ms: u32 = (rules().flight / MILLI) as u32, Whole(40, 250), "How long a candy flies.";
    "throw.hit_width_degrees" hit_width_degrees: f64 = degrees(rules().hit_width), Number(4.0, 8.5), "Candies nearer than this clash. Above 8.5 the thinnest would clash without touching.";
    "throw.fruit_width_degrees" fruit_width_degrees: f64 = degrees(rules().fruit_width), Number(5.0, 25.0), "A fruit this near to a landing is hit.";
    "perfect.window_ms" perfect_window_ms: u32 = (rules().perfect_window / MILLI) as u32, Whole(20, 150), "A tap this near to a beat, early or late, is a Perfect.";
    "score.candy" score_candy: u32 = rules().candy_points, Whole(1, 100), "Points for a candy that sticks.";
    "score.fruit" score_fruit: u32 = rules().fruit_points, Whole(0, 100), "Points for a fruit.";
    "score.max_multiplier" max_multiplier: u32 = rules().max_multiplier, Whole(1, 20), "The highest multiplier that Perfects in a row reach.";
    "random.no_repeat" no_repeat: u32 = 3, Whole(0, 9), "A flavour, candy or backdrop is none of this many last picks.";
    "challenge.enabled" challenge_enabled: bool = true, Switch, "Shows Challenge.";
    "challenge.first_level" challenge_first_level: u32 = rules().challenge_first_level, Whole(1, 2000), "The level that Challenge shows as its first. Past the end of the sheet, it uses the last levels.";
    "challenge.levels" challenge_levels: u32 = rules().challenge_levels, Whole(1, 2000), "How many levels Challenge has, if the sheet has that many left.";
    "endless.enabled" endless_enabled: bool = true, Switch, "When off, Play starts Challenge. They cannot both be off.";
    "daily.enabled" daily_enabled: bool = true, Switch, "Shows the daily run.";
    "practice.enabled" practice_enabled: bool = true, Switch, "Shows Practice.";
    "race.enabled" race_enabled: bool = true, Switch, "Shows Race.";
    "party.enabled" party_enabled: bool = true, Switch, "Shows Party.";
    "time_attack.enabled" time_attack_enabled: bool = true, Switch, "Shows Time Attack.";
    "time_attack.seconds" time_attack_seconds: u32 = (rules().time_attack_limit / SECOND) as u32, Whole(5, 120), "How long Time Attack lasts.";
    "tutorial.enabled" tutorial_enabled: bool = true, Switch, "Teaches new players in their first level of each mode.";
    "shop.price_scale" shop_price_scale: f64 = Economy::default().price_scale, Number(0.1, 10.0), "Multiplies every price in the shop.";
    "gift.enabled" gift_enabled: bool = true, Switch, "Offers the daily gift.";
    "gift.fruit" gift_fruit: u32 = Economy::default().gift_fruit, Whole(1, 500), "Fruit in the first day's gift.";
    "gift.streak_bonus" gift_streak_bonus: u32 = Economy::default().gift_streak_bonus, Whole(0, 100), "Fruit added for each day in a row, up to the seventh.";
    "continue.enabled" continue_enabled: bool = true, Switch, "Offers to go on after a clash.";
    "continue.countdown_seconds" continue_countdown_seconds: u32 = 5, Whole(2, 30), "How long the offer stands.";
    "continue.per_run" continue_per_run: u32 = 1, Whole(1, 5), "How many times one run can be continued.";
    "continue.fruit_cost" continue_fruit_cost: u32 = 25, Whole(1, 999), "The price of going on without an ad, and what a reward too late to continue pays.";
    "ads.enabled" ads_enabled: bool = true, Switch, "All ads. Switching off applies at once.";
    "ads.rewarded_enabled" rewarded_enabled: bool = true, Switch, "Ads that the player chooses, to continue or to double the gift.";
    "ads.banner_enabled" banner_enabled: bool = true, Switch, "The banner under the menus.";
    "ads.interstitial_enabled" interstitial_enabled: bool = true, Switch, "Full-screen ads as a run ends.";
    "ads.interstitial_min_seconds" interstitial_min_seconds: u32 = 120, Whole(30, 3600), "The least time from any full-screen ad, rewarded too, to an interstitial.";
    "ads.interstitial_min_runs" interstitial_min_runs: u32 = 3, Whole(1, 50), "The fewest runs from one interstitial to the next.";
    "ads.interstitial_daily_cap" interstitial_daily_cap: u32 = 10, Whole(0, 100), "The most interstitials in a day.";
    "ads.grace_minutes" ads_grace_minutes: u32 = 5, Whole(2, 600), "A new player sees no interstitial until they have played this long.";
    "analytics.enabled" analytics_enabled: bool = true, Switch, "Analytics, for players who accept them. Switching off applies at once.";
    "message.text" message_text: String = String::new(), Text, "A message of the day, shown on the menu. Latin letters only.";
    "update.min_version" update_min_version: String = String::new(), Version, "Older versions ask the player to update, once a launch. They can say no.";
    "update.url" update_url: String = String::new(), Link, "The store page that the update prompt opens.";
    "levels.url" levels_url: String = String::new(), Link, "A level sheet that replaces the shipped one.";
    "config.min_fetch_seconds" min_fetch_seconds: u32 = 300, Whole(1, 86400), "The least time between two fetches of this config.";
}

impl Config {
    pub fn is_off(&self, key: &str) -> bool {
        self.value_of(key) == Some(Value::Switch(false))
    }

    /// A mode with no `enabled` key is always offered.
    pub fn offers(&self, mode: ModeKind) -> bool {
        !KEYS.iter().any(|key| {
            key.name.strip_suffix(".enabled") == Some(mode.name()) && self.is_off(key.name)
        })
    }

    /// Turns off whichever of [`OFF_SWITCHES`] is off in `other`.
    pub fn switch_off_as(&mut self, other: &Self) {
        for key in OFF_SWITCHES.into_iter().filter(|key| other.is_off(key)) {
            self.set(key, "no", false).ok();
        }
    }

    pub fn economy(&self) -> Economy {
        Economy {
            gift_fruit: self.gift_fruit,
            gift_streak_bonus: self.gift_streak_bonus,
            price_scale: self.shop_price_scale,
        }
    }

    pub fn settings(&self) -> Settings {
        let angle = |degrees: f64| (degrees * DEGREE as f64).round() as Angle;
        Settings {
            flight: Micros::from(self.flight_ms) * MILLI,
            hit_width: angle(self.hit_width_degrees),
            fruit_width: angle(self.fruit_width_degrees),
            perfect_window: Micros::from(self.perfect_window_ms) * MILLI,
            speed_per_mille: (self.spin_speed_scale * 1_000.0).round() as i64,
            lap_speedup_per_mille: i64::from(self.lap_speedup_percent) * 10,
            candy_points: self.score_candy,
            fruit_points: self.score_fruit,
            max_multiplier: self.max_multiplier,
            challenge_first_level: self.challenge_first_level,
            challenge_levels: self.challenge_levels,
            time_attack_limit: Micros::from(self.time_attack_seconds) * SECOND,
        }
    }
}
