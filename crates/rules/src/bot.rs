//! Bots. They only choose when to tap, and the tap goes through the same rules as a person's.

use crate::random::{Random, Stream};
use crate::round::{LANE, Round};
use crate::run::Run;
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, TURN, time_to_turn};

/// A change of spin later than this before a tap comes too late to act on.
pub const REACTION: Micros = 250 * MILLI;
/// How many standard deviations of room a bot wants before it takes a gap.
const WANTED_SIGMAS: i64 = 3;
/// How often a bot thinks again on seeing the spin change, before it throws anyway.
const PATIENCE: usize = 12;
/// A bot looks again sooner than wait longer than this, as on a donut that has stopped to reverse.
const LONGEST_WAIT: Micros = 4 * SECOND;
/// A bot pauses up to this long between throws, so that attempts meet the chart differently.
const LONGEST_PAUSE: Micros = 400 * MILLI;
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

#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    random: Random,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, random: Random::new(seed, Stream::Bot) }
    }

    /// The next tap, for a run whose lane is free; none if it is over or cannot be won.
    pub fn next_tap(&mut self, run: &Run) -> Option<Micros> {
        if run.ended().is_some() {
            return None;
        }
        let (round, now) = (run.round(), run.now().max(run.opens()));
        if self.skill == Skill::Perfect {
            return foresee(round, now + REACTION);
        }
        let sigma = self.skill.sigma();
        let mut look = now + self.random.below(LONGEST_PAUSE as usize) as Micros;
        let mut tap = look;
        for _ in 0..PATIENCE {
            let seen = round.pose(look).speed;
            tap = aim(round, look, sigma);
            let last_chance = tap - REACTION;
            let steady = round.pose(last_chance).speed == seen;
            // While the spin is easing into a new speed, watch it settle.
            let easing = round.pose(last_chance - 10 * MILLI).speed != seen;
            if steady && !easing && on_course(round, look, last_chance) {
                break;
            }
            look = last_chance.max(look + 60 * MILLI);
        }
        Some((tap + self.random.normal(sigma)).max(now))
    }

    /// Plays until the run ends, `stages` donuts are cleared or no tap can be found.
    /// Returns the donuts cleared.
    pub fn play(&mut self, run: &mut Run, stages: u32) -> u32 {
        let mut cleared = 0;
        while cleared < stages
            && let Some(tap) = self.next_tap(run)
        {
            run.tap(tap);
            while let Some(due) = run.next_due() {
                run.advance(due);
            }
            let clears = run
                .take_events()
                .filter(|(_, event)| matches!(event, crate::Event::Cleared { .. }));
            cleared += clears.count() as u32;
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
fn foresee(round: &Round, from: Micros) -> Option<Micros> {
    let fits = |&time: &Micros| round.room(time) >= round.settings.hit_width;
    let next_beat =
        |&time: &Micros| Some(round.start + round.level.track.beat(time - round.start).end);
    let mut beats = std::iter::successors(next_beat(&from), next_beat).take(8);
    beats.find(fits).or_else(|| (from..from + SEARCH_LIMIT).step_by(SEARCH_STEP).find(fits))
}

/// When to tap, supposing that the spin seen at `look` holds: in the first gap to come round
/// that is wide enough, on a beat if one fits; failing that, in the middle of the widest.
fn aim(round: &Round, look: Micros, sigma: Micros) -> Micros {
    let earliest = look + REACTION;
    let on_beat = |from: Micros, until: Micros| {
        let beat = round.start + round.level.track.beat(from - round.start).end;
        if beat <= until { beat } else { from }
    };
    let pose = round.pose(look);
    let lead = crate::units::turned(pose.speed, REACTION + round.settings.flight);
    let landing = (LANE - pose.angle - lead).rem_euclid(TURN);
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
    let when = |angle: Angle| earliest + time_to_turn(angle, pose.speed);
    let (width, margin) = (round.settings.hit_width, WANTED_SIGMAS * sigma);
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
