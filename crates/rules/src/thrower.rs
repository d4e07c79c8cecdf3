//! One lane: one candy flies at a time, and a tap made too soon is kept.

use crate::round::Round;
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, Seat, apart};

/// A lone player's candies fly up into the bottom of the donut.
pub const LANE: Angle = 180 * DEGREE;
const HOLD_STEP: usize = 2 * MILLI as usize;
const LONGEST_HOLD: Micros = 2 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Free,
    /// A kept tap waits for the previous candy to turn clear.
    Holding {
        launch: Micros,
        perfect: bool,
    },
    /// `kept` is a tap made during the flight, and whether it was a Perfect.
    Flying {
        launch: Micros,
        perfect: bool,
        kept: Option<bool>,
    },
}

pub(crate) enum Step {
    Launched,
    Stuck { angle: Angle, perfect: bool },
    Clashed { angle: Angle, against: Angle },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrower {
    /// The side of the donut that this lane meets.
    pub lane: Angle,
    /// Taps before this time are ignored.
    pub opens: Micros,
    state: State,
    /// Where and when the previous candy stuck.
    previous: Option<(Angle, Micros)>,
    last_perfect_beat: Option<Micros>,
}

impl Thrower {
    pub(crate) fn new(lane: Angle, opens: Micros) -> Self {
        Self { lane, opens, state: State::Free, previous: None, last_perfect_beat: None }
    }

    /// Whether the tap counted. One that fires at once is due at `time`.
    pub(crate) fn tap(&mut self, round: &Round, time: Micros) -> bool {
        match self.state {
            _ if time < self.opens => return false,
            State::Free => {
                let perfect = self.judge(round, time);
                match self.previous.filter(|&previous| self.would_hit_own(round, previous, time)) {
                    Some((angle, _)) => self.hold(round, angle, time, perfect),
                    None => self.state = State::Holding { launch: time, perfect },
                }
            }
            State::Flying { launch, perfect, kept: None } => {
                self.state = State::Flying { launch, perfect, kept: Some(self.judge(round, time)) };
            }
            // One tap is kept; more would fire long after the finger had stopped.
            State::Flying { .. } | State::Holding { .. } => return false,
        }
        true
    }

    /// When a kept tap fires or a flying candy lands.
    pub fn next_due(&self, round: &Round) -> Option<Micros> {
        match self.state {
            State::Free => None,
            State::Holding { launch, .. } => Some(launch),
            State::Flying { launch, .. } => Some(launch + round.settings.flight),
        }
    }

    /// When the flying candy was launched.
    pub fn flying_since(&self) -> Option<Micros> {
        if let State::Flying { launch, .. } = self.state { Some(launch) } else { None }
    }

    /// When the lane last became ready for a throw.
    pub fn resting_since(&self) -> Micros {
        self.previous.map_or(self.opens, |(_, landed)| landed.max(self.opens))
    }

    /// Does what is due.
    pub(crate) fn step(&mut self, round: &mut Round, seat: Seat) -> Option<Step> {
        let time = self.next_due(round)?;
        match std::mem::replace(&mut self.state, State::Free) {
            State::Free => None,
            State::Holding { launch, perfect } => {
                self.state = State::Flying { launch, perfect, kept: None };
                Some(Step::Launched)
            }
            State::Flying { perfect, kept, .. } => {
                let angle = round.over(self.lane, time);
                if let Some(against) = round.in_the_way(angle) {
                    return Some(Step::Clashed { angle, against });
                }
                round.stick(angle, time, seat);
                self.previous = Some((angle, time));
                if let Some(perfect) = kept {
                    self.hold(round, angle, time, perfect);
                }
                Some(Step::Stuck { angle, perfect })
            }
        }
    }

    /// Drops any kept tap and ignores new ones until `time`.
    pub(crate) fn close_until(&mut self, time: Micros) {
        self.state = State::Free;
        self.opens = time;
    }

    /// Each beat gives one Perfect at most.
    fn judge(&mut self, round: &Round, time: Micros) -> bool {
        let beat = round.nearest_beat(time);
        (time - beat).abs() <= round.settings.perfect_window
            && self.last_perfect_beat.replace(beat) != Some(beat)
    }

    /// True if a throw now would hit the previous candy before it has ever turned clear.
    fn would_hit_own(&self, round: &Round, (angle, landed): (Angle, Micros), time: Micros) -> bool {
        self.is_blocked(round, angle, time + round.settings.flight)
            && self.turned_clear(round, angle, landed).is_some_and(|clear| time < clear)
    }

    fn hold(&mut self, round: &Round, angle: Angle, time: Micros, perfect: bool) {
        if let Some(launch) = self.turned_clear(round, angle, time) {
            self.state = State::Holding { launch, perfect };
        }
    }

    fn is_blocked(&self, round: &Round, candy: Angle, time: Micros) -> bool {
        apart(round.over(self.lane, time), candy) < round.settings.hit_width
    }

    /// The first moment from `time` when the candy has left the lane and will not be back in
    /// it one flight later.
    fn turned_clear(&self, round: &Round, candy: Angle, time: Micros) -> Option<Micros> {
        (time..time + LONGEST_HOLD).step_by(HOLD_STEP).find(|&launch| {
            !self.is_blocked(round, candy, launch)
                && !self.is_blocked(round, candy, launch + round.settings.flight)
        })
    }
}
