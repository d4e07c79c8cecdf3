//! Sound, and the one song clock that everything moves to.
//!
//! The clock never stops. A song is cued to a time on it, so pausing is stopping the song and
//! cueing it again later, and a device that comes back just picks up the current cue.

mod clock;
pub mod device;
pub mod mixer;
mod music;
mod sounds;
mod stream;

use std::sync::mpsc::Receiver;

use bevy::prelude::*;
use donut_rules::{MILLI, Micros};
use donut_services::content::song::Song;
use donut_services::save::Preferences;
use kira::sound::static_sound::StaticSoundData;

use crate::Frame;
use crate::profile::Profile;
use crate::wall::Wall;
use clock::SongClock;
use device::{News, Order, Output};
use mixer::Mixer;
pub use sounds::Sound;
use stream::Streamer;

/// After some interruptions, iOS never starts a stream again.
const SILENT_TOO_LONG: Micros = 2_000 * MILLI;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(Frame::Clock));
}

#[derive(Clone)]
struct Cue {
    song: Song,
    /// When its first sample would play.
    start: Micros,
    /// When it takes over from the song before.
    from: Micros,
}

pub struct Audio {
    output: Output,
    mixer: Option<Mixer>,
    streamer: Streamer,
    decoding: Receiver<StaticSoundData>,
    sounds: Vec<StaticSoundData>,
    clock: SongClock,
    cue: Option<Cue>,
    awake: bool,
    /// When the device last asked for sound.
    last_report: Micros,
    delay: Micros,
    music_on: bool,
    sound_on: bool,
    /// True for the frame in which a playing device went away.
    pub device_lost: bool,
}

impl Audio {
    pub fn new(output: Output) -> Self {
        let (streamer, decoding) = (Streamer::start(), sounds::decode_all());
        output.orders.send(Order::Open).ok();
        Self {
            output,
            mixer: None,
            streamer,
            decoding,
            sounds: Vec::new(),
            clock: default(),
            cue: None,
            awake: true,
            last_report: 0,
            delay: 0,
            music_on: true,
            sound_on: true,
            device_lost: false,
        }
    }

    /// The time on the song clock that the player is hearing.
    pub fn now(&self) -> Micros {
        self.clock.position() - self.delay
    }

    /// How much later than the device reports that the player hears a sound.
    pub fn delay(&self) -> Micros {
        self.delay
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
        let Some(mixer) = &mut self.mixer else { return };
        let now = self.clock.position();
        mixer.cue(
            self.cue
                .as_ref()
                .map(|cue| self.streamer.open(&cue.song, cue.start, cue.from.max(now))),
        );
    }

    pub fn play(&mut self, sound: Sound) {
        self.play_pitched(sound, 0.0);
    }

    pub fn play_pitched(&mut self, sound: Sound, semitones: f32) {
        if self.sound_on {
            self.play_regardless(sound, semitones, 0);
        }
    }

    /// A click at `time` on the clock, even with sound off: calibration needs it to be heard.
    pub fn click_at(&mut self, time: Micros) {
        self.play_regardless(Sound::Click, 0.0, time);
    }

    fn play_regardless(&mut self, sound: Sound, semitones: f32, time: Micros) {
        if let (Some(mixer), Some(data)) = (&mut self.mixer, self.sounds.get(sound as usize)) {
            mixer.play(data, semitones, time);
        }
    }

    /// Asleep, the device is closed: nothing is heard and nothing runs.
    pub fn set_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.awake, awake) != awake {
            self.mixer = None;
            self.output.orders.send(if awake { Order::Open } else { Order::Close }).ok();
        }
    }

    /// Call once a frame, with the wall time.
    pub fn tick(&mut self, now: Micros, preferences: &Preferences) {
        self.sounds.extend(self.decoding.try_iter());
        let report = self.mixer.as_mut().and_then(Mixer::latest_report);
        self.clock.tick(now, report);
        if report.is_some() || self.mixer.is_none() {
            self.last_report = now;
        } else if now - self.last_report > SILENT_TOO_LONG {
            self.last_report = now;
            self.output.orders.send(Order::Renew).ok();
        }
        self.device_lost = false;
        while let Ok(news) = self.output.news.try_recv() {
            match news {
                News::Opened(mut mixer) if self.awake => {
                    mixer.start_at(self.clock.position(), now);
                    self.mixer = Some(*mixer);
                    self.send_cue();
                }
                News::Opened(_) => {}
                News::Lost => self.device_lost |= self.mixer.take().is_some(),
            }
        }
        self.delay = Micros::from(preferences.audio_delay_ms) * MILLI;
        (self.sound_on, self.music_on) = (preferences.sound, preferences.music);
        if let Some(mixer) = &mut self.mixer {
            mixer.set_music(preferences.music);
        }
    }
}

fn tick(mut audio: NonSendMut<Audio>, wall: Res<Wall>, profile: Res<Profile>) {
    audio.tick(wall.now, &profile.save.preferences);
}
