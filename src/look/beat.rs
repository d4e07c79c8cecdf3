//! The rules' angles and beats, as drawing wants them.

use donut_rules::track::Track;
use donut_rules::{Angle, DEGREE, Micros};

pub fn radians(angle: Angle) -> f32 {
    (angle.rem_euclid(360 * DEGREE) as f32 / DEGREE as f32).to_radians()
}

/// Where a song is in its beat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pulse {
    pub number: i64,
    /// From 0 on the beat to 1 on the next.
    pub phase: f32,
}

impl Pulse {
    pub fn of(track: &Track, time: Micros) -> Self {
        let beat = track.beat(time);
        Self {
            number: beat.number,
            phase: (time - beat.start) as f32 / (beat.end - beat.start) as f32,
        }
    }

    /// 1 on the beat, falling away quickly.
    pub fn thump(self) -> f32 {
        (1.0 - self.phase).powi(4)
    }

    /// Between -1 and 1, reaching one side on each beat.
    pub fn sway(self) -> f32 {
        ((self.number.rem_euclid(2) as f32 + self.phase) * std::f32::consts::PI).cos()
    }
}
