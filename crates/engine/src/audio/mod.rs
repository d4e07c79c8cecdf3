//! Sound, and the one song clock that everything moves to.
//!
//! The clock never stops. A song is cued to a time on it, so pausing is stopping the song and
//! cueing it again later, and a device that comes back just picks up the current cue.

#[cfg(target_family = "wasm")]
mod browser;
mod clock;
mod cue;
#[cfg(not(target_family = "wasm"))]
mod native;
mod playhead;

use bevy::prelude::*;
use donut_content::song::Song;
use donut_content::source::Blob;
use donut_host::Host;
use donut_host::clock::Micros;

use crate::frame::Frame;
use crate::time::WallClock;
#[cfg(target_family = "wasm")]
use browser as system;
use clock::{Report, SongClock};
use cue::Cue;
#[cfg(not(target_family = "wasm"))]
use native as system;
#[cfg(not(target_family = "wasm"))]
pub use native::{decode_effect, device, mixer};
pub use playhead::Playhead;
pub use system::Output;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tick.in_set(Frame::Clock));
}

pub struct Audio {
    speakers: system::Speakers,
    clock: SongClock,
    cue: Option<Cue>,
    awake: bool,

    /// How much later than the device reports that the player hears a sound.
    pub delay: Micros,
    pub music_on: bool,
    /// True for the frame in which a playing device went away.
    pub device_lost: bool,
}

impl Audio {
    pub(crate) fn new(host: &Host, output: Output, effects: Vec<Blob>) -> Self {
        Self {
            speakers: system::Speakers::new(host, output, effects),
            clock: default(),
            cue: None,
            awake: true,

            delay: 0,
            music_on: true,

            device_lost: false,
        }
    }

    /// The time on the song clock that the player is hearing.
    pub fn now(&self) -> Micros {
        self.clock.position() - self.delay
    }

    /// Loops `song` as if begun at `start`, heard from `from` on. It replaces any other.
    pub fn play_song(&mut self, song: &Song, start: Micros, from: Micros) {
        self.cue = Some(Cue { song: song.clone(), start, from });
        self.send_cue();
    }

    pub fn stop_song(&mut self) {
        self.cue = None;
        self.send_cue();
    }

    pub fn is_playing(&self, song: &Song) -> bool {
        self.cue.as_ref().is_some_and(|cue| cue.song == *song)
    }

    /// Whether the music is being heard: cued, unmuted and awake.
    pub fn is_audible(&self) -> bool {
        self.cue.is_some() && self.awake && self.music_on
    }

    fn send_cue(&mut self) {
        let now = self.clock.position();
        self.speakers.cue(self.cue.clone().map(|cue| Cue { from: cue.from.max(now), ..cue }));
    }

    /// Plays a sound effect at `time` on the clock, or at once if that has passed.
    pub fn play(&mut self, effect: usize, semitones: f32, time: Micros) {
        self.speakers.play(effect, semitones, time);
    }

    /// Asleep, the device is closed: nothing is heard and nothing runs.
    pub(crate) fn set_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.awake, awake) != awake {
            self.speakers.set_awake(awake);
        }
    }

    fn tick(&mut self, now: Micros) {
        self.clock.tick(now, self.speakers.report(now));
        let change = self.speakers.keep_up(
            Report { position: self.clock.position(), at: now },
            self.awake,
            self.music_on,
        );
        self.device_lost = change.is_lost;
        if change.is_new {
            self.send_cue();
        }
    }
}

fn tick(mut audio: NonSendMut<Audio>, wall: Res<WallClock>) {
    audio.tick(wall.now);
}
