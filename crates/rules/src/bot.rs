//! Bots. They only choose when to tap, and the tap goes through the same rules as a person's.

use crate::event::Event;
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::run::Run;
use crate::thrower::Thrower;
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, TURN, time_to_turn};

/// A change of spin later than this before a tap comes too late to act on.
pub const REACTION: Micros = 250 * MILLI;
/// How often a bot thinks again on seeing the spin change, before it throws anyway.
const PATIENCE: usize = 12;
/// A bot looks again sooner than wait longer than this, as on a donut that has stopped to reverse.
const LONGEST_WAIT: Micros = 4 * SECOND;
const SEARCH_STEP: usize = MILLI as usize;
const SEARCH_LIMIT: Micros = 60 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Novice,
    Average,
    Skilled,
    /// Knows the chart and never mistimes.
    Perfect,
}

impl Skill {
    /// The standard deviation of the timing error.
    pub fn sigma(self) -> Micros {
        match self {
            Self::Novice => 70 * MILLI,
            Self::Average => 45 * MILLI,
            Self::Skilled => 25 * MILLI,
            Self::Perfect => 0,
        }
    }
}

/// How a bot throws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    pub sigma: Micros,
    /// The room it wants on either side of a throw, in time.
    pub margin: Micros,
    /// It pauses up to this long between throws, so attempts meet the chart differently.
    pub pause: Micros,
}

#[derive(Clone, Debug)]
pub struct Bot {
    manner: Manner,
    random: Random,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        let sigma = skill.sigma();
        Self::with_manner(Manner { sigma, margin: 3 * sigma, pause: 400 * MILLI }, seed)
    }

    pub(crate) fn with_manner(manner: Manner, seed: u64) -> Self {
        Self { manner, random: Random::new(seed, Stream::Bot) }
    }

    /// The next tap from `now` in a lane that is free; none if the perfect bot finds no gap.
    pub fn next_tap(&mut self, round: &Round, thrower: &Thrower, now: Micros) -> Option<Micros> {
        let now = now.max(thrower.opens);
        match self.manner.sigma {
            0 => foresee(round, thrower.lane, now + REACTION),
            _ => Some(self.aim_at(round, thrower.lane, now, None)),
        }
    }

    /// When it would tap, going for the place `target` on the donut if that is clear.
    pub(crate) fn aim_at(
        &mut self,
        round: &Round,
        lane: Angle,
        now: Micros,
        target: Option<Angle>,
    ) -> Micros {
        let target = target.filter(|&target| round.in_the_way(target).is_none());
        let mut look = now + self.random.below(self.manner.pause as usize) as Micros;
        let mut tap = look;
        for _ in 0..PATIENCE {
            let seen = round.pose(look).speed;
            tap = aim(round, lane, look, self.manner.margin, target);
            let last_chance = tap - REACTION;
            let steady = round.pose(last_chance).speed == seen;
            // While the spin is easing into a new speed, watch it settle.
            let easing = round.pose(last_chance - 10 * MILLI).speed != seen;
            if steady && !easing && on_course(round, look, last_chance) {
                break;
            }
            look = last_chance.max(look + 60 * MILLI);
        }
        (tap + self.random.normal(self.manner.sigma)).max(now)
    }

    /// How long before a deadline it gives up waiting for a gap.
    pub(crate) fn last_moment(&mut self) -> Micros {
        REACTION + self.random.normal(self.manner.sigma).abs()
    }

    /// Plays until the run ends, `stages` donuts are cleared or no tap can be found.
    /// Returns the donuts cleared.
    pub fn play(&mut self, run: &mut Run, stages: u32) -> u32 {
        let mut cleared = 0;
        while cleared < stages
            && run.ended().is_none()
            && let Some(tap) = self.next_tap(run.round(), run.thrower(), run.now())
        {
            run.tap(tap);
            while let Some(due) = run.next_due() {
                run.advance(due + run.series().tick - 1);
            }
            cleared += run
                .take_happenings()
                .filter(|it| matches!(it.event, Event::Cleared { .. }))
                .count() as u32;
        }
        cleared
    }
}

/// Whether the donut got to where its speed at `look` promised.
fn on_course(round: &Round, look: Micros, later: Micros) -> bool {
    let seen = round.pose(look);
    let expected = seen.angle + crate::units::turned(seen.speed, later - look);
    (round.pose(later).angle - expected).abs() < DEGREE
}

/// The next beat with room for a candy, or failing that the next moment.
fn foresee(round: &Round, lane: Angle, from: Micros) -> Option<Micros> {
    let fits = |&time: &Micros| round.room(lane, time) >= round.settings.hit_width;
    let next_beat = |&time: &Micros| Some(round.next_beat(time));
    let mut beats = std::iter::successors(next_beat(&from), next_beat).take(8);
    beats.find(fits).or_else(|| (from..from + SEARCH_LIMIT).step_by(SEARCH_STEP).find(fits))
}

/// When to tap, supposing that the spin seen at `look` holds: in the first gap to come round
/// that is wide enough, on a beat if one fits; failing that, in the middle of the widest.
fn aim(round: &Round, lane: Angle, look: Micros, margin: Micros, target: Option<Angle>) -> Micros {
    let earliest = look + REACTION;
    let on_beat = |from: Micros, until: Micros| {
        let beat = round.next_beat(from);
        if beat <= until { beat } else { from }
    };
    let pose = round.pose(look);
    let lead = crate::units::turned(pose.speed, REACTION + round.settings.flight);
    let landing = (lane - pose.angle - lead).rem_euclid(TURN);
    let when = |angle: Angle| earliest + time_to_turn(angle, pose.speed);
    if let Some(target) = target {
        let way = ((landing - target) * pose.speed.signum()).rem_euclid(TURN);
        // Further off than this, a throw in between costs no time.
        if when(way) < earliest + SECOND {
            return when(way);
        }
    }
    let count = round.stuck.len();
    if count == 0 {
        return on_beat(earliest, Micros::MAX);
    }
    // The lane sweeps the donut against the spin. `reach(n)` is the way to the nth candy ahead.
    let first = round.stuck.partition_point(|candy| candy.angle < landing);
    let reach = |n: usize| -> Angle {
        let (laps, n) = ((n / count) as i64 * TURN, n % count);
        laps + if pose.speed < 0 {
            (round.stuck[(first + n) % count].angle - landing).rem_euclid(TURN)
        } else {
            (landing - round.stuck[(first + count - 1 - n) % count].angle - 1).rem_euclid(TURN)
        }
    };
    let width = round.settings.hit_width;
    let (mut behind, mut widest) = (reach(count - 1) - TURN, (Micros::MIN, earliest));
    for n in 0..=count {
        let ahead = reach(n);
        let (opens, closes) = (when(behind + width), when(ahead - width));
        let (from, until) = ((opens + margin).max(earliest), closes - margin);
        if from <= until {
            return on_beat(from, until).min(earliest + LONGEST_WAIT);
        }
        let middle = opens.midpoint(closes);
        if middle >= earliest && closes - opens > widest.0 {
            widest = (closes - opens, middle);
        }
        behind = ahead;
    }
    widest.1.min(earliest + LONGEST_WAIT)
}
