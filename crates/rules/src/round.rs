//! One donut: what is stuck in it, and where a throw would land.

use std::ops::Range;
use std::sync::Arc;

use crate::level::Level;
use crate::settings::Settings;
use crate::spin::Pose;
use crate::units::{Angle, MILLI, Micros, SECOND, Seat, TURN, apart};

/// The next donut comes on the last beat within this long of a clear,
const LONGEST_HANDOVER: Micros = SECOND;
/// unless that leaves the old one less than this to burst in.
const SHORTEST_HANDOVER: Micros = 330 * MILLI;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candy {
    pub angle: Angle,
    /// When it landed and who threw it; none for a candy that the level came with.
    pub thrown: Option<(Micros, Seat)>,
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
    /// The game time at which this level's song begins.
    pub start: Micros,
    pub settings: Settings,
    /// In order of angle.
    pub stuck: Vec<Candy>,
    pub fruits: Vec<Fruit>,
    /// Candies that have not stuck yet, including one in flight.
    pub left: u32,
    /// While the donut turns at half speed. It still follows the song.
    pub slowed: Option<Range<Micros>>,
}

impl Round {
    pub fn new(level: Arc<Level>, start: Micros, settings: Settings) -> Self {
        let mut stuck = Vec::with_capacity(level.stuck.len() + level.candies as usize);
        stuck.extend(level.stuck.iter().map(|&angle| Candy { angle, thrown: None }));
        stuck.sort_unstable_by_key(|candy| candy.angle);
        let fruits = level
            .fruits
            .iter()
            .enumerate()
            .map(|(number, &angle)| Fruit { angle, number })
            .collect();
        Self { left: level.candies, level, start, settings, stuck, fruits, slowed: None }
    }

    pub fn pose(&self, time: Micros) -> Pose {
        let written = |time: Micros| self.level.track.spin.at(time - self.start);
        let Pose { mut angle, mut speed } = written(time);
        if let Some(slowed) = self.slowed.as_ref().filter(|slowed| time >= slowed.start) {
            angle -= (written(time.min(slowed.end)).angle - written(slowed.start).angle) / 2;
            speed /= if time < slowed.end { 2 } else { 1 };
        }
        let scale = self.settings.speed_per_mille;
        Pose { angle: angle / 1_000 * scale, speed: speed * scale / 1_000 }
    }

    /// The place on the donut that faces `lane` at `time`.
    pub fn over(&self, lane: Angle, time: Micros) -> Angle {
        (lane - self.pose(time).angle).rem_euclid(TURN)
    }

    /// How far from every stuck candy a throw launched at `time` would land.
    pub fn room(&self, lane: Angle, time: Micros) -> Angle {
        let landing = self.over(lane, time + self.settings.flight);
        self.nearest_stuck(landing).map_or(TURN, |candy| apart(candy.angle, landing))
    }

    pub fn nearest_beat(&self, time: Micros) -> Micros {
        self.start + self.level.track.nearest_beat(time - self.start)
    }

    pub fn next_beat(&self, time: Micros) -> Micros {
        self.start + self.level.track.beat(time - self.start).end
    }

    /// When the next song starts, if this donut is finished at `time`.
    pub(crate) fn handover(&self, time: Micros) -> Micros {
        let latest = time + LONGEST_HANDOVER;
        let beat = self.start + self.level.track.beat(latest - self.start).start;
        if beat >= time + SHORTEST_HANDOVER { beat } else { latest }
    }

    pub(crate) fn nearest_stuck(&self, angle: Angle) -> Option<Candy> {
        self.stuck.iter().copied().min_by_key(|candy| apart(candy.angle, angle))
    }

    /// The stuck candy that a landing at `angle` would hit.
    pub(crate) fn in_the_way(&self, angle: Angle) -> Option<Angle> {
        let nearest = self.nearest_stuck(angle)?.angle;
        (apart(nearest, angle) < self.settings.hit_width).then_some(nearest)
    }

    pub(crate) fn stick(&mut self, angle: Angle, time: Micros, seat: Seat) {
        let place = self.stuck.partition_point(|candy| candy.angle < angle);
        self.stuck.insert(place, Candy { angle, thrown: Some((time, seat)) });
        self.left = self.left.saturating_sub(1);
    }
}
