//! Race: the player and three computer rivals each clear the same donuts, two laps of three.

use super::Rules;
use crate::bot::{Bot, Manner};
use crate::event::{Event, Item, Pickup};
use crate::play::{Outcome, OwnRun, Play};
use crate::random::{Random, Stream};
use crate::run::{Checkpoint, Run};
use crate::series::{Series, Then};
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, TURN, apart};

pub const DONUTS_A_LAP: u32 = 3;
pub const LAPS: u32 = 2;
/// The content levels of each course, counted from 0.
const COURSES: [[usize; DONUTS_A_LAP as usize]; 3] = [[0, 1, 2], [5, 7, 11], [15, 18, 20]];
pub const RESPAWN: Micros = 1_500 * MILLI;
/// A racer who has not finished by then never does.
pub const TIME_LIMIT: Micros = 240 * SECOND;
const FULL_BOOST: Micros = 2_500 * MILLI;
const SLOW_MOTION: Micros = 4 * SECOND;
const SYRUP_DELAY: Micros = 1_200 * MILLI;
/// How near a landing must be to take a pick-up; a boost adds up to half as much again.
const REACH: Angle = 12 * DEGREE;
const PAIR_SPREAD: Angle = 22 * DEGREE;

/// One of [`COURSES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Course(usize);

impl Course {
    /// Counted from 0, and round again past the last.
    pub fn new(number: usize) -> Self {
        Self(number % COURSES.len())
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..COURSES.len()).map(Self)
    }

    pub fn number(self) -> usize {
        self.0
    }
}

impl Rules for Course {
    fn series(&self, _: u64, usual: Series) -> Series {
        let order =
            COURSES[self.0].map(|index| index % usual.levels.len()).repeat(LAPS as usize).into();
        Series {
            order,
            then: Then::Finish,
            clash_recovery: Some(RESPAWN),
            is_scored: false,
            time_limit: Some(TIME_LIMIT),
            ..usual
        }
    }

    fn start(&self, seed: u64, series: Series, from: Checkpoint) -> Box<dyn Play> {
        Box::new(Race::new(*self, seed, &Run::new(series, from)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Cautious,
    Reckless,
    Collector,
}

impl Character {
    fn manner(self, course: usize) -> Manner {
        // Milliseconds; the pause is by course.
        let (sigma, margin, pause) = match self {
            Self::Cautious => (30, 110, [630, 640, 620]),
            Self::Reckless => (80, 20, [600, 640, 700]),
            Self::Collector => (50, 90, [950, 1_050, 1_080]),
        };
        Manner { sigma: sigma * MILLI, margin: margin * MILLI, pause: pause[course] * MILLI }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mind {
    /// Has chosen when to tap.
    Aiming(Micros),
    /// For a candy to land.
    Waiting,
    /// From a clash or from syrup, until then.
    Recovering(Micros),
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub character: Character,
    pub mind: Mind,
    bot: Bot,
}

#[derive(Clone, Debug)]
pub struct Racer {
    run: Run,
    seed: u64,
    /// None for the player.
    pub rival: Option<Rival>,
    pub pickups: Vec<Pickup>,
    pub shield: bool,
    /// When each lap was finished.
    pub laps: Vec<Micros>,
    pub clashes: u32,
    pub items_taken: u32,
}

#[derive(Clone, Debug)]
pub struct Race {
    pub course: Course,
    racers: [Racer; 4],
}

impl OwnRun for Race {
    fn own(&self) -> &Run {
        &self.racers[0].run
    }

    fn own_mut(&mut self) -> &mut Run {
        &mut self.racers[0].run
    }

    /// Once the player is home, the rivals' races are played out for the results.
    fn advance_all(&mut self, time: Micros) {
        let [player, rivals @ ..] = &mut self.racers;
        player.advance(time);
        let until = if player.run.ended().is_some() { TIME_LIMIT } else { time };
        rivals.iter_mut().for_each(|rival| rival.drive(until));
    }

    fn standing(&self) -> Outcome {
        Outcome::Placing { rank: self.rank(0), finish: self.racers[0].finish() }
    }
}

impl Race {
    fn new(course: Course, seed: u64, run: &Run) -> Self {
        let mut seeds = Random::new(seed, Stream::Bot);
        let cast = [
            None,
            Some(Character::Cautious),
            Some(Character::Reckless),
            Some(Character::Collector),
        ];
        Self {
            course,
            racers: cast.map(|character| {
                let rival = character.map(|character| Rival {
                    character,
                    mind: Mind::Recovering(0),
                    bot: Bot::with_manner(character.manner(course.0), seeds.seed()),
                });

                let mut racer = Racer {
                    run: run.clone(),
                    seed,
                    rival,
                    pickups: Vec::new(),
                    shield: false,
                    laps: Vec::new(),
                    clashes: 0,
                    items_taken: 0,
                };
                racer.deal_pickups();
                racer
            }),
        }
    }

    /// The player is first.
    pub fn racers(&self) -> &[Racer; 4] {
        &self.racers
    }

    /// From 1. Racers who are level share a rank.
    pub fn rank(&self, racer: usize) -> usize {
        let standing = |racer: &Racer| (racer.progress(), -racer.finish().unwrap_or(TIME_LIMIT));
        1 + self
            .racers
            .iter()
            .filter(|other| standing(other) > standing(&self.racers[racer]))
            .count()
    }
}

impl Racer {
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn finish(&self) -> Option<Micros> {
        self.laps.get(LAPS as usize - 1).copied()
    }

    /// Thousandths of the race.
    pub fn progress(&self) -> u32 {
        let round = self.run.round();
        let thrown = if self.finish().is_some() {
            round.level.candies
        } else {
            round.level.candies - round.left
        };
        (self.run.stage() * 1_000 + thrown * 1_000 / round.level.candies) / (LAPS * DONUTS_A_LAP)
    }

    /// Thousandths of a full boost, for a throw launched at `time`.
    pub fn boost(&self, time: Micros) -> i64 {
        (time - self.run.thrower().resting_since()).clamp(0, FULL_BOOST) * 1_000 / FULL_BOOST
    }

    /// Every racer gets the same: one side-by-side pair and one splat, in the widest gaps.
    fn deal_pickups(&mut self) {
        let mut random = Random::new(self.seed ^ u64::from(self.run.stage()), Stream::Angles);
        let pair = match random.below(3) {
            0 => [Item::Shield, Item::Portal],
            1 => [Item::SlowMotion, Item::Shield],
            _ => [Item::Shield, Item::SlowMotion],
        };
        let round = &mut self.run.round;
        // Pick-ups take the fruits' place on the rim.
        round.fruits.clear();
        let mut taken: Vec<_> = round.stuck.iter().map(|candy| candy.angle).collect();
        let mut roomy_place = || {
            let places = [(); 6].map(|()| random.below(360) as Angle * DEGREE);
            let room = |place: &Angle| taken.iter().map(|&other| apart(other, *place)).min();
            let place = places.into_iter().max_by_key(room).unwrap_or(0);
            taken.push(place);
            place
        };
        let (middle, splat) = (roomy_place(), roomy_place());
        let places = [middle - PAIR_SPREAD / 2, middle + PAIR_SPREAD / 2, splat];
        let items = pair.into_iter().chain([Item::Syrup]).zip(places);
        self.pickups =
            items.map(|(item, angle)| Pickup { item, angle: angle.rem_euclid(TURN) }).collect();
    }

    fn advance(&mut self, time: Micros) {
        while let Some(due) = self.run.next_due().filter(|&due| due <= time.min(TIME_LIMIT)) {
            let boost = self.run.thrower().flying_since().map_or(0, |launch| self.boost(launch));
            if boost == 1_000 {
                self.knock_off(due);
            }
            let mut seen = self.run.happenings.len();
            self.run.advance(due);
            while let Some(happening) = self.run.happenings.get(seen) {
                seen += 1;
                match happening.event {
                    Event::Stuck { angle, .. } if self.run.round.start <= due => {
                        self.pick_up(due, angle, boost)
                    }
                    Event::Clashed { .. } => self.clash(due),
                    Event::Cleared { stage, .. } => self.cleared(due, stage),
                    _ => {}
                }
            }
        }
        self.run.advance(time);
    }

    /// The nearest stuck candy, and a second if that too is in the way.
    fn knock_off(&mut self, time: Micros) {
        let landing = self.run.round.over(self.run.thrower.lane, time);
        while let Some(candy) = self.run.round.nearest_stuck(landing) {
            self.run.round.stuck.retain(|other| *other != candy);
            self.run.emit(time, Event::KnockedOff(candy));
            if self.run.round.in_the_way(landing).is_none() {
                break;
            }
        }
    }

    fn pick_up(&mut self, time: Micros, angle: Angle, boost: i64) {
        let reach = |item| if item == Item::Syrup { REACH } else { REACH + REACH * boost / 2_000 };
        let reached =
            self.pickups.iter().filter(|pickup| apart(pickup.angle, angle) <= reach(pickup.item));
        let nearest = reached.min_by_key(|pickup| apart(pickup.angle, angle));
        let Some(&pickup) = nearest.filter(|_| self.run.ended().is_none()) else { return };
        self.pickups.retain(|other| (other.item == Item::Syrup) != (pickup.item == Item::Syrup));
        self.items_taken += u32::from(pickup.item != Item::Syrup);
        self.run.emit(time, Event::PickedUp(pickup));
        match pickup.item {
            Item::Shield => self.shield = true,
            Item::SlowMotion => {
                self.run.round.slowed = Some(time..time + SLOW_MOTION);
                // A kept tap was timed for the old speed.
                self.run.thrower.close_until(time);
            }
            Item::Portal => self.run.clear(time),
            Item::Syrup => self.run.thrower.close_until(time + SYRUP_DELAY),
        }
    }

    fn clash(&mut self, time: Micros) {
        self.clashes += 1;
        if std::mem::take(&mut self.shield) {
            self.run.thrower.close_until(time);
            self.run.emit(time, Event::Shielded);
        }
    }

    fn cleared(&mut self, time: Micros, stage: u32) {
        if (stage + 1).is_multiple_of(DONUTS_A_LAP) {
            self.laps.push(time);
        }
        self.pickups.clear();
        if self.run.ended().is_none() {
            self.deal_pickups();
        }
    }

    /// Plays a rival up to `time`, one change of mind at a time.
    fn drive(&mut self, time: Micros) {
        while self.run.ended().is_none()
            && let Some(mut rival) = self.rival.take()
        {
            let due = match rival.mind {
                Mind::Aiming(due) | Mind::Recovering(due) => due,
                Mind::Waiting => self.run.next_due().unwrap_or(self.run.now()),
            };
            self.advance(due.min(time));
            if due <= time {
                rival.mind = self.think(&mut rival, due);
            }
            self.rival = Some(rival);
            self.run.take_happenings();
            if due > time {
                break;
            }
        }
    }

    fn think(&mut self, rival: &mut Rival, now: Micros) -> Mind {
        let thrower = self.run.thrower();
        if matches!(rival.mind, Mind::Aiming(_)) {
            self.run.tap(now);
            Mind::Waiting
        } else if self.run.next_due().is_some() {
            Mind::Waiting
        } else if now < thrower.opens {
            Mind::Recovering(thrower.opens)
        } else {
            let wanted = self.pickups.iter().rfind(|pickup| pickup.item != Item::Syrup);
            let target = wanted
                .filter(|_| rival.character == Character::Collector)
                .map(|pickup| pickup.angle);
            Mind::Aiming(rival.bot.aim_at(self.run.round(), thrower.lane, now, target))
        }
    }
}
