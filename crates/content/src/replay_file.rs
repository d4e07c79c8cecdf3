//! The stored form of a replay, and checking one against the rules.

use std::sync::Arc;

use donut_rules::level::fingerprint;
use donut_rules::modes::party::{SEATS, Seats, Sitter};
use donut_rules::modes::race::Course;
use donut_rules::run::Checkpoint;
use donut_rules::{DEGREE, Level, MILLI, Micros, Mode, Plan, SECOND, Settings};
use donut_rules::{Game, Input, ModeKind, Outcome, Replay};
use serde::{Deserialize, Serialize};

use donut_host::storage::Limit;

const VERSION: u64 = 1;
pub const LIMIT: Limit = Limit { bytes: 4 << 20, name: "4 MB for a replay" };
/// Beyond any real run; a file that says more was edited.
pub const MAX_STAGE: u32 = 1_000_000;
const LONGEST_RUN: Micros = 48 * 3_600 * SECOND;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayFile {
    version: u64,
    mode: String,
    seed: u64,
    stage: u32,
    start_score: u32,
    start_streak: u32,
    settings: StoredSettings,
    /// A fingerprint of the levels that it was played on.
    levels: u32,
    course: u8,
    /// A letter for each Party seat: `p`erson, `c`omputer or `-`.
    seats: [char; SEATS],
    /// A time with the seat that tapped, or with null for a continue.
    inputs: Vec<(Micros, Option<u8>)>,
    end: Micros,
    /// What the run claims. It is never trusted.
    pub score: u32,
}

/// Declares the stored settings with the values that a replay may give each.
macro_rules! stored_settings {
    ($($field:ident: $type:ty = $range:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        struct StoredSettings { $($field: $type,)* }

        impl StoredSettings {
            fn new(settings: Settings) -> Self {
                Self { $($field: settings.$field,)* }
            }

            fn checked(self) -> Result<Settings, String> {
                $(if !$range.contains(&self.$field) {
                    return Err(format!("its setting {} is out of range", stringify!($field)));
                })*
                Ok(Settings { $($field: self.$field,)* })
            }
        }
    };
}

stored_settings! {
    flight: i64 = MILLI..=SECOND,
    hit_width: i64 = DEGREE..=45 * DEGREE,
    fruit_width: i64 = 0..=180 * DEGREE,
    perfect_window: i64 = 0..=SECOND,
    speed_per_mille: i64 = 100..=10_000,
    lap_speedup_per_mille: i64 = 0..=1_000,
    candy_points: u32 = 0..=1_000,
    fruit_points: u32 = 0..=1_000,
    max_multiplier: u32 = 1..=100,
    challenge_first_level: u32 = 1..=10_000,
    challenge_levels: u32 = 1..=10_000,
    time_attack_limit: i64 = SECOND..=600 * SECOND,
}

/// A result as the one number that the format keeps.
pub fn stored_score(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Points(points) => points,
        Outcome::Placing { finish, .. } => finish.map_or(0, |time| (time / MILLI) as u32),
        Outcome::Winner(seat) => seat.map_or(0, |seat| u32::from(seat) + 1),
    }
}

impl ReplayFile {
    pub fn new(game: &Game) -> Self {
        Self::of(game.replay(), &game.series.levels, game.outcome())
    }

    pub fn of(replay: Replay, levels: &[Arc<Level>], outcome: Outcome) -> Self {
        let Replay { plan, settings, inputs, end } = replay;
        let course = if let Mode::Race(course) = plan.mode { course.number() as u8 } else { 0 };
        let seats = if let Mode::Party(seats) = plan.mode { seats.0 } else { Default::default() };
        let seat = |input| if let Input::Tap(seat) = input { Some(seat) } else { None };
        Self {
            version: VERSION,
            mode: plan.mode.kind().name().to_owned(),
            seed: plan.seed,
            stage: plan.from.stage,
            start_score: plan.from.score,
            start_streak: plan.from.streak,
            settings: StoredSettings::new(settings),
            levels: fingerprint(levels),
            course,
            seats: seats.map(|sitter| match sitter {
                Sitter::Person => 'p',
                Sitter::Computer => 'c',
                Sitter::Nobody => '-',
            }),
            inputs: inputs.into_iter().map(|(time, input)| (time, seat(input))).collect(),
            end,
            score: stored_score(outcome),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let not_a_replay = |error| format!("not a replay: {error}");
        let json: serde_json::Value = serde_json::from_slice(bytes).map_err(not_a_replay)?;
        match json["version"].as_u64() {
            Some(newer) if newer > VERSION => {
                Err("the replay is from a newer version of the game".to_owned())
            }
            _ => serde_json::from_value(json).map_err(not_a_replay),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a replay is plain data")
    }

    /// The replay, if it can be played on `levels`.
    pub fn replay(&self, levels: &[Arc<Level>]) -> Result<Replay, String> {
        let mode = match self.mode.parse().map_err(|_| "its mode is unknown")? {
            ModeKind::Race => Mode::Race(Course::new(self.course.into())),
            ModeKind::Party => Mode::Party(Seats(self.seats.map(|letter| match letter {
                'p' => Sitter::Person,
                'c' => Sitter::Computer,
                _ => Sitter::Nobody,
            }))),
            kind => kind.into(),
        };
        let mut times = self.inputs.iter().map(|&(time, _)| time);
        if self.levels != fingerprint(levels) {
            return Err("it was played on other levels".to_owned());
        } else if self.stage > MAX_STAGE || !(0..=LONGEST_RUN).contains(&self.end) {
            return Err("it is over the limit of 48 hours or a million levels".to_owned());
        } else if !times.clone().is_sorted() || !times.all(|time| (0..=self.end).contains(&time)) {
            return Err("its taps are out of order or outside the run".to_owned());
        }
        Ok(Replay {
            plan: Plan {
                mode,
                seed: self.seed,
                from: Checkpoint {
                    stage: self.stage,
                    score: self.start_score,
                    streak: self.start_streak,
                },
            },
            settings: self.settings.checked()?,
            inputs: self
                .inputs
                .iter()
                .map(|&(time, seat)| (time, seat.map_or(Input::Revive, Input::Tap)))
                .collect(),
            end: self.end,
        })
    }
}
