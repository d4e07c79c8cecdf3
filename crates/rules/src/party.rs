//! Party: two to four seats throw into one donut, and the last one in takes the round.

use crate::bot::{Bot, REACTION, Skill};
use crate::event::{Ending, Event, Happening, Input, Seat};
use crate::level::Levels;
use crate::mode::Plan;
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::settings::Settings;
use crate::thrower::{Step, Thrower};
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND};

pub const SEATS: usize = 4;
pub const ROUNDS_TO_WIN: u32 = 3;
/// A seat that lands nothing for this long is out, so that waiting never wins.
pub const SHOT_CLOCK: Micros = 5 * SECOND;
/// Time to see who took the round, before the next song is cued.
const BREAK: Micros = 1_200 * MILLI;

/// The lane of each seat, which sit bottom left, top right, bottom right and top left.
/// Lanes are evenly spaced: a seat with another just upstream of it would lose more often.
pub fn lanes(seats: &[Sitter; SEATS]) -> [Angle; SEATS] {
    let three = seats[2] != Sitter::Nobody && seats[3] == Sitter::Nobody;
    if three { [240, 0, 120, 0] } else { [225, 45, 135, 315] }.map(|degrees| degrees * DEGREE)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sitter {
    #[default]
    Nobody,
    Person,
    Computer,
}

#[derive(Clone, Debug)]
struct Player {
    /// None once out of the round.
    thrower: Option<Thrower>,
    bot: Option<Bot>,
    /// When the bot means to tap.
    aim: Option<Micros>,
    wins: u32,
}

#[derive(Clone, Debug)]
pub struct Party {
    plan: Plan,
    settings: Settings,
    levels: Levels,
    stage: u32,
    round: Round,
    players: [Player; SEATS],
    /// Who took the previous round; none after a draw.
    pub last_round: Option<Seat>,
    now: Micros,
    /// When the latest input or event was.
    changed: Micros,
    ended: Option<Micros>,
    pub(crate) inputs: Vec<(Micros, Input)>,
    pub(crate) happenings: Vec<Happening>,
}

impl Party {
    pub(crate) fn new(plan: Plan, settings: Settings, levels: Levels) -> Self {
        let mut seeds = Random::new(plan.seed, Stream::Bot);
        let players = plan.seats.map(|sitter| {
            let bot = (sitter == Sitter::Computer).then(|| Bot::new(Skill::Average, seeds.seed()));
            Player { thrower: None, bot, aim: None, wins: 0 }
        });
        let round = plan.round(0, 0, settings, &levels);
        let mut party = Self {
            plan,
            settings,
            levels,
            stage: 0,
            round,
            players,
            last_round: None,
            now: Micros::MIN,
            changed: Micros::MIN,
            ended: None,
            inputs: Vec::new(),
            happenings: Vec::new(),
        };
        party.seat_everyone();
        party
    }

    fn seat_everyone(&mut self) {
        self.round.fruits.clear();
        for ((player, sitter), lane) in
            self.players.iter_mut().zip(self.plan.seats).zip(lanes(&self.plan.seats))
        {
            player.thrower =
                (sitter != Sitter::Nobody).then(|| Thrower::new(lane, self.round.start));
            player.aim = None;
        }
        self.let_bots_aim(self.round.start, true);
    }

    pub(crate) fn tap(&mut self, seat: Seat, time: Micros) {
        let is_person = self.plan.seats.get(usize::from(seat)) == Some(&Sitter::Person);
        if is_person
            && let Some(thrower) = &mut self.players[usize::from(seat)].thrower
            && thrower.tap(&self.round, self.now)
        {
            self.inputs.push((self.now, Input::Tap(seat)));
            self.changed = self.now;
            self.advance(time);
        }
    }

    pub(crate) fn advance(&mut self, time: Micros) {
        self.now = self.now.max(time);
        while let Some(due) = self.next_due().filter(|&due| due <= self.now) {
            self.changed = due;
            // Every seat acts before the round is judged, so a tie favours nobody.
            let stuck = self.round.stuck.len();
            (0..SEATS as Seat).for_each(|seat| self.step(seat, due));
            match (0..SEATS as Seat).filter(|&seat| self.thrower(seat).is_some()).count() {
                0 | 1 => self.end_round(due),
                _ => self.let_bots_aim(due, self.round.stuck.len() > stuck),
            }
        }
    }

    /// Goes back towards `time`, as far as nothing has happened since. Returns where it got to.
    pub(crate) fn rewind(&mut self, time: Micros) -> Micros {
        self.now = self.now.min(time.max(self.changed));
        self.now
    }

    fn next_due(&self) -> Option<Micros> {
        let due = |player: &Player| {
            let thrower = player.thrower.as_ref()?;
            thrower
                .next_due(&self.round)
                .or(player.aim)
                .or(Some(thrower.resting_since() + SHOT_CLOCK))
        };
        self.players.iter().filter_map(due).min()
    }

    fn step(&mut self, seat: Seat, time: Micros) {
        let player = &mut self.players[usize::from(seat)];
        let Some(thrower) = &mut player.thrower else { return };
        if player.aim.take_if(|aim| *aim <= time).is_some() {
            thrower.tap(&self.round, time);
        }
        let step = match thrower.next_due(&self.round) {
            Some(due) if due <= time => thrower.step(&mut self.round, seat),
            None if time >= thrower.resting_since() + SHOT_CLOCK => None,
            _ => return,
        };
        let event = match step {
            Some(Step::Launched) => Event::Thrown,
            Some(Step::Stuck { angle, .. }) => {
                Event::Stuck { angle, points: 0, perfect: false, multiplier: 1 }
            }
            Some(Step::Clashed { angle, against }) => Event::Clashed { angle, against },
            None => Event::TooSlow,
        };
        if matches!(event, Event::Clashed { .. } | Event::TooSlow) {
            player.thrower = None;
        }
        self.happenings.push(Happening { time, seat, event });
    }

    /// A bot aims when its lane is free, and again if the donut changes in time to react.
    fn let_bots_aim(&mut self, now: Micros, donut_changed: bool) {
        for player in &mut self.players {
            if let (Some(bot), Some(thrower)) = (&mut player.bot, &player.thrower)
                && thrower.next_due(&self.round).is_none()
                && player.aim.is_none_or(|aim| donut_changed && aim > now + REACTION)
            {
                let last_moment = thrower.resting_since() + SHOT_CLOCK - bot.last_moment();
                player.aim = Some(
                    bot.aim_at(&self.round, thrower.lane, now, None).min(last_moment).max(now + 1),
                );
            }
        }
    }

    fn end_round(&mut self, time: Micros) {
        self.last_round = (0..SEATS as Seat).find(|&seat| self.thrower(seat).is_some());
        if let Some(seat) = self.last_round {
            self.players[usize::from(seat)].wins += 1;
        }
        let event = Event::Cleared { stage: self.stage, round: Box::new(self.round.clone()) };
        self.happenings.push(Happening { time, seat: self.last_round.unwrap_or(0), event });
        if self.winner().is_some() {
            self.ended = Some(time);
            self.players.iter_mut().for_each(|player| player.thrower = None);
        } else {
            self.stage += 1;
            self.round = self.plan.round(
                self.stage,
                self.round.handover(time + BREAK),
                self.settings,
                &self.levels,
            );
            self.seat_everyone();
        }
    }

    /// The lane of a seat that is still in the round.
    pub fn thrower(&self, seat: Seat) -> Option<&Thrower> {
        self.players.get(usize::from(seat))?.thrower.as_ref()
    }

    pub fn wins(&self, seat: Seat) -> u32 {
        self.players[usize::from(seat)].wins
    }

    pub fn winner(&self) -> Option<Seat> {
        (0..SEATS as Seat).find(|&seat| self.wins(seat) >= ROUNDS_TO_WIN)
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn stage(&self) -> u32 {
        self.stage
    }

    pub fn ended(&self) -> Option<(Micros, Ending)> {
        self.ended.map(|time| (time, Ending::Finished))
    }
}
