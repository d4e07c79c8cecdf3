//! One player's run through a series of donuts: taps go in, events come out.

use crate::event::{Ending, Event, Happening, Input};

use crate::round::Round;
use crate::series::Series;
use crate::thrower::{LANE, Step, Thrower};
use crate::units::{Angle, Micros, apart};

/// Where a run starts. Only one that is taken up again starts with a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// Counted from 0; the player sees `stage + 1`.
    pub stage: u32,
    pub score: u32,
    pub streak: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    series: Series,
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
    /// The first song starts at time 0.
    pub fn new(series: Series, from: Checkpoint) -> Self {
        Self {
            round: series.round(from.stage, 0),
            series,
            stage: from.stage,
            thrower: Thrower::new(LANE, 0),
            score: from.score,
            streak: from.streak,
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
        self.now = self.now.max(time - time.rem_euclid(self.series.tick));
        let limit = self.series.time_limit.unwrap_or(Micros::MAX);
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
            let tick = self.series.tick;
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
        match self.series.clash_recovery {
            Some(recovery) => self.thrower.close_until(time + recovery),
            None => self.end(time, Ending::Clashed),
        }
    }

    fn score_landing(&mut self, time: Micros, angle: Angle, perfect: bool) {
        self.streak = if perfect { self.streak.saturating_add(1) } else { 0 };
        let multiplier = self.multiplier();
        let worth = if self.series.is_scored { multiplier } else { 0 };
        let mut gained = self.series.settings.candy_points * worth;
        self.emit(time, Event::Stuck { angle, points: gained, perfect, multiplier });
        let (reach, points) =
            (self.series.settings.fruit_width, self.series.settings.fruit_points * worth);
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
        let finished = match self.series.stage_after(stage) {
            Some(next) => {
                let start = self.round.handover(time);
                self.stage = next;
                self.thrower = Thrower::new(LANE, start);
                std::mem::replace(&mut self.round, self.series.round(next, start))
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

    /// Takes this run up again from the start of its level, if called there.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { stage: self.stage, score: self.score, streak: self.streak }
    }

    pub fn multiplier(&self) -> u32 {
        self.streak.saturating_add(1).min(self.series.settings.max_multiplier)
    }

    pub fn series(&self) -> &Series {
        &self.series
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
