//! The tunable numbers of the rules. A run keeps the ones it began with.

use crate::fingerprint::Fingerprint;
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub flight: Micros,
    /// Candies whose centres are nearer than this clash.
    pub hit_width: Angle,
    /// A fruit this near to a landing is hit.
    pub fruit_width: Angle,
    /// A tap this near to a beat, early or late, is a Perfect.
    pub perfect_window: Micros,
    /// Multiplies every spin speed; 1,000 leaves them as written.
    pub speed_per_mille: i64,
    /// Added to the speed each time the levels repeat.
    pub lap_speedup_per_mille: i64,
    pub candy_points: u32,
    pub fruit_points: u32,
    pub max_multiplier: u32,
    /// The content level, counted from 1, that Challenge shows as its first.
    pub challenge_first_level: u32,
    pub challenge_levels: u32,
    pub time_attack_limit: Micros,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flight: 90 * MILLI,
            hit_width: 17 * DEGREE / 2,
            fruit_width: 13 * DEGREE,
            perfect_window: 80 * MILLI,
            speed_per_mille: 1_000,
            lap_speedup_per_mille: 80,
            candy_points: 1,
            fruit_points: 2,
            max_multiplier: 5,
            challenge_first_level: 16,
            challenge_levels: 15,
            time_attack_limit: 60 * SECOND,
        }
    }
}

impl Settings {
    /// Names these numbers in share codes. The order is part of that format.
    pub fn fingerprint(&self) -> u32 {
        Fingerprint::default()
            .i64(self.flight)
            .i64(self.hit_width)
            .i64(self.fruit_width)
            .i64(self.perfect_window)
            .i64(self.speed_per_mille)
            .i64(self.lap_speedup_per_mille)
            .u32(self.candy_points)
            .u32(self.fruit_points)
            .u32(self.max_multiplier)
            .u32(self.challenge_first_level)
            .u32(self.challenge_levels)
            .i64(self.time_attack_limit)
            .0
    }
}
