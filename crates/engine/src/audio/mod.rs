//! Sound, and the one song clock that everything moves to.
//!
//! The clock never stops. A song is cued to a time on it, so pausing is stopping the song and
//! cueing it again later, and a device that comes back just picks up the current cue.

mod clock;
pub mod device;
pub mod mixer;
mod music;
mod playhead;
mod stream;

use async_channel::Receiver;
use donut_content::source::Blob;
use donut_host::Host;

use bevy::prelude::*;
use donut_content::song::Song;
use donut_host::clock::{MILLI, Micros};

use kira::sound::static_sound::StaticSoundData;

use crate::frame::Frame;

use crate::time::WallClock;
use clock::SongClock;
use device::{News, Order, Output};
use mixer::Mixer;
pub use playhead::Playhead;

/// After some interruptions, iOS never starts a stream again.
const SILENT_TOO_LONG: Micros = 2_000 * MILLI;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tick.in_set(Frame::Clock));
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
    host: Host,
    decoding: Receiver<StaticSoundData>,
    sounds: Vec<StaticSoundData>,
    clock: SongClock,
    cue: Option<Cue>,
    awake: bool,
    /// When the device last asked for sound.
    last_report: Micros,
    /// How much later than the device reports that the player hears a sound.
    pub delay: Micros,
    pub music_on: bool,
    /// True for the frame in which a playing device went away.
    pub device_lost: bool,
}

impl Audio {
    pub(crate) fn new(host: &Host, output: Output, effects: Vec<Blob>) -> Self {
        let (done, decoding) = async_channel::unbounded();
        host.tasks.spawn(Box::pin(async move {
            effects
                .into_iter()
                .map_while(decode_effect)
                .try_for_each(|sound| done.try_send(sound).ok());
        }));
        output.orders.send(Order::Open).ok();
        Self {
            output,
            mixer: None,
            host: host.clone(),
            decoding,
            sounds: Vec::new(),
            clock: default(),
            cue: None,
            awake: true,
            last_report: 0,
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
        let Some(mixer) = &mut self.mixer else { return };
        let now = self.clock.position();
        mixer.cue(
            self.cue
                .as_ref()
                .map(|cue| stream::open(&self.host, &cue.song, cue.start, cue.from.max(now))),
        );
    }

    /// Plays a sound effect at `time` on the clock, or at once if that has passed.
    pub fn play(&mut self, effect: usize, semitones: f32, time: Micros) {
        if let (Some(mixer), Some(data)) = (&mut self.mixer, self.sounds.get(effect)) {
            mixer.play(data, semitones, time);
        }
    }

    /// Asleep, the device is closed: nothing is heard and nothing runs.
    pub(crate) fn set_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.awake, awake) != awake {
            self.mixer = None;
            self.output.orders.send(if awake { Order::Open } else { Order::Close }).ok();
        }
    }

    fn tick(&mut self, now: Micros) {
        self.sounds.extend(std::iter::from_fn(|| self.decoding.try_recv().ok()));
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

        if let Some(mixer) = &mut self.mixer {
            mixer.set_music(self.music_on);
        }
    }
}

fn tick(mut audio: NonSendMut<Audio>, wall: Res<WallClock>) {
    audio.tick(wall.now);
}

pub fn decode_effect(file: Blob) -> Option<StaticSoundData> {
    let song = Song::open(file).ok()?;
    let mut frames = Vec::new();
    song.scan(|block| {
        frames.extend(block.iter().map(|&[left, right]| kira::Frame::new(left, right)))
    })
    .ok()?;
    Some(StaticSoundData {
        sample_rate: song.sample_rate,
        frames: frames.into(),
        settings: default(),
        slice: None,
    })
}
