//! Party: two to four seats throw into one donut, and the last one in takes the round.

use super::Rules;
use crate::bot::{Bot, REACTION, Skill};
use crate::event::{Ending, Event, Happening, Input};
use crate::play::{Outcome, Play};
use crate::random::{Random, Stream};
use crate::round::Round;
use crate::run::{Checkpoint, Run};
use crate::series::Series;
use crate::thrower::{Step, Thrower};
use crate::units::{Angle, DEGREE, MILLI, Micros, SECOND, Seat};

pub const SEATS: usize = 4;
pub const ROUNDS_TO_WIN: u32 = 3;
/// A seat that lands nothing for this long is out, so that waiting never wins.
pub const SHOT_CLOCK: Micros = 5 * SECOND;
/// Time to see who took the round, before the next song is cued.
const BREAK: Micros = 1_200 * MILLI;

/// Party draws on this many of the first, gentler levels.
const LEVELS: usize = 12;

/// Bottom left, top right, bottom right and top left; the first two, three or four are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats(pub [Sitter; SEATS]);

impl Default for Seats {
    fn default() -> Self {
        Self([Sitter::Person, Sitter::Computer, Sitter::Computer, Sitter::Computer])
    }
}

impl Seats {
    /// Lanes are evenly spaced: a seat with another just upstream of it would lose more often.
    pub fn lanes(self) -> [Angle; SEATS] {
        let three = self.0[2] != Sitter::Nobody && self.0[3] == Sitter::Nobody;
        if three { [240, 0, 120, 0] } else { [225, 45, 135, 315] }.map(|degrees| degrees * DEGREE)
    }
}

impl Rules for Seats {
    fn series(&self, seed: u64, usual: Series) -> Series {
        let (first, count) = ((seed % LEVELS as u64) as usize, usual.levels.len().min(LEVELS));
        let order = (first..first + count).map(|place| place % count).collect();
        Series { order, deal: Some(seed), is_scored: false, ..usual }
    }

    fn start(&self, seed: u64, series: Series, _: Checkpoint) -> Box<dyn Play> {
        Box::new(Party::new(*self, seed, series))
    }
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
    pub seats: Seats,
    series: Series,
    stage: u32,
    round: Round,
    players: [Player; SEATS],
    /// Who took the previous round; none after a draw.
    pub last_round: Option<Seat>,
    now: Micros,
    /// When the latest input or event was.
    changed: Micros,
    ended: Option<Micros>,
    inputs: Vec<(Micros, Input)>,
    happenings: Vec<Happening>,
}

impl Party {
    fn new(seats: Seats, seed: u64, series: Series) -> Self {
        let mut seeds = Random::new(seed, Stream::Bot);
        let players = seats.0.map(|sitter| {
            let bot = (sitter == Sitter::Computer).then(|| Bot::new(Skill::Average, seeds.seed()));
            Player { thrower: None, bot, aim: None, wins: 0 }
        });
        let round = series.round(0, 0);
        let mut party = Self {
            seats,
            series,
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
            self.players.iter_mut().zip(self.seats.0).zip(self.seats.lanes())
        {
            player.thrower =
                (sitter != Sitter::Nobody).then(|| Thrower::new(lane, self.round.start));
            player.aim = None;
        }
        self.let_bots_aim(self.round.start, true);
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
            self.round = self.series.round(self.stage, self.round.handover(time + BREAK));
            self.seat_everyone();
        }
    }

    pub fn wins(&self, seat: Seat) -> u32 {
        self.players[usize::from(seat)].wins
    }

    pub fn winner(&self) -> Option<Seat> {
        (0..SEATS as Seat).find(|&seat| self.wins(seat) >= ROUNDS_TO_WIN)
    }
}

impl Play for Party {
    fn input(&mut self, time: Micros, input: Input) {
        let Input::Tap(seat) = input else { return };
        let is_person = self.seats.0.get(usize::from(seat)) == Some(&Sitter::Person);
        if is_person
            && let Some(thrower) = &mut self.players[usize::from(seat)].thrower
            && thrower.tap(&self.round, self.now)
        {
            self.inputs.push((self.now, Input::Tap(seat)));
            self.changed = self.now;
            self.advance(time);
        }
    }

    fn advance(&mut self, time: Micros) {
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

    fn rewind(&mut self, time: Micros) -> Micros {
        self.now = self.now.min(time.max(self.changed));
        self.now
    }

    fn thrower(&self, seat: Seat) -> Option<&Thrower> {
        self.players.get(usize::from(seat))?.thrower.as_ref()
    }

    fn round(&self) -> &Round {
        &self.round
    }

    fn stage(&self) -> u32 {
        self.stage
    }

    fn ended(&self) -> Option<(Micros, Ending)> {
        self.ended.map(|time| (time, Ending::Finished))
    }

    fn take_happenings(&mut self) -> std::vec::Drain<'_, Happening> {
        self.happenings.drain(..)
    }

    fn run(&self) -> Option<&Run> {
        None
    }

    fn inputs(&self) -> &[(Micros, Input)] {
        &self.inputs
    }

    fn outcome(&self) -> Outcome {
        Outcome::Winner(self.winner())
    }
}
