//! Gives the rules this frame's taps: the player's, or a bot's.

use bevy::prelude::*;
use donut_rules::bot::Bot;
use donut_rules::party::Sitter;
use donut_rules::{Input, MILLI, Micros, Mode, Seat};

use super::Session;
use crate::screens::Screen;
use crate::ui::input::Source;
use crate::ui::{HEIGHT, Ui};

/// After a longer frame nobody knows when an unstamped tap was made, and judging it late would be unfair.
const STALL: Micros = 100 * MILLI;
/// The corners of the keyboard, in seat order.
pub const PARTY_KEYS: [(KeyCode, char); 4] =
    [(KeyCode::KeyZ, 'Z'), (KeyCode::KeyP, 'P'), (KeyCode::KeyM, 'M'), (KeyCode::KeyQ, 'Q')];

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

fn party_seat(tap: Source, seats: &[Sitter; 4]) -> Option<usize> {
    let mut people = (0..4).filter(|&seat| seats[seat] == Sitter::Person);
    match tap {
        Source::At(at) => {
            let (corner, neighbour) = match (at.x < 0.0, at.y > HEIGHT / 2.0) {
                (true, true) => (0, 0),
                (false, false) => (1, 1),
                (false, true) => (2, 0),
                (true, false) => (3, 1),
            };
            Some(if seats[corner] == Sitter::Nobody { neighbour } else { corner })
        }
        Source::Key(KeyCode::Space) => people.next(),
        Source::Key(key) => PARTY_KEYS.iter().position(|&(code, _)| code == key),
        Source::Pad(pad) => people.nth(pad),
    }
}

pub(super) fn feed(mut session: ResMut<Session>, mut autoplay: ResMut<Autoplay>, ui: Ui) {
    if !session.is_running() || ui.nav.screen != Screen::Play {
        return;
    }
    let (time, plan) = (session.time, session.game.plan);
    autoplay.play(&mut session.game, time);
    for tap in &ui.input.taps {
        let seat = match tap.source {
            source if plan.mode == Mode::Party => party_seat(source, &plan.seats),
            Source::Key(key) if key != KeyCode::Space => None,
            _ => Some(0),
        };
        let made = tap.age.or((ui.wall.delta <= STALL).then_some(0)).map(|age| time - age);
        // One made during the count-in does not count, however late it is read.
        if let Some((seat, made)) = seat.zip(made.filter(|&made| made >= session.running_from)) {
            session.game.tap_made_at(made, seat as Seat);
        }
    }
}
