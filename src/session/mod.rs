//! One game in progress: feeds taps to the rules on the song clock, and keeps what they report.
//! It draws nothing and names no mode.

mod control;
mod earnings;
pub mod lessons;
mod start;
mod taps;

use bevy::prelude::*;
use donut_content::{Content, Library};
use donut_engine::Frame;
use donut_engine::audio::{Audio, Playhead};
use donut_engine::input::Source;
use donut_progress::Save;
use donut_progress::ledger::{RunLedger, Tally};
use donut_rules::modes::time_attack::Ghost;
use donut_rules::{Event, Game, Happening, MILLI, Micros, ModeKind, Seat};

use crate::nav::Starting;
use crate::player::{Live, Profile, Upkeep};
pub use control::Control;
use lessons::Lesson;
pub use start::{RunBegan, SeatLook, Start};
pub use taps::Autoplay;

pub const COUNT_IN_BEAT: Micros = 500 * MILLI;
const COUNT_IN: Micros = 3 * COUNT_IN_BEAT;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>()
        .add_message::<Start>()
        .add_message::<RunBegan>()
        .add_message::<Control>();
    let in_run = resource_exists::<Session>;
    app.add_systems(
        PreUpdate,
        (control::take_rewards, control::pause_if_interrupted.run_if(in_run))
            .chain()
            .in_set(Upkeep::Rest),
    );
    app.add_systems(PreUpdate, start::begin.in_set(Starting::Begin));
    let play = (keep_time, taps::feed, advance, earnings::collect, lessons::follow).chain();
    app.configure_sets(Update, Tampering.after(taps::feed).before(advance).run_if(in_run));
    app.add_systems(
        Update,
        (control::end_if_left.run_if(in_run), play.run_if(in_run)).chain().in_set(Frame::Play),
    );
    app.add_systems(Update, (control::obey.run_if(in_run), control::keep_awake).in_set(Frame::Act));
}

/// Where the GM panel may change a game, before the session sees what happened.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tampering;

/// What a mode tells the session. The defaults suit one player going for points.
pub trait Conduct: Tally {
    fn lessons(&self) -> &'static [Lesson] {
        lessons::BASICS
    }

    /// The seat that a tap throws for. A place is given from the middle of the screen.
    fn seat_for(&self, _game: &Game, source: Source) -> Option<Seat> {
        match source {
            Source::Key(key) if key != KeyCode::Space => None,
            _ => Some(0),
        }
    }

    fn is_person(&self, _game: &Game, _seat: Seat) -> bool {
        true
    }

    /// Whether the donut that has just ended is a level that the player achieved.
    fn is_achievement(&self, _game: &Game) -> bool {
        true
    }

    /// A run to race against, from a friend's `code` or from the save.
    fn ghost(&self, _game: &Game, _code: Option<&str>, _save: &Save) -> Option<Ghost> {
        None
    }
}

#[derive(Resource)]
pub struct Session {
    pub game: Game,
    /// The levels that it began with, whatever config arrives meanwhile.
    pub library: Library,
    /// How to play the same again.
    pub start: Start,
    pub ledger: RunLedger,
    /// False once a bot has played. Nothing is earned or tracked then.
    pub by_person: bool,
    /// What the rules reported this frame.
    pub happenings: Vec<Happening>,
    pub seats: [SeatLook; 4],
    pub flavour: &'static str,
    pub sky: &'static str,
    pub ghost: Option<Ghost>,
    pub lesson: Option<Lesson>,
    lesson_hits: u32,
    /// While paused for an unplugged gamepad: how many must be plugged in to go on.
    pub awaits_pad: Option<usize>,
    /// Of this launch's runs, from 1.
    pub number: u32,
    /// When it ended, on the wall clock.
    pub ended_at: Option<Micros>,
    /// It is over for good, and cannot be continued.
    is_closed: bool,
    playhead: Playhead,
    counting_in: bool,
    /// The game times at which play began or last went on, and of the last tap since.
    running_from: Micros,
    last_tap: Micros,
}

impl Session {
    pub fn mode(&self) -> ModeKind {
        self.game.plan.mode.kind()
    }

    /// Game time. It stands still while paused, counting in or over.
    pub fn time(&self) -> Micros {
        self.playhead.time()
    }

    pub fn content(&self, stage: u32) -> &Content {
        &self.library.contents()[self.game.series.level_index(stage)]
    }

    pub fn boss(&self, stage: u32) -> Option<&'static str> {
        self.ledger.boss(&self.game, stage)
    }

    pub fn is_running(&self) -> bool {
        self.playhead.is_started() && !self.counting_in
    }

    pub fn is_paused(&self) -> bool {
        !self.playhead.is_started() && self.ended_at.is_none()
    }

    /// The game time at which a tap made now would be judged, if it would be.
    pub fn tap_time(&self, now: Micros) -> Option<Micros> {
        self.playhead.time_at(now)
    }

    /// Time until play goes on, during a count-in.
    pub fn count_in(&self, now: Micros) -> Option<Micros> {
        Some(self.playhead.clock_at(self.time())? - now).filter(|_| self.counting_in)
    }

    pub fn hand_to_bot(&mut self) {
        self.by_person = false;
        self.ledger.earns = false;
    }

    /// Does nothing unless play is under way.
    fn pause(&mut self, audio: &mut Audio) {
        if self.playhead.stop() {
            audio.stop_song();
        }
    }

    /// Counts in, then carries on from the same place in the song.
    fn resume(&mut self, audio: &mut Audio) {
        self.playhead.start(audio.now() + COUNT_IN, 1);
        self.counting_in = true;
        self.awaits_pad = None;
        self.running_from = self.time();
        self.last_tap = self.time();
        self.cue_song(audio);
    }

    fn cue_song(&self, audio: &mut Audio) {
        let start = self.game.round().start;
        if let Some((began, from)) =
            self.playhead.clock_at(start).zip(self.playhead.clock_at(start.max(self.time())))
        {
            audio.play_song(&self.content(self.game.stage()).song, began, from);
        }
    }
}

fn keep_time(mut session: ResMut<Session>, audio: NonSend<Audio>) {
    if session.playhead.follow(audio.now()) {
        session.counting_in = false;
    }
}

fn advance(
    mut session: ResMut<Session>,
    mut audio: NonSendMut<Audio>,
    mut profile: ResMut<Profile>,
    live: Res<Live>,
) {
    let session = &mut *session;
    let time = session.time();
    session.game.advance(time);
    session.ghost.iter_mut().for_each(|ghost| ghost.advance(time));
    session.happenings.clear();
    session.happenings.extend(session.game.take_happenings());
    if let Some((end, _)) = session.game.ended() {
        session.pause(&mut audio);
        // Show the very moment that it ended, not the frame that noticed.
        session.playhead = Playhead::stopped_at(end);
    } else if session
        .happenings
        .iter()
        .any(|happening| matches!(happening.event, Event::Cleared { .. }))
    {
        session.cue_song(&mut audio);
        let stage = session.game.stage();
        if stage != session.game.plan.from.stage && stage.is_multiple_of(start::LEVELS_A_FLAVOUR) {
            (session.flavour, session.sky) = start::pick_looks(&mut profile, live.config.no_repeat);
        }
    }
}
