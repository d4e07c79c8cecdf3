//! The host, and wall time from it, real or simulated.

use std::sync::Arc;

use bevy::prelude::*;
use donut_host::clock::{Micros, SECOND};
use donut_host::{Clock, Host};

use crate::frame::Frame;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tick.in_set(Frame::Arrive));
}

/// Storage, HTTP, tasks and the clock.
#[derive(Resource, Clone, Deref)]
pub struct Machine(pub Host);

#[derive(Resource)]
pub struct WallClock {
    /// At the start of this frame, since launch.
    pub now: Micros,
    /// Since the previous frame.
    pub delta: Micros,
    pub simulated: Option<Simulated>,
    clock: Arc<dyn Clock>,
}

#[derive(Clone, Copy, Debug)]
pub struct Simulated {
    /// How long each frame lasts.
    pub step: Micros,
    pub unix_at_launch: i64,
}

impl WallClock {
    pub(crate) fn new(clock: Arc<dyn Clock>, simulated: Option<Simulated>) -> Self {
        Self { now: 0, delta: 0, simulated, clock }
    }

    pub fn unix_seconds(&self) -> i64 {
        match self.simulated {
            Some(simulated) => simulated.unix_at_launch + self.now / SECOND,
            None => self.clock.unix_seconds(),
        }
    }

    /// Days since 1970 where the player is.
    pub fn today(&self) -> i64 {
        let now = self.unix_seconds();
        (now + self.clock.utc_offset(now)).div_euclid(86_400)
    }
}

pub(crate) fn tick(mut wall: ResMut<WallClock>) {
    wall.delta = wall
        .simulated
        .map_or_else(|| wall.clock.monotonic() - wall.now, |simulated| simulated.step);
    wall.now += wall.delta;
}
