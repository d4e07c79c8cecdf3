//! Any mode behind one interface, and its replay.

use std::any::Any;
use std::ops::Deref;

use crate::bot::Bot;
use crate::event::{Happening, Input};
use crate::level::Levels;
use crate::modes::Plan;
use crate::play::Play;
use crate::series::Series;
use crate::settings::Settings;
use crate::units::{Micros, SECOND, Seat};

#[derive(Debug)]
pub struct Game {
    pub plan: Plan,
    pub series: Series,
    play: Box<dyn Play>,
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

/// For reading. Changes go through [`Game`], which keeps the time.
impl Deref for Game {
    type Target = dyn Play;

    fn deref(&self) -> &dyn Play {
        &*self.play
    }
}

impl Game {
    pub fn new(plan: Plan, settings: Settings, levels: Levels) -> Self {
        let series = plan.series(settings, levels);
        Self {
            play: plan.mode.rules().start(plan.seed, series.clone(), plan.from),
            plan,
            series,
            now: 0,
        }
    }

    /// The mode's own state, if it is of this type.
    pub fn state<T: Play>(&self) -> Option<&T> {
        (&*self.play as &dyn Any).downcast_ref()
    }

    pub fn input(&mut self, time: Micros, input: Input) {
        self.advance(time);
        self.play.input(time, input);
    }

    /// A tap that was made at `time`, which the game may have been advanced past meanwhile. It is
    /// judged at that time, or at the latest event if one has come since: nothing is ever undone.
    pub fn tap_made_at(&mut self, time: Micros, seat: Seat) {
        self.advance(time);
        let time = self.play.rewind(time);
        self.input(time, Input::Tap(seat));
        self.advance(self.now);
    }

    pub fn advance(&mut self, time: Micros) {
        self.now = self.now.max(time);
        self.play.advance(time);
    }

    pub fn take_happenings(&mut self) -> std::vec::Drain<'_, Happening> {
        self.play.take_happenings()
    }

    /// How far it has been advanced; never before 0.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// The player's own; none are given where the series is not scored.
    pub fn points(&self) -> u32 {
        self.run().map_or(0, |run| run.score())
    }

    pub fn replay(&self) -> Replay {
        Replay {
            plan: self.plan,
            settings: self.series.settings,
            inputs: self.inputs().to_vec(),
            end: self.now,
        }
    }
}

impl Bot {
    /// Plays seat 0 of any mode until the game ends or its time reaches `limit`.
    pub fn play_game(&mut self, game: &mut Game, limit: Micros) {
        let mut now = 0;
        while game.ended().is_none() && now < limit {
            let thrower =
                game.thrower(0).filter(|thrower| thrower.next_due(game.round()).is_none());
            if let Some(tap) = thrower.and_then(|thrower| self.next_tap(game.round(), thrower, now))
            {
                game.input(tap, Input::Tap(0));
                now = tap;
            }
            now += game.series.settings.flight + game.series.tick;
            game.advance(now);
            game.take_happenings();
        }
    }
}

impl Replay {
    pub fn play(&self, levels: Levels) -> Game {
        let mut game = Game::new(self.plan, self.settings, levels);
        // A minute at a time, so that a long silence cannot pile up happenings.
        let catch_up = |game: &mut Game, time: Micros| {
            while game.now() < time {
                game.advance(time.min(game.now() + 60 * SECOND));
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
