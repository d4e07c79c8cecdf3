//! A run: taps go in, events come out.

use std::sync::Arc;

use crate::level::Level;
use crate::mode::{Mode, Plan};
use crate::round::{Fruit, Round};
use crate::settings::Settings;
use crate::units::{Angle, MILLI, Micros, SECOND, apart};

/// The next donut comes on the last beat within this long of a clear,
const LONGEST_HANDOVER: Micros = SECOND;
/// unless that leaves the old one less than this to burst in.
const SHORTEST_HANDOVER: Micros = 330 * MILLI;
/// In Practice, the time to see a clash before the next throw.
const CLASH_RECOVERY: Micros = 300 * MILLI;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Thrown,
    Stuck {
        angle: Angle,
        points: u32,
        perfect: bool,
        multiplier: u32,
    },
    FruitHit {
        fruit: Fruit,
        points: u32,
    },
    /// The candy would have landed at `angle`, but one is stuck at `against`.
    Clashed {
        angle: Angle,
        against: Angle,
    },
    /// `round` is the finished donut. Unless the run is won, the next has been set up.
    Cleared {
        stage: u32,
        round: Box<Round>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clashed,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Throw {
    launch: Micros,
    perfect: bool,
}

/// The state of the lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    Free,
    /// A kept tap is waiting for the previous candy to turn clear.
    Holding(Throw),
    /// `kept` is a tap made during the flight, and whether it was a Perfect.
    Flying {
        throw: Throw,
        kept: Option<bool>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    plan: Plan,
    settings: Settings,
    levels: Arc<[Arc<Level>]>,
    stage: u32,
    round: Round,
    lane: Lane,
    /// Where and when the previous candy stuck.
    previous: Option<(Angle, Micros)>,
    opens: Micros,
    last_perfect_beat: Option<Micros>,
    score: u32,
    streak: u32,
    now: Micros,
    ended: Option<(Micros, Ending)>,
    taps: Vec<Micros>,
    events: Vec<(Micros, Event)>,
}

impl Run {
    /// `levels` is never empty. The first song starts at time 0.
    pub fn new(plan: Plan, settings: Settings, levels: Arc<[Arc<Level>]>) -> Self {
        Self {
            round: plan.round(plan.stage, 0, settings, &levels),
            plan,
            settings,
            levels,
            stage: plan.stage,
            lane: Lane::Free,
            previous: None,
            opens: 0,
            last_perfect_beat: None,
            score: plan.score,
            streak: plan.streak,
            now: Micros::MIN,
            ended: None,
            taps: Vec::with_capacity(32),
            events: Vec::with_capacity(8),
        }
    }

    /// A tap never goes back in time. It does nothing between donuts or after the end.
    pub fn tap(&mut self, time: Micros) {
        self.advance(time);
        let time = self.now;
        if self.ended.is_some() || time < self.opens {
            return;
        }
        match self.lane {
            Lane::Free => {
                let perfect = self.judge(time);
                match self.previous.filter(|&previous| self.would_hit_own(previous, time)) {
                    Some((angle, _)) => self.hold(angle, time, perfect),
                    None => self.launch(Throw { launch: time, perfect }),
                }
            }
            Lane::Flying { throw, kept: None } => {
                self.lane = Lane::Flying { throw, kept: Some(self.judge(time)) };
            }
            // One tap is kept; more would fire long after the finger had stopped.
            Lane::Flying { .. } | Lane::Holding(_) => return,
        }
        self.taps.push(time);
    }

    /// Resolves everything due by `time`, each at its own moment.
    pub fn advance(&mut self, time: Micros) {
        self.now = self.now.max(time);
        while self.next_due().is_some_and(|due| due <= self.now) {
            match std::mem::replace(&mut self.lane, Lane::Free) {
                Lane::Holding(throw) => self.launch(throw),
                Lane::Flying { throw, kept } => self.land(throw, kept),
                Lane::Free => {}
            }
        }
    }

    /// When a kept tap fires or a flying candy lands.
    pub fn next_due(&self) -> Option<Micros> {
        match self.lane {
            Lane::Free => None,
            Lane::Holding(throw) => Some(throw.launch),
            Lane::Flying { throw, .. } => Some(throw.launch + self.settings.flight),
        }
    }

    /// Each beat gives one Perfect at most.
    fn judge(&mut self, time: Micros) -> bool {
        let beat = self.round.nearest_beat(time);
        (time - beat).abs() <= self.settings.perfect_window
            && self.last_perfect_beat.replace(beat) != Some(beat)
    }

    /// True if a throw now would hit the previous candy before it has ever turned clear.
    fn would_hit_own(&self, (angle, landed): (Angle, Micros), time: Micros) -> bool {
        self.round.blocks_lane(angle, time + self.settings.flight)
            && self.round.turned_clear(angle, landed).is_some_and(|clear| time < clear)
    }

    fn hold(&mut self, angle: Angle, time: Micros, perfect: bool) {
        if let Some(launch) = self.round.turned_clear(angle, time) {
            self.lane = Lane::Holding(Throw { launch, perfect });
        }
    }

    fn launch(&mut self, throw: Throw) {
        self.lane = Lane::Flying { throw, kept: None };
        self.events.push((throw.launch, Event::Thrown));
    }

    fn land(&mut self, throw: Throw, kept: Option<bool>) {
        let time = throw.launch + self.settings.flight;
        let angle = self.round.over_lane(time);
        let in_the_way = |&candy: &Angle| apart(candy, angle) < self.settings.hit_width;
        if let Some(against) = self.round.nearest_stuck(angle).filter(in_the_way) {
            self.events.push((time, Event::Clashed { angle, against }));
            self.streak = 0;
            match self.plan.mode {
                Mode::Practice => self.opens = time + CLASH_RECOVERY,
                _ => self.ended = Some((time, Ending::Clashed)),
            }
            return;
        }
        self.round.stick(angle, time);
        self.previous = Some((angle, time));
        self.score_landing(angle, time, throw.perfect);
        if self.round.left == 0 {
            self.clear(time);
        } else if let Some(perfect) = kept {
            self.hold(angle, time, perfect);
        }
    }

    fn score_landing(&mut self, angle: Angle, time: Micros, perfect: bool) {
        self.streak = if perfect { self.streak.saturating_add(1) } else { 0 };
        let multiplier = self.multiplier();
        let worth = if self.plan.mode == Mode::Practice { 0 } else { multiplier };
        let mut gained = self.settings.candy_points * worth;
        self.events.push((time, Event::Stuck { angle, points: gained, perfect, multiplier }));
        let (reach, points) = (self.settings.fruit_width, self.settings.fruit_points * worth);
        for fruit in self.round.fruits.extract_if(.., |fruit| apart(fruit.angle, angle) <= reach) {
            gained += points;
            self.events.push((time, Event::FruitHit { fruit, points }));
        }
        self.score = self.score.saturating_add(gained);
    }

    fn clear(&mut self, time: Micros) {
        let stage = self.stage;
        let finished = match self.plan.stage_after(stage, &self.settings, self.levels.len()) {
            Some(next) => {
                let latest = time + LONGEST_HANDOVER;
                let beat =
                    self.round.start + self.round.level.track.beat(latest - self.round.start).start;
                self.opens = if beat >= time + SHORTEST_HANDOVER { beat } else { latest };
                self.stage = next;
                self.previous = None;
                let next = self.plan.round(next, self.opens, self.settings, &self.levels);
                std::mem::replace(&mut self.round, next)
            }
            None => {
                self.ended = Some((time, Ending::Won));
                self.round.clone()
            }
        };
        self.events.push((time, Event::Cleared { stage, round: Box::new(finished) }));
    }

    /// What has happened since the last call, with the time of each.
    pub fn take_events(&mut self) -> impl Iterator<Item = (Micros, Event)> {
        self.events.drain(..)
    }

    /// A plan that takes this run up again from the start of its level, if called there.
    pub fn checkpoint(&self) -> Plan {
        Plan { stage: self.stage, score: self.score, streak: self.streak, ..self.plan }
    }

    pub fn level_index(&self, stage: u32) -> usize {
        self.plan.level_index(stage, &self.settings, self.levels.len())
    }

    /// When the flying candy was launched.
    pub fn flying_since(&self) -> Option<Micros> {
        match self.lane {
            Lane::Flying { throw, .. } => Some(throw.launch),
            Lane::Free | Lane::Holding(_) => None,
        }
    }

    /// Taps before this time are ignored.
    pub fn opens(&self) -> Micros {
        self.opens
    }

    pub fn multiplier(&self) -> u32 {
        self.streak.saturating_add(1).min(self.settings.max_multiplier)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn levels(&self) -> &[Arc<Level>] {
        &self.levels
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn stage(&self) -> u32 {
        self.stage
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn streak(&self) -> u32 {
        self.streak
    }

    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn ended(&self) -> Option<(Micros, Ending)> {
        self.ended
    }

    /// The taps that counted.
    pub fn taps(&self) -> &[Micros] {
        &self.taps
    }
}
