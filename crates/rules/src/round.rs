//! One donut: what is stuck in it, and where a throw would land.

use std::sync::Arc;

use crate::level::Level;
use crate::settings::Settings;
use crate::spin::Pose;
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, TURN, apart};

/// Candies fly up into the bottom of the donut.
pub const LANE: Angle = 180 * DEGREE;
const HOLD_STEP: usize = 2 * MILLI as usize;
const LONGEST_HOLD: Micros = 2 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candy {
    pub angle: Angle,
    /// None for a candy that the level came with.
    pub landed: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fruit {
    pub angle: Angle,
    /// Its place in the level's list.
    pub number: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub level: Arc<Level>,
    /// The run time at which this level's song begins.
    pub start: Micros,
    pub settings: Settings,
    /// In order of angle.
    pub stuck: Vec<Candy>,
    pub fruits: Vec<Fruit>,
    /// Candies that have not stuck yet, including one in flight.
    pub left: u32,
}

impl Round {
    pub fn new(level: Arc<Level>, start: Micros, settings: Settings) -> Self {
        let mut stuck = Vec::with_capacity(level.stuck.len() + level.candies as usize);
        stuck.extend(level.stuck.iter().map(|&angle| Candy { angle, landed: None }));
        stuck.sort_unstable_by_key(|candy| candy.angle);
        let fruits = level
            .fruits
            .iter()
            .enumerate()
            .map(|(number, &angle)| Fruit { angle, number })
            .collect();
        Self { left: level.candies, level, start, settings, stuck, fruits }
    }

    pub fn pose(&self, time: Micros) -> Pose {
        let Pose { angle, speed } = self.level.track.spin.at(time - self.start);
        let scale = self.settings.speed_per_mille;
        Pose { angle: angle / 1_000 * scale, speed: speed * scale / 1_000 }
    }

    /// The place on the donut that is over the lane at `time`.
    pub fn over_lane(&self, time: Micros) -> Angle {
        (LANE - self.pose(time).angle).rem_euclid(TURN)
    }

    /// How far from every stuck candy a throw launched at `time` would land.
    pub fn room(&self, time: Micros) -> Angle {
        let landing = self.over_lane(time + self.settings.flight);
        self.stuck.iter().map(|candy| apart(candy.angle, landing)).min().unwrap_or(TURN)
    }

    pub fn nearest_beat(&self, time: Micros) -> Micros {
        self.start + self.level.track.nearest_beat(time - self.start)
    }

    pub(crate) fn nearest_stuck(&self, angle: Angle) -> Option<Angle> {
        self.stuck.iter().map(|candy| candy.angle).min_by_key(|&candy| apart(candy, angle))
    }

    pub(crate) fn stick(&mut self, angle: Angle, time: Micros) {
        let place = self.stuck.partition_point(|candy| candy.angle < angle);
        self.stuck.insert(place, Candy { angle, landed: Some(time) });
        self.left -= 1;
    }

    /// Whether the candy at `angle` is in the way at `time`.
    pub(crate) fn blocks_lane(&self, angle: Angle, time: Micros) -> bool {
        apart(self.over_lane(time), angle) < self.settings.hit_width
    }

    /// The first moment from `time` when the candy at `angle` has left the lane and will not
    /// be back in it one flight later.
    pub(crate) fn turned_clear(&self, angle: Angle, time: Micros) -> Option<Micros> {
        (time..time + LONGEST_HOLD).step_by(HOLD_STEP).find(|&launch| {
            !self.blocks_lane(angle, launch)
                && !self.blocks_lane(angle, launch + self.settings.flight)
        })
    }
}
