//! Wall time, real or simulated. Nothing else in the app reads a system clock.

use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use bevy::prelude::*;
use donut_rules::{Micros, SECOND};
use donut_services::progress::daily::local_day;

use crate::Frame;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(Frame::Wall));
}

/// Time since the first call, which is at launch.
pub fn monotonic() -> Micros {
    static LAUNCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    LAUNCH.elapsed().as_micros() as Micros
}

#[derive(Resource, Debug, Default)]
pub struct Wall {
    pub now: Micros,
    /// Since the previous frame.
    pub delta: Micros,
    pub simulated: Option<Simulated>,
}

#[derive(Clone, Copy, Debug)]
pub struct Simulated {
    /// How long each frame lasts.
    pub step: Micros,
    pub unix_at_launch: i64,
}

impl Wall {
    /// For decoration. It starts again each hour, before an `f32` gets coarse.
    pub fn seconds(&self) -> f32 {
        crate::gfx::motion::seconds(self.now % (3_600 * SECOND))
    }

    pub fn unix_seconds(&self) -> i64 {
        match self.simulated {
            Some(simulated) => simulated.unix_at_launch + self.now / SECOND,
            None => SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64),
        }
    }

    pub fn today(&self) -> i64 {
        local_day(self.unix_seconds())
    }
}

pub(crate) fn tick(mut wall: ResMut<Wall>) {
    wall.delta = wall.simulated.map_or_else(|| monotonic() - wall.now, |simulated| simulated.step);
    wall.now += wall.delta;
}
