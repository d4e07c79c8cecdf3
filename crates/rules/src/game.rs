//! Any mode behind one interface, and its replay.

use crate::event::{Ending, Happening, Input, Seat};
use crate::level::Levels;
use crate::mode::{Mode, Plan};
use crate::party::Party;
use crate::race::Race;
use crate::round::Round;
use crate::run::Run;
use crate::settings::Settings;
use crate::thrower::Thrower;
use crate::units::Micros;

#[derive(Clone, Debug)]
pub enum Play {
    Solo(Box<Run>),
    Race(Box<Race>),
    Party(Box<Party>),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub plan: Plan,
    pub settings: Settings,
    pub levels: Levels,
    pub play: Play,
    now: Micros,
}

/// A game as its plan, settings and timed inputs. Computer players follow from the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub plan: Plan,
    pub settings: Settings,
    pub inputs: Vec<(Micros, Input)>,
    /// When the game ended or was left.
    pub end: Micros,
}

impl Game {
    pub fn new(plan: Plan, settings: Settings, levels: Levels) -> Self {
        let play = match plan.mode {
            Mode::Race => Play::Race(Race::new(plan, settings, &levels).into()),
            Mode::Party => Play::Party(Party::new(plan, settings, levels.clone()).into()),
            _ => Play::Solo(Run::new(plan, settings, levels.clone()).into()),
        };
        Self { plan, settings, levels, play, now: 0 }
    }

    pub fn input(&mut self, time: Micros, input: Input) {
        self.advance(time);
        match (&mut self.play, input) {
            (Play::Solo(run), Input::Tap(_)) => run.tap(time),
            (Play::Solo(run), Input::Revive) => run.revive(time),
            (Play::Race(race), Input::Tap(_)) => race.tap(time),
            (Play::Party(party), Input::Tap(seat)) => party.tap(seat, time),
            (Play::Race(_) | Play::Party(_), Input::Revive) => {}
        }
    }

    /// A tap that was made at `time`, which the game may have been advanced past meanwhile. It is
    /// judged at that time, or at the latest event if one has come since: nothing is ever undone.
    pub fn tap_made_at(&mut self, time: Micros, seat: Seat) {
        self.advance(time);
        let time = match &mut self.play {
            Play::Solo(run) => run.rewind(time),
            Play::Race(race) => race.rewind(time),
            Play::Party(party) => party.rewind(time),
        };
        self.input(time, Input::Tap(seat));
        self.advance(self.now);
    }

    pub fn advance(&mut self, time: Micros) {
        self.now = self.now.max(time);
        match &mut self.play {
            Play::Solo(run) => run.advance(time),
            Play::Race(race) => race.advance(time),
            Play::Party(party) => party.advance(time),
        }
    }

    /// What has happened on the donut that the player sees since the last call.
    pub fn take_happenings(&mut self) -> std::vec::Drain<'_, Happening> {
        match &mut self.play {
            Play::Solo(run) => run.take_happenings(),
            Play::Race(race) => race.take_happenings(),
            Play::Party(party) => party.happenings.drain(..),
        }
    }

    /// The player's own run, in every mode but Party.
    pub fn run(&self) -> Option<&Run> {
        match &self.play {
            Play::Solo(run) => Some(run),
            Play::Race(race) => Some(race.racers()[0].run()),
            Play::Party(_) => None,
        }
    }

    fn either<'a, T>(
        &'a self,
        own: impl FnOnce(&'a Run) -> T,
        shared: impl FnOnce(&'a Party) -> T,
    ) -> T {
        match &self.play {
            Play::Solo(run) => own(run),
            Play::Race(race) => own(race.racers()[0].run()),
            Play::Party(party) => shared(party),
        }
    }

    /// How far it has been advanced; never before 0.
    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn round(&self) -> &Round {
        self.either(Run::round, Party::round)
    }

    /// The lane of a seat that is in play.
    pub fn thrower(&self, seat: Seat) -> Option<&Thrower> {
        self.either(|run| Some(run.thrower()).filter(|_| seat == 0), |party| party.thrower(seat))
    }

    pub fn stage(&self) -> u32 {
        self.either(Run::stage, Party::stage)
    }

    pub fn ended(&self) -> Option<(Micros, Ending)> {
        self.either(Run::ended, Party::ended)
    }

    /// Points; in Race the finishing time in milliseconds; in Party the winning seat from 1.
    pub fn score(&self) -> u32 {
        match &self.play {
            Play::Solo(run) => run.score(),
            Play::Race(race) => {
                race.racers()[0].finish().map_or(0, |time| (time / crate::MILLI) as u32)
            }
            Play::Party(party) => party.winner().map_or(0, |seat| u32::from(seat) + 1),
        }
    }

    /// Which content level, counted from 0, is played at `stage`.
    pub fn level_index(&self, stage: u32) -> usize {
        self.plan.level_index(stage, &self.settings, self.levels.len())
    }

    pub fn replay(&self) -> Replay {
        Replay {
            plan: self.plan,
            settings: self.settings,
            inputs: self.either(Run::inputs, |party| &party.inputs).to_vec(),
            end: self.now,
        }
    }
}

impl Replay {
    pub fn play(&self, levels: Levels) -> Game {
        let mut game = Game::new(self.plan, self.settings, levels);
        // A minute at a time, so that a long silence cannot pile up happenings.
        let catch_up = |game: &mut Game, time: Micros| {
            while game.now() < time {
                game.advance(time.min(game.now() + 60 * crate::SECOND));
                game.take_happenings();
            }
        };
        for &(time, input) in &self.inputs {
            catch_up(&mut game, time);
            game.input(time, input);
        }
        catch_up(&mut game, self.end);
        game
    }
}
