//! Gives the rules this frame's taps: the player's, or a bot's.

use bevy::prelude::*;
use donut_engine::input::Source;
use donut_engine::layout::Layout;
use donut_engine::time::WallClock;
use donut_rules::bot::Bot;
use donut_rules::{Input, MILLI, Micros};

use super::Session;

/// After a longer frame nobody knows when an unstamped tap was made, and judging it late would be unfair.
const STALL: Micros = 100 * MILLI;

#[derive(Resource, Default)]
pub struct Autoplay {
    bot: Option<Bot>,
    aim: Option<Micros>,
}

impl Autoplay {
    pub fn set(&mut self, bot: Option<Bot>) {
        *self = Self { bot, aim: None };
    }

    pub fn is_on(&self) -> bool {
        self.bot.is_some()
    }

    pub fn forget_aim(&mut self) {
        self.aim = None;
    }

    /// Plays seat 0 up to `now`. It aims at each landing, not each frame, so that the frame rate
    /// changes nothing.
    pub fn play(&mut self, game: &mut donut_rules::Game, now: Micros) {
        while let (Some(bot), Some(thrower), None) = (&mut self.bot, game.thrower(0), game.ended())
        {
            match thrower.next_due(game.round()) {
                Some(due) if (game.now() + 1..=now).contains(&due) => game.advance(due),
                Some(_) => return,
                None => {
                    self.aim = self.aim.or_else(|| bot.next_tap(game.round(), thrower, game.now()));
                    let Some(aim) = self.aim.take_if(|aim| *aim <= now) else { return };
                    game.input(aim, Input::Tap(0));
                }
            }
        }
    }
}

pub(super) fn feed(
    mut session: ResMut<Session>,
    mut autoplay: ResMut<Autoplay>,
    input: Res<donut_engine::input::Input>,
    wall: Res<WallClock>,
    layout: Res<Layout>,
) {
    if !session.is_running() {
        return;
    }
    let time = session.time();
    autoplay.play(&mut session.game, time);
    for tap in &input.taps {
        session.last_tap = time;
        let source = match tap.source {
            Source::At(at) => Source::At(at - layout.middle()),
            other => other,
        };
        let seat = session.start.conduct.seat_for(&session.game, source);
        let made = tap.age.or((wall.delta <= STALL).then_some(0)).map(|age| time - age);
        // One made during the count-in does not count, however late it is read.
        if let Some((seat, made)) = seat.zip(made.filter(|&made| made >= session.running_from)) {
            session.game.tap_made_at(made, seat);
        }
    }
}
