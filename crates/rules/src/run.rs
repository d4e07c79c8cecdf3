//! One player's run through a series of donuts: taps go in, events come out.

use crate::event::{Ending, Event, Happening, Input};
use crate::level::Levels;
use crate::mode::{Mode, Plan};
use crate::round::Round;
use crate::settings::Settings;
use crate::thrower::{LANE, Step, Thrower};
use crate::units::{Angle, Micros, apart};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    plan: Plan,
    settings: Settings,
    levels: Levels,
    stage: u32,
    pub(crate) round: Round,
    pub(crate) thrower: Thrower,
    score: u32,
    streak: u32,
    now: Micros,
    /// When the latest input or event was.
    changed: Micros,
    ended: Option<(Micros, Ending)>,
    pub(crate) inputs: Vec<(Micros, Input)>,
    pub(crate) happenings: Vec<Happening>,
}

impl Run {
    /// `levels` is never empty. The first song starts at time 0.
    pub fn new(plan: Plan, settings: Settings, levels: Levels) -> Self {
        Self {
            round: plan.round(plan.stage, 0, settings, &levels),
            plan,
            settings,
            levels,
            stage: plan.stage,
            thrower: Thrower::new(LANE, 0),
            score: plan.score,
            streak: plan.streak,
            now: Micros::MIN,
            changed: Micros::MIN,
            ended: None,
            inputs: Vec::with_capacity(32),
            happenings: Vec::with_capacity(8),
        }
    }

    /// A tap never goes back in time. It does nothing between donuts or after the end.
    pub fn tap(&mut self, time: Micros) {
        self.advance(time);
        if self.ended.is_none() && self.thrower.tap(&self.round, self.now) {
            self.inputs.push((self.now, Input::Tap(0)));
            self.changed = self.now;
            self.advance(time);
        }
    }

    /// Goes on after a clash, with the score and the donut as they were.
    pub fn revive(&mut self, time: Micros) {
        self.advance(time);
        if self.ended.take_if(|(_, ending)| *ending == Ending::Clashed).is_some() {
            self.inputs.push((self.now, Input::Revive));
            self.changed = self.now;
        }
    }

    /// Resolves everything due by `time`, each at its own moment.
    pub fn advance(&mut self, time: Micros) {
        self.now = self.now.max(time - time.rem_euclid(self.plan.mode.tick()));
        let limit = self.plan.mode.time_limit(&self.settings);
        while let Some(due) = self.next_due().filter(|&due| due <= self.now.min(limit)) {
            self.changed = due;
            match self.thrower.step(&mut self.round, 0) {
                Some(Step::Launched) => self.emit(due, Event::Thrown),
                Some(Step::Stuck { angle, perfect }) => self.score_landing(due, angle, perfect),
                Some(Step::Clashed { angle, against }) => self.clash(due, angle, against),
                None => {}
            }
        }
        if self.now >= limit && self.ended.is_none() {
            self.end(limit, Ending::Finished);
        }
    }

    /// Goes back towards `time`, as far as nothing has happened since. Returns where it got to.
    pub(crate) fn rewind(&mut self, time: Micros) -> Micros {
        if self.ended.is_none() {
            let tick = self.plan.mode.tick();
            let time = time.max(self.changed.saturating_add(tick - 1));
            self.now = self.now.min(time - time.rem_euclid(tick));
        }
        self.now
    }

    /// When a kept tap fires or a flying candy lands.
    pub fn next_due(&self) -> Option<Micros> {
        self.thrower.next_due(&self.round)
    }

    pub(crate) fn emit(&mut self, time: Micros, event: Event) {
        self.happenings.push(Happening { time, seat: 0, event });
    }

    fn end(&mut self, time: Micros, ending: Ending) {
        self.thrower.close_until(time);
        self.ended = Some((time, ending));
    }

    fn clash(&mut self, time: Micros, angle: Angle, against: Angle) {
        self.emit(time, Event::Clashed { angle, against });
        self.streak = 0;
        match self.plan.mode.clash_recovery() {
            Some(recovery) => self.thrower.close_until(time + recovery),
            None => self.end(time, Ending::Clashed),
        }
    }

    fn score_landing(&mut self, time: Micros, angle: Angle, perfect: bool) {
        self.streak = if perfect { self.streak.saturating_add(1) } else { 0 };
        let multiplier = self.multiplier();
        let worth = if self.plan.mode.is_scored() { multiplier } else { 0 };
        let mut gained = self.settings.candy_points * worth;
        self.emit(time, Event::Stuck { angle, points: gained, perfect, multiplier });
        let (reach, points) = (self.settings.fruit_width, self.settings.fruit_points * worth);
        for fruit in self.round.fruits.extract_if(.., |fruit| apart(fruit.angle, angle) <= reach) {
            gained += points;
            self.happenings.push(Happening {
                time,
                seat: 0,
                event: Event::FruitHit { fruit, points },
            });
        }
        self.score = self.score.saturating_add(gained);
        if self.round.left == 0 {
            self.clear(time);
        }
    }

    pub(crate) fn clear(&mut self, time: Micros) {
        let stage = self.stage;
        let finished = match self.plan.stage_after(stage, &self.settings, self.levels.len()) {
            Some(next) => {
                let start = self.round.handover(time);
                self.stage = next;
                self.thrower = Thrower::new(LANE, start);
                std::mem::replace(
                    &mut self.round,
                    self.plan.round(next, start, self.settings, &self.levels),
                )
            }
            None => {
                self.end(time, Ending::Finished);
                self.round.clone()
            }
        };
        self.emit(time, Event::Cleared { stage, round: Box::new(finished) });
    }

    /// What has happened since the last call.
    pub fn take_happenings(&mut self) -> std::vec::Drain<'_, Happening> {
        self.happenings.drain(..)
    }

    /// A plan that takes this run up again from the start of its level, if called there.
    pub fn checkpoint(&self) -> Plan {
        Plan { stage: self.stage, score: self.score, streak: self.streak, ..self.plan }
    }

    pub fn multiplier(&self) -> u32 {
        self.streak.saturating_add(1).min(self.settings.max_multiplier)
    }

    pub fn mode(&self) -> Mode {
        self.plan.mode
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn thrower(&self) -> &Thrower {
        &self.thrower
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

    /// The inputs that counted.
    pub fn inputs(&self) -> &[(Micros, Input)] {
        &self.inputs
    }
}
