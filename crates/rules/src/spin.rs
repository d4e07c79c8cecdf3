//! The donut's angle as a function of song time.

use std::sync::Arc;

use crate::chart::{Action, Note};
use crate::fingerprint::Fingerprint;
use crate::units::{Angle, MILLI, Micros, Speed, turned};

/// How long a change of speed takes to ease in.
pub const RAMP: Micros = 250 * MILLI;

/// Three passes of the song: the first, then two that repeat for ever. It takes two because
/// an odd number of reverses leaves the donut turning the other way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spin {
    knots: Arc<[Knot]>,
    length: Micros,
    turn_per_repeat: Angle,
}

/// Speed is linear from one knot to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Knot {
    time: Micros,
    pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub angle: Angle,
    pub speed: Speed,
}

impl Pose {
    fn after(self, time: Micros, speed: Speed) -> Self {
        Self { angle: self.angle + turned(self.speed + speed, time) / 2, speed }
    }
}

impl Spin {
    /// `notes` are in time order and before `length`. Until told otherwise, spin is medium.
    pub fn new(notes: &[Note], length: Micros, [slow, medium, fast]: [Speed; 3]) -> Self {
        let (mut pace, mut direction, mut initial) = (medium, 1, medium);
        // Each change of target adds a slope for one ramp, so that changes may overlap.
        let mut slopes = vec![(length, 0), (3 * length, 0)];
        for pass in 0..3 {
            for note in notes {
                let before = pace * direction;
                match note.action() {
                    Some(Action::Slow) => pace = slow,
                    Some(Action::Medium) => pace = medium,
                    Some(Action::Fast) => pace = fast,
                    Some(Action::Reverse) => direction = -direction,
                    Some(Action::Hop) | None => {}
                }
                let (time, change) = (pass * length + note.time, pace * direction - before);
                if time == 0 {
                    initial += change;
                } else if change != 0 {
                    slopes.extend([(time, change), (time + RAMP, -change)]);
                }
            }
        }
        slopes.sort_unstable();

        let mut last = Knot { time: 0, pose: Pose { angle: 0, speed: initial } };
        let mut knots = vec![last];
        let (mut slope, mut gained) = (0, 0);
        for (time, change) in slopes {
            if time > last.time {
                gained += slope * (time - last.time);
                last =
                    Knot { time, pose: last.pose.after(time - last.time, initial + gained / RAMP) };
                knots.push(last);
            }
            slope += change;
        }
        let mut spin = Self { knots: knots.into(), length, turn_per_repeat: 0 };
        spin.turn_per_repeat = spin.unlooped(3 * length).angle - spin.unlooped(length).angle;
        spin
    }

    /// Before the song starts, the donut turns steadily at its first speed.
    pub fn at(&self, time: Micros) -> Pose {
        if time < 3 * self.length {
            return self.unlooped(time);
        }
        let repeats = (time - self.length) / (2 * self.length);
        let pose = self.unlooped(time - repeats * 2 * self.length);
        Pose { angle: pose.angle + repeats * self.turn_per_repeat, ..pose }
    }

    /// What it takes to keep, in changes of speed.
    pub(crate) fn size(&self) -> usize {
        self.knots.len()
    }

    pub(crate) fn add_to(&self, print: Fingerprint) -> Fingerprint {
        let add = |print: Fingerprint, knot: &Knot| {
            print.i64(knot.time).i64(knot.pose.angle).i64(knot.pose.speed)
        };
        print.list(&self.knots, add).i64(self.length).i64(self.turn_per_repeat)
    }

    fn unlooped(&self, time: Micros) -> Pose {
        let next = self.knots.partition_point(|knot| knot.time <= time);
        let from = self.knots[next.saturating_sub(1)];
        let speed = match self.knots.get(next) {
            Some(to) if to.pose.speed != from.pose.speed => {
                let gain = (to.pose.speed - from.pose.speed) * (time - from.time);
                from.pose.speed + gain / (to.time - from.time)
            }
            _ => from.pose.speed,
        };
        from.pose.after(time - from.time, speed)
    }
}
