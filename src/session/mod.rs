//! One game in progress: feeds taps to the rules on the song clock, and keeps what they report.

mod earnings;
pub mod lessons;
mod start;
mod taps;

use bevy::prelude::*;
use donut_rules::time_attack::Ghost;
use donut_rules::{Event, Game, Happening, Input, MILLI, Micros, Mode};
use donut_services::content::Library;

use crate::Frame;
use crate::screens::Screen;
use crate::ui::Ui;
pub use earnings::Outcome;
pub use start::{SeatLook, Start};
pub use taps::{Autoplay, PARTY_KEYS};

pub const COUNT_IN_BEAT: Micros = 500 * MILLI;
const COUNT_IN: Micros = 3 * COUNT_IN_BEAT;

pub fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>();
    let in_play = (keep_time, taps::feed, advance, earnings::collect, lessons::follow).chain();
    app.configure_sets(
        Update,
        Tampering.after(taps::feed).before(advance).run_if(resource_exists::<Session>),
    );
    app.add_systems(
        Update,
        (start::begin, in_play.run_if(resource_exists::<Session>)).chain().in_set(Frame::Play),
    );
}

/// Where the GM panel may change a game, before the session sees what happened.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tampering;

#[derive(Resource)]
pub struct Session {
    pub game: Game,
    /// The levels that it began with, whatever config arrives meanwhile.
    pub library: Library,
    /// How to play the same again.
    pub start: Start,
    /// Game time. It stands still while paused, counting in or over.
    pub time: Micros,
    /// What the rules reported this frame.
    pub happenings: Vec<Happening>,
    pub seats: [SeatLook; 4],
    pub flavour: &'static str,
    pub sky: &'static str,
    pub ghost: Option<Ghost>,
    /// Fruit hit in this run, and how much of it is in the save already.
    pub fruit: u32,
    banked: u32,
    fruit_before_level: u32,
    /// The score at the last clash that was continued from.
    clash_score: u32,
    /// Candies stuck by each seat.
    stuck: [u32; 4],
    /// The game time that has been counted as played.
    counted: Micros,
    pub continues: u32,
    /// While paused for an unplugged gamepad: how many must be plugged in to go on.
    pub awaits_pad: Option<usize>,
    /// Tells this run from others, for a reward that comes late.
    pub number: u32,
    pub outcome: Option<Outcome>,
    /// How to take the run up again from the start of this level.
    checkpoint: donut_rules::Plan,
    /// The top ten before this run was entered in it.
    table_before: Option<Vec<donut_services::save::Record>>,
    /// The song clock at game time zero; none while time stands still.
    origin: Option<Micros>,
    counting_in: bool,
    /// The game time at which play began or last went on.
    running_from: Micros,
    lesson_hits: u32,
}

impl Session {
    pub fn mode(&self) -> Mode {
        self.game.plan.mode
    }

    pub fn content(&self, stage: u32) -> &donut_services::content::Content {
        &self.library.contents()[self.game.level_index(stage)]
    }

    /// The boss at `stage`, in the modes that have them.
    pub fn boss(&self, stage: u32) -> Option<&'static str> {
        self.content(stage).row.boss.filter(|_| !matches!(self.mode(), Mode::Party | Mode::Race))
    }

    pub fn unbanked_fruit(&self) -> u32 {
        self.fruit.saturating_sub(self.banked)
    }

    pub fn is_running(&self) -> bool {
        self.origin.is_some() && !self.counting_in
    }

    /// The game time at which a tap read now would be judged, if it would be.
    pub fn tap_time(&self, now: Micros) -> Option<Micros> {
        self.origin.map(|origin| now - origin).filter(|&time| time >= self.time)
    }

    /// Time until play goes on, during a count-in.
    pub fn count_in(&self, now: Micros) -> Option<Micros> {
        Some(self.origin? + self.time - now).filter(|_| self.counting_in)
    }

    /// Does nothing unless play is under way.
    pub fn pause(&mut self, ui: &mut Ui) {
        if self.origin.take().is_some() {
            ui.audio.stop_song();
            ui.nav.go(Screen::Pause);
        }
    }

    /// Counts in, then carries on from the same place in the song.
    pub fn resume(&mut self, ui: &mut Ui) {
        self.origin = Some(ui.audio.now() + COUNT_IN - self.time);
        self.counting_in = true;
        self.running_from = self.time;
        self.cue_song(ui);
        ui.nav.go(Screen::Play);
    }

    /// Goes on after a clash.
    pub fn revive(&mut self, ui: &mut Ui) {
        self.game.input(self.time, Input::Revive);
        self.continues += 1;
        earnings::reopen(self, ui);
        self.resume(ui);
    }

    /// Ends the run where it stands, keeping what it has earned.
    pub fn abandon(&mut self, ui: &mut Ui) {
        if self.outcome.is_none() {
            self.origin = None;
            earnings::settle(self, ui);
        }
    }

    fn cue_song(&self, ui: &mut Ui) {
        if let Some(origin) = self.origin {
            let start = self.game.round().start;
            ui.audio.play_song(
                &self.content(self.game.stage()).song,
                origin + start,
                origin + start.max(self.time),
            );
        }
    }
}

fn keep_time(mut session: ResMut<Session>, ui: Ui) {
    if let Some(time) = session.tap_time(ui.audio.now()) {
        session.time = time;
        session.counting_in = false;
    }
}

fn advance(mut session: ResMut<Session>, mut ui: Ui) {
    let session = &mut *session;
    session.game.advance(session.time);
    if let Some(ghost) = &mut session.ghost {
        ghost.advance(session.time);
    }
    session.happenings.clear();
    session.happenings.extend(session.game.take_happenings());
    if let Some((time, _)) = session.game.ended() {
        // Show the very moment that it ended, not the frame that noticed.
        session.time = time;
        if session.origin.take().is_some() {
            ui.audio.stop_song();
        }
    } else if session
        .happenings
        .iter()
        .any(|happening| matches!(happening.event, Event::Cleared { .. }))
    {
        session.cue_song(&mut ui);
        let (stage, first) = (session.game.stage(), session.game.plan.stage);
        if stage != first && stage.is_multiple_of(start::LEVELS_A_FLAVOUR) {
            (session.flavour, session.sky) = start::pick_looks(&mut ui);
        }
    }
}
